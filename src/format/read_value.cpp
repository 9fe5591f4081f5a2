// One field's value, from the tokens that come next.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "format/line.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

double largest_part(const dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

class ValueReader {
  public:
    ValueReader(Line& line, const Field& field, Problems& problems)
        : line_(line),
          tokens_(line.tokens),
          field_(field),
          problems_(problems),
          place_{&field, tokens_.position(), 1} {}

    bool read() {
        const bool well_formed = read_by_type();
        line_.places.push_back(place_);
        tokens_.skip(place_.count);
        return well_formed;
    }

  private:
    bool read_by_type() {
        using enum Field::Type;
        switch (field_.type) {
            case point:
            case direction:
            case colour:
                return read_triple();
            case choice:
                return read_choice();
            case text:
            case material:
            case texture:
            case model:
                return read_text();
            default:
                return read_number();
        }
    }

    bool read_number() {
        const Token& token = tokens_.peek();
        if (!token.is_number()) return malformed("a number");
        if (token.runs_on)
            return malformed(tokens_.unbroken_run() == 2 ? "a number with a decimal point, not a comma" : "one number");
        const Field::Range& range = field_.range;
        double number = token.number;
        if (range.open && (number == range.low || number == range.high)) {
            number += number == range.low ? 1 : -1;
            warn("end", [&] { return fmt::format("cannot be {}; using {}", token.number, number); });
        }
        if (number == 0 && field_.type == Field::Type::size) warn("size", [] { return "is 0, so it is not drawn"; });
        return take(number);
    }

    bool read_triple() {
        const std::size_t start =
            field_.type == Field::Type::direction && tokens_.peek().kind == Token::Kind::at ? 1 : 0;
        const Token& x = tokens_.peek(start);
        const Token& y = tokens_.peek(start + 1);
        const Token& z = tokens_.peek(start + 2);
        if (!x.is_number() || !y.is_number() || !z.is_number() || x.commas > 1 || x.commas != y.commas || z.runs_on) {
            return malformed_triple(start);
        }
        place_.count = start + 3;
        const dvec3 triple(x.number, y.number, z.number);
        if (field_.type == Field::Type::point) return take(triple);
        if (!is_in_range(triple)) return true;
        field_.set(line_.element,
                   field_.type == Field::Type::colour ? Value(colour_from(triple)) : direction_from(triple, start > 0));
        return true;
    }

    Colour colour_from(dvec3 parts) {
        const double largest = largest_part(parts);
        if (largest > 0 && largest <= 1 && line_.text_of(place_).find('.') != std::string_view::npos) {
            warn("scale", [] { return "is read on a scale of 0 to 1; colours run from 0 to 255"; });
            parts *= 255;
        }
        return floor(parts + 0.5);
    }

    /// A camera's stays zero until the objects are known.
    dvec3 direction_from(dvec3 parts, bool is_target) {
        if (is_target) {
            const dvec3 origin = origin_of(line_);
            const double largest = std::max(largest_part(parts), largest_part(origin));
            for (int i = 0; i < 3; ++i) parts[i] = without_noise(parts[i] - origin[i], largest);
        } else if (largest_part(parts) >= 50) {
            warn("large", [] { return "has a part of 50 or more (swapped fields, or angles?); using it as written"; });
        }
        if (largest_part(parts) > 1e-100) return parts;
        const bool is_camera = std::holds_alternative<Camera>(line_.element);
        warn(is_camera ? "aim" : "zero",
             [&] { return is_camera ? "is 0,0,0; looking at the objects" : "is 0,0,0; using 0,1,0"; });
        return is_camera ? dvec3(0) : world_up;
    }

    bool read_choice() {
        for (const std::string_view word : field_.choices) {
            if (same_word(word, tokens_.peek().text)) return take(std::string(word));
        }
        if (field_.role != Field::Role::attribute) return malformed("day, night, or two colours");
        return malformed(fmt::format("{}", fmt::join(field_.choices, " or ")));
    }

    /// A file is only checked here.
    bool read_text() {
        place_.count = tokens_.unbroken_run();
        const std::string text(line_.unquoted(place_));
        if (text.empty() && field_.type != Field::Type::text) return malformed("a name");
        if (is_in_range(text) && !field_.names_file()) field_.set(line_.element, text);
        return true;
    }

    bool take(const Value& value) {
        if (is_in_range(value)) field_.set(line_.element, value);
        return true;
    }

    bool is_in_range(const Value& value) {
        const std::optional<std::string> problem = range_problem(field_, value);
        if (problem) fail(*problem);
        return !problem;
    }

    bool malformed_triple(std::size_t start) {
        const auto continues = [&](std::size_t i) {
            return tokens_.peek(i).commas > 0 && tokens_.peek(i + 1).is_value();
        };
        std::size_t count = start + 1;
        while (continues(count - 1) && (count < start + 3 || tokens_.peek(count - 1).runs_on)) ++count;
        place_.count = count;
        const char* form = field_.type == Field::Type::colour ? "R,G,B" : "x,y,z";
        fail(fmt::format("must be three numbers, {}{}", form,
                         count > start + 3 ? " (decimals take a point, not a comma)" : ""));
        return false;
    }

    bool malformed(std::string_view expected) {
        place_.count = tokens_.unbroken_run();
        fail(fmt::format("must be {}", expected));
        return false;
    }

    void fail(std::string_view problem) {
        place_.sound = false;
        line_.spoil(&field_);
        const std::string_view found = line_.text_of(place_);
        problems_.fail(line_.subject(field_), found, [&] {
            return fmt::format("{} {}, found {}", line_.subject(field_), problem, in_quotes(found));
        });
    }

    template <class Say>
    void warn(std::string_view kind, Say say) {
        problems_.warn(kind, {}, line_.text_of(place_), [&] { return line_.subject(field_) + ' ' + say(); });
    }

    Line& line_;
    Tokens& tokens_;
    const Field& field_;
    Problems& problems_;
    Place place_;
};

}  // namespace

bool read_value(Line& line, const Field& field, Problems& problems) {
    return ValueReader(line, field, problems).read();
}

}  // namespace minirt
