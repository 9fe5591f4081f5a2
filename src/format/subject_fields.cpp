#include "format/subject_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace minirt {
namespace {

/// Digits, with perhaps a sign and a point: what a student's own `atof` reads.
std::optional<double> plain_number(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return is_negative ? -value : value;
}

std::optional<glm::dvec3> plain_triple(std::string_view text) {
    if (std::ranges::count(text, ',') != 2) return std::nullopt;
    glm::dvec3 triple;
    for (int n = 0; n < 3; ++n) {
        const std::size_t comma = std::min(text.find(','), text.size());
        const std::optional<double> part = plain_number(text.substr(0, comma));
        if (!part) return std::nullopt;
        triple[n] = *part;
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return triple;
}

std::optional<std::string> triple_problem(SubjectType type, std::string_view text) {
    constexpr double length_tolerance = 0.01 + 1e-12;
    const std::optional<glm::dvec3> triple = plain_triple(text);
    if (!triple) return "must be three plain numbers, with a comma and no blank between each two";
    const double least = std::min({triple->x, triple->y, triple->z});
    const double most = std::max({triple->x, triple->y, triple->z});
    if (type == SubjectType::colour && text.find('.') != std::string_view::npos) return "must be whole numbers";
    if (type == SubjectType::colour && (least < 0 || most > 255)) return "must have parts from 0 to 255";
    if (type != SubjectType::direction) return std::nullopt;
    if (least < -1 || most > 1) return "must have parts from -1 to 1";
    if (std::abs(length(*triple) - 1) > length_tolerance)
        return fmt::format("must have length 1, not {:.4g}", length(*triple));
    return std::nullopt;
}

}  // namespace

std::optional<std::string> subject_problem(SubjectType type, std::string_view text) {
    if (type <= SubjectType::colour) return triple_problem(type, text);
    const std::optional<double> number = plain_number(text);
    if (!number)
        return text.find(',') != std::string_view::npos ? "must be one number, with no comma"
                                                        : "must be a plain number";
    if (type == SubjectType::ratio && (*number < 0 || *number > 1)) return "must be from 0 to 1";
    if (type == SubjectType::fov && (*number < 0 || *number > 180)) return "must be from 0 to 180";
    if ((type == SubjectType::size || type == SubjectType::pixels) && *number <= 0) return "must be above 0";
    if (type == SubjectType::pixels && text.find('.') != std::string_view::npos) return "must be a whole number";
    return std::nullopt;
}

}  // namespace minirt
