#pragma once

#include <optional>
#include <set>
#include <string>

#include "minirt/scene/element.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/transform.hpp"

// Questions about a scene's groups. The scene must be sound: no group is inside itself.

namespace minirt {

std::optional<Id> find_group(const Scene& scene, const std::string& name);

/// Null for a kind that joins no group.
Membership* membership_of(Element& element);
const Membership* membership_of(const Element& element);

/// The default one for a kind that joins no group, or an empty slot.
Membership membership_of(const Scene& scene, Id id);

/// The group that an element is in.
std::optional<Id> parent_of(const Scene& scene, Id id);

/// What a group holds, or what a copy draws. Empty for any other element.
const std::set<Id>& members_of(const Scene& scene, Id id);

/// Null but for a group or a copy.
const Pose* pose_of(const Scene& scene, Id id);

/// From a group's coordinates to those of its own line.
Transform transform_of(const Pose& pose);

/// From the coordinates of an element's line to the scene's, through the poses of the groups that it is in.
Transform to_scene(const Scene& scene, Id id);

/// Whether `id` is `ancestor`, or is in it at any depth.
bool is_within(const Scene& scene, Id id, Id ancestor);

/// The box around `bounds` once it has been transformed.
Bounds transformed(const Bounds& bounds, const Transform& transform);

/// The box around the object once it has been transformed in any way. A plane has none.
std::optional<Bounds> bounds_of(const Object& object, const Scene& scene, const Transform& transform);

/// The box around an object, a group or a copy, in the scene's coordinates, even if it is hidden or cuts. Members that
/// are hidden or cut do not count. It is tight, but for turned meshes and the copies inside a group.
std::optional<Bounds> bounds_of(const Scene& scene, Id id);

/// These two take a transform that only moves, turns and scales alike along every axis. Lengths in the object's
/// material are left to the caller.
Object transformed(const Object& object, const Transform& transform);
Light transformed(const Light& light, const Transform& transform);

}  // namespace minirt
