#include "format/assumptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace minirt {
namespace {

double largest_part(const dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

}  // namespace

void Assumptions::warn(std::string_view text) const {
    problems.warn("assumed", text, line.text_of(place),
                  [&] { return fmt::format("{} {}", line.subject(*place.field), text); });
}

double Assumptions::number_from(double written) const {
    if (written == 0 && place.field->type == Field::Type::size) warn("is 0, so it is not drawn");
    const Field::Range& range = place.field->range;
    if (!range.open || (written != range.low && written != range.high)) return written;
    const double usable = std::get<double>(tidied(*place.field, written));
    warn(fmt::format("cannot be {}; using {}", written, usable));
    return usable;
}

Colour Assumptions::colour_from(dvec3 parts) const {
    const double largest = largest_part(parts);
    if (largest > 0 && largest <= 1 && line.has_decimals(place)) {
        warn("is read on a scale of 0 to 1; colours run from 0 to 255");
        parts *= 255;
    }
    return floor(parts + 0.5);
}

dvec3 Assumptions::direction_from(dvec3 parts, bool is_target) const {
    if (is_target) {
        const dvec3 origin = origin_of(line);
        const double largest = std::max(largest_part(parts), largest_part(origin));
        for (int i = 0; i < 3; ++i) parts[i] = without_noise(parts[i] - origin[i], largest);
    } else if (largest_part(parts) >= 50) {
        warn("has a part of 50 or more (swapped fields, or angles?); using it as written");
    }
    constexpr double shortest = 1e-100;  // Its square must not underflow.
    if (largest_part(parts) > shortest) return parts;
    const bool is_camera = std::holds_alternative<Camera>(line.element);
    warn(is_camera ? "is 0,0,0; looking at the objects" : "is 0,0,0; using 0,1,0");
    return is_camera ? dvec3(0) : world_up;
}

}  // namespace minirt
