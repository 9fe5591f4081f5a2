#include "minirt/scene/groups.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

template <class AnyElement>
auto* membership_in(AnyElement& element) {
    using Pointer = decltype(&std::get<Body>(element).membership);
    const auto member = [](auto& one) -> Pointer {
        if constexpr (requires { one.membership; }) return &one.membership;
        return nullptr;
    };
    return std::visit(member, element);
}

template <class T>
const T* element_at(const Slots<T>& slots, Id id, Id::Kind kind) {
    return id.kind == kind && id.index < slots.size() && slots[id.index] ? &*slots[id.index] : nullptr;
}

/// Multiplies those of a shape's or a light's members that are lengths.
template <class T>
void scale_lengths(T& one, double factor) {
    if constexpr (requires { one.diameter; }) one.diameter *= factor;
    if constexpr (requires { one.width; }) one.width *= factor;
    if constexpr (requires { one.height; }) one.height *= factor;
    if constexpr (requires { one.depth; }) one.depth *= factor;
    if constexpr (requires { one.side; }) one.side *= factor;
    if constexpr (requires { one.scale; }) one.scale *= factor;
    if constexpr (requires { one.thickness; }) one.thickness *= factor;
    if constexpr (requires { one.round; }) one.round *= factor;
    if constexpr (requires { one.top; }) one.top *= factor;
    if constexpr (requires { one.radius; }) one.radius *= factor;
    if constexpr (requires { one.falloff; }) one.falloff *= factor;
}

template <class T>
void transform_members(T& one, const Transform& transform) {
    const double factor = std::cbrt(determinant(transform.linear));
    scale_lengths(one, factor);
    if constexpr (requires { one.position; }) one.position = transform(one.position);
    if constexpr (requires { one.axis; }) one.axis = transform.linear * one.axis / factor;
    if constexpr (requires { one.direction; }) one.direction = transform.linear * one.direction / factor;
    if constexpr (std::is_same_v<T, Triangle>) one = {transform(one.a), transform(one.b), transform(one.c)};
}

}  // namespace

std::optional<Id> find_group(const Scene& scene, const std::string& name) {
    const std::optional<std::uint32_t> index = scene.hierarchy.node(name).group;
    return index ? std::optional(Id{Id::Kind::group, *index}) : std::nullopt;
}

Membership* membership_of(Element& element) { return membership_in(element); }
const Membership* membership_of(const Element& element) { return membership_in(element); }

Membership membership_of(const Scene& scene, Id id) {
    if (id.kind == Id::Kind::object) return scene.hierarchy.membership_of(id.index);
    if (const Group* group = element_at(scene.groups, id, Id::Kind::group)) return group->membership;
    if (const Copy* copy = element_at(scene.copies, id, Id::Kind::copy)) return copy->membership;
    const Light* light = element_at(scene.lights, id, Id::Kind::light);
    return light != nullptr ? std::visit([](const auto& one) { return one.membership; }, *light) : Membership{};
}

std::optional<Id> parent_of(const Scene& scene, Id id) {
    if (id.kind != Id::Kind::object) return find_group(scene, membership_of(scene, id).group);
    const std::optional<std::uint32_t> index = scene.hierarchy.nodes[scene.hierarchy.entry_of(id.index).node].group;
    return index ? std::optional(Id{Id::Kind::group, *index}) : std::nullopt;
}

const std::set<Id>& members_of(const Scene& scene, Id id) {
    const Hierarchy& hierarchy = scene.hierarchy;
    if (const Group* group = element_at(scene.groups, id, Id::Kind::group)) return hierarchy.node(group->name).members;
    const Copy* copy = element_at(scene.copies, id, Id::Kind::copy);
    return (copy != nullptr ? hierarchy.node(copy->source) : hierarchy.nodes.front()).members;
}

const Pose* pose_of(const Scene& scene, Id id) {
    if (const Group* group = element_at(scene.groups, id, Id::Kind::group)) return &group->pose;
    const Copy* copy = element_at(scene.copies, id, Id::Kind::copy);
    return copy != nullptr ? &copy->pose : nullptr;
}

Transform transform_of(const Pose& pose) {
    const glm::dmat3 axes = orientation_of({.shape = Mesh{.axis = pose.axis}, .spin = pose.spin});
    return {{axes[0] * pose.scale.x, axes[1] * pose.scale.y, axes[2] * pose.scale.z}, pose.position};
}

Transform to_scene(const Scene& scene, Id id) {
    const std::optional<Id> parent = parent_of(scene, id);
    return parent ? to_scene(scene, *parent) * transform_of(*pose_of(scene, *parent)) : Transform{};
}

bool is_within(const Scene& scene, Id id, Id ancestor) {
    if (id == ancestor) return true;
    const std::optional<Id> parent = parent_of(scene, id);
    return parent && is_within(scene, *parent, ancestor);
}

Bounds transformed(const Bounds& bounds, const Transform& transform) {
    dvec3 half_size{};
    for (int axis = 0; axis < 3; ++axis) half_size += abs(transform.linear[axis]) * (bounds.size()[axis] / 2);
    const dvec3 centre = transform(bounds.centre());
    return {centre - half_size, centre + half_size};
}

Object transformed(const Object& object, const Transform& transform) {
    Object result = object;
    std::visit([&](auto& shape) { transform_members(shape, transform); }, result.shape);
    const glm::dmat3& linear = transform.linear;
    if (linear == glm::dmat3(linear[0][0]) || std::holds_alternative<Triangle>(object.shape)) return result;
    // The spin makes up for the way in which the format's rule turns a shape to its new axis.
    const dvec3 x = linear * orientation_of(object)[0];
    result.spin = 0;
    const glm::dmat3 unspun = orientation_of(result);
    result.spin = glm::degrees(std::atan2(-dot(x, unspun[2]), dot(x, unspun[0])));
    return result;
}

Light transformed(const Light& light, const Transform& transform) {
    Light result = light;
    std::visit([&](auto& one) { transform_members(one, transform); }, result);
    return result;
}

}  // namespace minirt
