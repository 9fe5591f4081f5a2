#include "minirt/edit/placement.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include "edit/change_fields.hpp"
#include "minirt/edit/labels.hpp"
#include "minirt/edit/projection.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

dvec3 on_grid(const dvec3& point, double size) { return round(point / (size / 10)) * (size / 10); }

Element scaled(Element element, double factor) {
    for (const Field& field : describe(element).fields) {
        if (field.type == Field::Type::size) field.set(element, std::get<double>(field.get(element)) * factor);
        if (field.type == Field::Type::point) field.set(element, std::get<dvec3>(field.get(element)) * factor);
    }
    return element;
}

/// Upright on the world plane that is nearest to the surface.
Element standing(Element element, const dvec3& normal) {
    if (normal == dvec3(0)) return element;
    const dvec3 up = nearest_world_axes(axes_of(normal)).forward;
    for (const Field& field : describe(element).fields) {
        if (field.type != Field::Type::direction || field.role != Field::Role::required) continue;
        field.set(element, up * std::get<dvec3>(field.get(element)).y + 0.0);  // Never -0.
    }
    return element;
}

/// A box or a rectangle spun, if need be, so that its width runs across the view.
Element facing(Element element, const Camera& camera) {
    Object& object = std::get<Body>(element).object;
    if (!is_shape<Box, Rectangle>(element)) return element;
    const dvec3 across = abs(axes_of(camera).right * orientation_of(object));
    if (across.z > across.x) object.spin = 90;
    return element;
}

Element floor_under(const Body& plane, const Site& site, double size, const Scene& scene) {
    const std::optional<Bounds> bounds = bounds_of(scene);
    const double level = bounds ? bounds->low.y : site.point.y - size / 2;
    return moved(plane, on_grid({0, std::min(level, site.camera.position.y - size), 0}, size));
}

Element resting(const Body& blank, const Site& site, double size, const Scene& scene) {
    const bool is_model = std::holds_alternative<Mesh>(blank.object.shape);
    const double extent = is_model ? length(half_size_of(blank.object, scene)) : 1;
    const Element element =
        facing(standing(scaled(blank, extent > 0 ? round_step(size / extent) : size), site.normal), site.camera);
    const std::optional<Bounds> bounds = bounds_of(std::get<Body>(element).object, scene);
    if (!bounds) return floor_under(blank, site, size, scene);
    const dvec3 middle = site.point + site.normal * dot(site.normal * site.normal, bounds->size() / 2.0);
    // Only along the surface does it keep to the grid: a flat shape would sink from sight.
    const dvec3 offset = middle - bounds->centre();
    return moved(element,
                 mix(on_grid(offset, size), on_grid(offset, size / 1000), greaterThan(abs(site.normal), dvec3(0.999))));
}

/// The turns that bring a shape's own +y, +z, -z, -y, +x and -x up. The likely ones come first: for a model with z up
/// in a format that has y up, and for the reverse.
std::array<glm::dquat, 6> side_turns() {
    const auto turn = [](double degrees, const dvec3& axis) { return angleAxis(glm::radians(degrees), axis); };
    const dvec3 x(1, 0, 0);
    const dvec3 z(0, 0, 1);
    return {turn(0, x), turn(-90, x), turn(90, x), turn(180, x), turn(90, z), turn(-90, z)};
}

glm::dquat next_side_of(const glm::dquat& orientation) {
    const std::array<glm::dquat, 6> turns = side_turns();
    const auto uprightness = [&](const glm::dquat& side) { return (orientation * conjugate(side) * world_up).y; };
    const auto* side = std::ranges::max_element(turns, {}, uprightness);
    const dvec3 right = orientation * conjugate(*side) * dvec3(1, 0, 0);
    return angleAxis(std::atan2(-right.z, right.x), world_up) * (side == &turns.back() ? turns.front() : side[1]);
}

}  // namespace

Element placed(const Element& blank, const Site& site, const Scene& scene) {
    const double size = round_step(std::max(distance(site.point, site.camera.position), 1e-9) / 5);
    const ViewAxes view = axes_of(site.camera);
    const dvec3 lamp = on_grid(site.point + size * along(view, {-1, 1.2, -1}), size);
    const Overloaded place{
        [&](const Body& body) { return resting(body, site, size, scene); },
        [&](const PointLight& light) { return moved(light, lamp); },
        [&](const SpotLight&) -> Element { return SpotLight{.position = lamp, .direction = site.point - lamp}; },
        [&](const Sun&) -> Element { return Sun{.direction = view.right + view.forward - 1.5 * world_up}; },
        [&](const Camera&) -> Element { return site.camera; },
        [&](const NamedMaterial& named) -> Element {
            return NamedMaterial{UniqueNames(scene).like(named.name), named.material};
        },
        [](const auto& other) -> Element { return other; },
    };
    return rounded(std::visit(place, blank));
}

glm::dquat turn_to_next_side(const glm::dmat3& orientation) {
    const glm::dquat before = normalize(quat_cast(orientation));
    return next_side_of(before) * conjugate(before);
}

}  // namespace minirt
