#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "minirt/scene/groups.hpp"

namespace minirt {

/// Measures what groups draw. It keeps the box around each group's members, so that a group which has only been moved,
/// turned or scaled is not walked again. Lights, planes, cutters and hidden members add nothing to a group's box.
class GroupBounds {
  public:
    /// The box around an object, a group or a copy, once the coordinates of its line have been transformed. A turned
    /// group gets a tight box if it has no more than `most_walked` parts, and else the box around its own box.
    std::optional<Bounds> of(const Scene& scene, const Element& element, const Transform& transform,
                             double most_walked) const;

    /// The box around a group's members, in their own coordinates.
    std::optional<Bounds> of_members(const Scene& scene, const std::string& group) const;

    /// Call both before and after an element changes.
    void forget(const Scene& scene, Id id);

  private:
    struct Contents {
        std::optional<Bounds> bounds;
        double parts = 0;         ///< At any depth, and as often as they are drawn.
        bool is_endless = false;  ///< There is a plane among them.
    };

    const Contents& contents_of(const Scene& scene, const std::string& group) const;
    Contents walk(const Scene& scene, const std::string& group, const Transform& transform, double most_walked) const;
    Contents measure_member(const Scene& scene, Id id, const Transform& transform, double most_walked) const;
    Contents measure_group(const Scene& scene, const std::string& group, const Transform& transform,
                           double most_walked) const;

    mutable std::unordered_map<std::string, Contents> known_;
};

/// The name of the group whose members a group or a copy draws. Null for any other element.
const std::string* drawn_group_of(const Element& element);

/// Null but for a group or a copy.
Pose* pose_in(Element& element);
const Pose* pose_in(const Element& element);

}  // namespace minirt
