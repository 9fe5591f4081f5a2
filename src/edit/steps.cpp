#include "minirt/edit/steps.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "minirt/edit/flight.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {

double round_step(double amount) {
    const double power = std::pow(10.0, std::floor(std::log10(amount) + 1e-12));
    const double leading = amount / power + 1e-12;
    if (leading >= 5) return 5 * power;
    return leading >= 2 ? 2 * power : power;
}

double settled(double value, double tolerance) {
    if (!(tolerance > 0)) return value;
    const double grid = std::pow(10.0, std::ceil(std::log10(100 * tolerance)));
    const double nearest = std::round(value / grid) * grid;
    return std::abs(nearest - value) <= tolerance ? nearest : value;
}

double reach_of(const Scene& scene, const dvec3& eye) {
    std::vector<double> solids;
    std::vector<double> planes;
    const std::size_t stride = scene.objects.size() / 1000 + 1;
    for (std::size_t index = 0; index < scene.objects.size(); index += stride) {
        const std::optional<Object>& object = scene.objects[index];
        if (!object) continue;
        const dvec3 offset = position_of(object->shape) - eye;
        const auto* plane = std::get_if<Plane>(&object->shape);
        const double reach = plane != nullptr ? 4 * std::abs(dot(offset, normalize(plane->axis)))
                                              : std::max(length(offset), length(half_size_of(*object, scene)) / 2);
        if (reach > 0) (plane != nullptr ? planes : solids).push_back(reach);
    }
    std::vector<double>& reaches = solids.empty() ? planes : solids;
    std::ranges::sort(reaches);
    return reaches.empty() ? 10 : reaches[(reaches.size() - 1) / 2];
}

double move_step(double reach) { return round_step(reach / 50); }

double stepped_size(double size, double taps, double step) {
    if (size <= 0) return std::max(taps, 0.0) * step;
    // Shrinking takes the step of the sizes just below, so that it undoes growing exactly.
    const double change = taps * round_step(size / 10 * (taps < 0 ? 1 - 1e-9 : 1));
    return std::max({size + change, size / 2, std::min(size, 1 / limits::magnitude)});
}

double step_of(const Field& field, double reach) {
    if (field.type == Field::Type::whole) return 1;
    if (field.type == Field::Type::angle) return field.range.usual_high < 90 ? 1 : 5;
    if (field.type == Field::Type::direction || field.type == Field::Type::scale) return 0.1;
    if (field.type == Field::Type::number) return round_step(field.range.usual_high / 20);
    return move_step(reach);
}

Value stepped(const Field& field, const Value& value, std::optional<int> component, double taps, double reach) {
    const double step = step_of(field, reach);
    const Overloaded raise{
        [&](double number) -> Value {
            const bool is_size = field.type == Field::Type::size || field.type == Field::Type::length;
            return is_size ? stepped_size(number, taps, step) : number + taps * step;
        },
        [&](dvec3 triple) -> Value {
            if (field.type != Field::Type::direction) {
                for (int axis = 0; axis < 3; ++axis) {
                    if (component.value_or(axis) != axis) continue;
                    const bool is_point = field.type == Field::Type::point;
                    triple[axis] = is_point ? triple[axis] + taps * step : stepped_size(triple[axis], taps, step);
                }
                return triple;
            }
            Camera pointer{.direction = triple};
            look(pointer, component == 1 ? dvec2(0, 5 * taps) : dvec2(5 * taps, 0));
            return pointer.direction;
        },
        [&](const Colour& colour) -> Value { return colour + static_cast<float>(10 * taps); },
        [&](const auto&) { return value; },
    };
    return std::visit(raise, value);
}

}  // namespace minirt
