#include "app/window/input/arithmetic.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace minirt {
namespace {

/// A recursive descent parser. An error gives NaN, which every later operation passes on.
class ArithmeticParser {
  public:
    explicit ArithmeticParser(std::string_view text) : rest_(text) {}

    double parse() {
        const double value = sum(0);
        skip_spaces();
        return rest_.empty() ? value : invalid;
    }

  private:
    static constexpr double invalid = std::numeric_limits<double>::quiet_NaN();
    static constexpr int max_depth = 64;

    static double finite(double value) { return std::isfinite(value) ? value : invalid; }

    void skip_spaces() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    }

    bool accept(std::string_view token) {
        skip_spaces();
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    bool accept_minus() { return accept("-") || accept("\u2212"); }

    double sum(int depth) {
        double value = product(depth);
        for (bool adds = false; (adds = accept("+")) || accept_minus();) {
            value = finite(adds ? value + product(depth) : value - product(depth));
        }
        return value;
    }

    double product(int depth) {
        double value = factor(depth);
        for (bool multiplies = false; (multiplies = accept("*")) || accept("/");) {
            value = finite(multiplies ? value * factor(depth) : value / factor(depth));
        }
        return value;
    }

    double factor(int depth) {
        if (depth > max_depth) return invalid;
        if (accept("+")) return factor(depth + 1);
        if (accept_minus()) return 0 - factor(depth + 1);
        if (!accept("(")) return number();
        const double value = sum(depth + 1);
        return accept(")") ? value : invalid;
    }

    double number() {
        double value = invalid;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return finite(value);
    }

    std::string_view rest_;
};

}  // namespace

std::optional<double> evaluate_arithmetic(std::string_view text) {
    const double value = ArithmeticParser(text).parse();
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

}  // namespace minirt
