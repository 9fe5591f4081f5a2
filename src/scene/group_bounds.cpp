// The boxes around groups, copies and whole scenes.

#include <glm/common.hpp>
#include <unordered_map>

#include "minirt/scene/groups.hpp"
#include "minirt/scene/nesting.hpp"

namespace minirt {
namespace {

/// Half the size of the box around the ellipsoid that has these three semi-axes. With one of zero, it is an ellipse.
dvec3 ellipsoid_extent(const dvec3& x, const dvec3& y, const dvec3& z) { return sqrt(x * x + y * y + z * z); }

/// Half the size of the box around a shape that is symmetric about its middle. `axes` are its own, transformed.
dvec3 symmetric_extent(const Shape& shape, const glm::dmat3& axes, const dvec3& half_size) {
    const auto* torus = std::get_if<Torus>(&shape);
    const bool is_ball = std::holds_alternative<Sphere>(shape) || std::holds_alternative<Bulb>(shape);
    const bool is_circular =
        torus != nullptr || std::holds_alternative<Cylinder>(shape) || std::holds_alternative<Disk>(shape);
    // Each is a box or a cylinder, grown on every side by a radius.
    const double radius = is_ball || torus != nullptr ? half_size.y : edge_radius_of(shape);
    const dvec3 core = half_size - radius;
    const dvec3 across =
        is_circular ? core.x * ellipsoid_extent(axes[0], {}, axes[2]) : core.x * abs(axes[0]) + core.z * abs(axes[2]);
    return across + core.y * abs(axes[1]) + radius * ellipsoid_extent(axes[0], axes[1], axes[2]);
}

/// The box around some things, and whether there is a plane among them.
struct Extent {
    std::optional<Bounds> box;
    bool is_endless = false;

    void add(const Extent& other) {
        if (other.box) box = box ? joined(*box, *other.box) : other.box;
        is_endless |= other.is_endless;
    }

    void clip_to(const Extent& clip) {
        if (clip.is_endless || !clip.box) return;
        if (is_endless) box = clip.box;
        if (box) box = Bounds{max(box->low, clip.box->low), min(box->high, clip.box->high)};
        if (box && any(greaterThan(box->low, box->high))) box.reset();
        is_endless = false;
    }
};

/// Finds a group's box once for all its copies.
class ExtentFinder {
  public:
    explicit ExtentFinder(const Scene& scene) : scene_(scene) {}

    /// `transform` is from the coordinates of the element's line.
    Extent of_element(Id id, const Transform& transform) {
        if (id.kind == Id::Kind::object) {
            const std::optional<Bounds> box = bounds_of(*scene_.objects[id.index], scene_, transform);
            return {box, !box};
        }
        const Pose* pose = pose_of(scene_, id);
        if (pose == nullptr || any(equal(pose->scale, dvec3(0)))) return {};
        return of_members(members_of(scene_, id), transform * transform_of(*pose));
    }

    /// The same, but a copy takes the box around its group's box.
    Extent of_member(Id id, const Transform& transform) {
        if (id.kind != Id::Kind::copy) return of_element(id, transform);
        const Pose& pose = *pose_of(scene_, id);
        if (any(equal(pose.scale, dvec3(0)))) return {};
        const std::set<Id>& members = members_of(scene_, id);
        const auto known = copied_.find(&members);
        Extent extent = known != copied_.end() ? known->second : copied_[&members] = of_members(members, {});
        if (extent.box) extent.box = transformed(*extent.box, transform * transform_of(pose));
        return extent;
    }

  private:
    Extent of_members(const std::set<Id>& members, const Transform& transform) {
        Extent parts;
        std::vector<Extent> clips;
        for (const Id id : members) {
            const Membership membership = membership_of(scene_, id);
            if (membership.is_hidden) continue;
            if (membership.role == MemberRole::part) parts.add(of_member(id, transform));
            if (membership.role == MemberRole::clip) clips.push_back(of_member(id, transform));
        }
        for (const Extent& clip : clips) parts.clip_to(clip);
        return parts;
    }

    const Scene& scene_;
    std::unordered_map<const std::set<Id>*, Extent> copied_;
};

}  // namespace

std::optional<Bounds> bounds_of(const Object& object, const Scene& scene, const Transform& transform) {
    if (std::holds_alternative<Plane>(object.shape)) return std::nullopt;
    if (const auto* triangle = std::get_if<Triangle>(&object.shape)) {
        const Triangle corners = spun(object, *triangle);
        return bounds_of({Triangle{transform(corners.a), transform(corners.b), transform(corners.c)}}, scene);
    }
    const glm::dmat3 axes = transform.linear * orientation_of(object);
    if (const auto* cone = std::get_if<Cone>(&object.shape)) {
        const dvec3 across = ellipsoid_extent(axes[0], {}, axes[2]) / 2.0;
        const dvec3 apex = transform(cone->position);
        const dvec3 base = apex + axes[1] * cone->height;
        return joined({apex - cone->top * across, apex + cone->top * across},
                      {base - cone->diameter * across, base + cone->diameter * across});
    }
    const dvec3 middle = transform(middle_of(object, scene));
    const dvec3 extent = symmetric_extent(object.shape, axes, half_size_of(object, scene));
    return Bounds{middle - extent, middle + extent};
}

std::optional<Bounds> bounds_of(const Scene& scene, Id id) {
    if (!has_element(scene, id)) return std::nullopt;
    return ExtentFinder(scene).of_element(id, to_scene(scene, id)).box;
}

std::optional<Bounds> bounds_of(const Scene& scene) {
    Extent all;
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        const Hierarchy::ObjectEntry entry = scene.hierarchy.entry_of(index);
        if (object && entry.node == 0 && !entry.is_hidden) all.add({bounds_of(*object, scene)});
    }
    ExtentFinder finder(scene);
    for (const Id::Kind kind : {Id::Kind::group, Id::Kind::copy}) {
        for (const Id id : ids_of(scene, kind)) {
            const Membership membership = membership_of(scene, id);
            if (membership.group.empty() && !membership.is_hidden) all.add(finder.of_member(id, {}));
        }
    }
    return all.box;
}

}  // namespace minirt
