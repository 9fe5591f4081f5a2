#include "minirt/scene/group_bounds.hpp"

#include <glm/common.hpp>

namespace minirt {
namespace {

/// A turned group within another is measured part by part if it has no more parts than this. A copy there never is.
constexpr double most_walked_in_member = 500;

/// The world axis that a vector lies along, if any.
std::optional<int> axis_along(const dvec3& vector) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(vector[axis]) >= (1 - 1e-12) * length(vector)) return axis;
    }
    return std::nullopt;
}

Bounds everywhere() { return {dvec3(-HUGE_VAL), dvec3(HUGE_VAL)}; }

/// What a cutting plane leaves of space, as far as a box can say: the side of an upright or level plane, or all of it.
Bounds left_by_plane(const Plane& plane, MemberRole role, const Transform& transform) {
    Bounds left = everywhere();
    const dvec3 normal = plane.axis * transform.inverse().linear;
    if (const std::optional<int> axis = axis_along(normal)) {
        const bool keeps_low_side = (normal[*axis] > 0) == (role == MemberRole::clip);
        (keeps_low_side ? left.high : left.low)[*axis] = transform(plane.position)[*axis];
    }
    return left;
}

Bounds overlap_of(const Bounds& a, const Bounds& b) { return {max(a.low, b.low), min(a.high, b.high)}; }

}  // namespace

std::optional<Bounds> GroupBounds::of(const Scene& scene, const Element& element, const Transform& transform,
                                      double most_walked) const {
    if (const auto* body = std::get_if<Body>(&element)) return bounds_of(body->object, scene, transform);
    const std::string* group = drawn_group_of(element);
    if (group == nullptr) return std::nullopt;
    return measure_group(scene, *group, transform * transform_of(*pose_in(element)), most_walked).bounds;
}

std::optional<Bounds> GroupBounds::of_members(const Scene& scene, const std::string& group) const {
    return contents_of(scene, group).bounds;
}

void GroupBounds::forget(const Scene& scene, Id id) {
    if (known_.empty()) return;
    const std::string group = membership_of(scene, id).group;
    // A box is only ever known along with those of all the groups that it depends on.
    if (known_.erase(group) == 0) return;
    if (const std::optional<Id> parent = find_group(scene, group)) forget(scene, *parent);
    for (const Id copy : scene.hierarchy.node(group).copies) forget(scene, copy);
}

const GroupBounds::Contents& GroupBounds::contents_of(const Scene& scene, const std::string& group) const {
    const auto found = known_.find(group);
    return found != known_.end() ? found->second
                                 : known_.emplace(group, walk(scene, group, {}, most_walked_in_member)).first->second;
}

GroupBounds::Contents GroupBounds::walk(const Scene& scene, const std::string& group, const Transform& transform,
                                        double most_walked) const {
    Contents all;
    Bounds kept = everywhere();
    for (const Id id : scene.hierarchy.node(group).members) {
        const Membership membership = membership_of(scene, id);
        const auto [bounds, parts, is_endless] = measure_member(scene, id, transform, most_walked);
        all.parts += parts;
        if (membership.is_hidden) continue;
        const auto* plane = id.kind == Id::Kind::object ? std::get_if<Plane>(&scene.objects[id.index]->shape) : nullptr;
        if (membership.role == MemberRole::part) {
            if (bounds) all.bounds = joined(all.bounds.value_or(*bounds), *bounds);
            all.is_endless |= is_endless;
        } else if (plane != nullptr) {
            kept = overlap_of(kept, left_by_plane(*plane, membership.role, transform));
        } else if (bounds && !is_endless && membership.role == MemberRole::clip) {
            kept = overlap_of(kept, *bounds);
        }
    }
    if (all.is_endless && std::isfinite(length(kept.size()))) all = {kept, all.parts};
    if (all.bounds) all.bounds = overlap_of(*all.bounds, kept);
    if (all.bounds && any(lessThan(all.bounds->high, all.bounds->low))) all.bounds.reset();
    return all;
}

GroupBounds::Contents GroupBounds::measure_member(const Scene& scene, Id id, const Transform& transform,
                                                  double most_walked) const {
    if (id.kind == Id::Kind::object) {
        const std::optional<Bounds> bounds = bounds_of(*scene.objects[id.index], scene, transform);
        return {bounds, 1, !bounds};
    }
    const Pose* pose = pose_of(scene, id);
    if (pose == nullptr) return {std::nullopt, 1};
    const bool is_copy = id.kind == Id::Kind::copy;
    const std::string& group = is_copy ? scene.copies[id.index]->source : scene.groups[id.index]->name;
    Contents contents = measure_group(scene, group, transform * transform_of(*pose), is_copy ? 0 : most_walked);
    ++contents.parts;
    return contents;
}

GroupBounds::Contents GroupBounds::measure_group(const Scene& scene, const std::string& group,
                                                 const Transform& transform, double most_walked) const {
    Contents contents = contents_of(scene, group);
    const glm::dmat3& linear = transform.linear;
    if (determinant(linear) == 0) return {std::nullopt, contents.parts};
    const bool is_turned = !axis_along(linear[0]) || !axis_along(linear[1]) || !axis_along(linear[2]);
    if (is_turned && contents.parts <= most_walked) return walk(scene, group, transform, most_walked);
    if (contents.bounds) contents.bounds = transformed(*contents.bounds, transform);
    return contents;
}

std::optional<Bounds> bounds_of(const Scene& scene, Id id) {
    const std::optional<Element> element = get_element(scene, id);
    return element ? GroupBounds().of(scene, *element, to_scene(scene, id), HUGE_VAL) : std::nullopt;
}

std::optional<Bounds> bounds_of(const Scene& scene) {
    std::optional<Bounds> all;
    const auto add = [&](const std::optional<Bounds>& one) {
        if (one) all = joined(all.value_or(*one), *one);
    };
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        const Hierarchy::ObjectEntry entry = scene.hierarchy.entry_of(index);
        if (object && entry.node == 0 && !entry.is_hidden) add(bounds_of(*object, scene));
    }
    const GroupBounds groups;
    const auto add_posed = [&](const auto& slots, double most_walked) {
        for (const auto& one : slots) {
            if (one && one->membership.group.empty() && !one->membership.is_hidden)
                add(groups.of(scene, *one, {}, most_walked));
        }
    };
    add_posed(scene.groups, HUGE_VAL);
    add_posed(scene.copies, 0);
    return all;
}

const std::string* drawn_group_of(const Element& element) {
    if (const auto* group = std::get_if<Group>(&element)) return &group->name;
    const auto* copy = std::get_if<Copy>(&element);
    return copy != nullptr ? &copy->source : nullptr;
}

Pose* pose_in(Element& element) {
    if (auto* group = std::get_if<Group>(&element)) return &group->pose;
    auto* copy = std::get_if<Copy>(&element);
    return copy != nullptr ? &copy->pose : nullptr;
}

const Pose* pose_in(const Element& element) {
    if (const auto* group = std::get_if<Group>(&element)) return &group->pose;
    const auto* copy = std::get_if<Copy>(&element);
    return copy != nullptr ? &copy->pose : nullptr;
}

}  // namespace minirt
