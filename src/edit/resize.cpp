// The functions of transform.hpp that change sizes.

#include <algorithm>
#include <cmath>

#include "edit/change_fields.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/group_bounds.hpp"

namespace minirt {
namespace {

/// The size that lies along one of a shape's own axes, or with no axis its first. Null if the shape has no such size,
/// or cannot change it alone.
const Field* size_field_along(const Element& element, std::optional<int> axis) {
    const Description& description = describe(element);
    if (!axis) {
        const auto first = std::ranges::find(description.fields, Field::Type::size, &Field::type);
        return first != description.fields.end() ? &*first : nullptr;
    }
    using Names = std::array<std::string_view, 3>;
    Names names{};
    if (is_shape<Box>(element)) names = {"width", "height", "depth"};
    if (is_shape<Rectangle>(element)) names = {"width", "", "height"};
    if (is_shape<Terrain>(element)) names = {"width", "height", "width"};
    if (is_shape<Cylinder, Cone>(element)) names = {"diameter", "height", "diameter"};
    if (is_shape<Torus>(element)) names = {"diameter", "thickness", "diameter"};
    return description.find(names.at(static_cast<std::size_t>(*axis)));
}

void multiply(Element& element, const Field* field, double factor) {
    const double before = field != nullptr ? std::get<double>(field->get(element)) : 0;
    if (before * factor != before) element = with_value(std::move(element), *field, before * factor);
}

Element with_stepped_size(const Element& element, std::optional<int> axis, double taps, double step) {
    const double size = size_along(element, axis);
    if (size > 0) return resized(element, stepped_size(size, taps, step) / size, axis);
    const Field* field = size_field_along(element, axis);
    return field != nullptr ? with_value(element, *field, stepped_size(0, taps, step)) : element;
}

}  // namespace

double size_along(const Element& element, std::optional<int> axis) {
    if (const Pose* pose = pose_in(element)) return pose->scale[axis.value_or(0)];
    if (is_shape<Triangle>(element) && !axis) {
        const auto& triangle = std::get<Triangle>(std::get<Body>(element).object.shape);
        return distance(triangle.a, triangle.b);
    }
    const Field* field = size_field_along(element, axis);
    return field != nullptr ? std::get<double>(field->get(element)) : 0;
}

Element resized(Element element, double factor, std::optional<int> axis) {
    const Description& description = describe(element);
    change_fields<dvec3>(element, Field::Type::scale, [&](dvec3 scale) {
        for (int i = 0; i < 3; ++i) scale[i] *= axis.value_or(i) == i ? factor : 1;
        return scale;
    });
    if (axis != 1) multiply(element, description.find("top"), factor);
    if (axis) {
        multiply(element, size_field_along(element, axis), factor);
        return element;
    }
    multiply(element, description.find("round"), factor);
    change_fields<double>(element, Field::Type::size, [&](double size) { return size * factor; });
    if (is_shape<Triangle>(element)) {
        const dvec3 middle = position_of(std::get<Body>(element).object.shape);
        change_fields<dvec3>(element, Field::Type::point,
                             [&](const dvec3& p) { return p + (factor - 1) * (p - middle); });
    }
    return element;
}

Element grown(Element element, double taps, double step) {
    const std::optional<int> axis = is_shape<Cylinder, Cone>(element) ? std::optional(0) : std::nullopt;
    // The first size takes a round step, and the others keep their proportion to it, or leave zero.
    element = with_stepped_size(element, axis, taps, step);
    if (axis) return element;
    change_fields<double>(element, Field::Type::size,
                          [&](double size) { return size > 0 ? size : stepped_size(0, taps, step); });
    return element;
}

Element lengthened(const Element& element, double taps, double step) {
    return with_stepped_size(element, is_shape<Rectangle>(element) ? 2 : 1, taps, step);
}

}  // namespace minirt
