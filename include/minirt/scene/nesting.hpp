#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "minirt/scene/element.hpp"

// How deep a scene's groups lie and how often copies repeat them: what the loader and `edit_problem` hold to limits.
// Hidden things count, so that showing one never takes a scene past a limit.

namespace minirt {

/// The extremes of some chains of groups and copies, each of which is inside the one before.
struct Chains {
    int depth = 0;
    double least_scale = 1;  ///< Of the products of scales, over the parts of chains that end where these do.
    double most_scale = 1;

    /// With one more group or copy at the end.
    Chains through(const Pose& pose) const;

    void include(const Chains& other);

    /// Why these could not go on through `pose` to `inner`, which run from the inside outwards. Else nothing.
    std::optional<std::string> problem(const Pose& pose, const Chains& inner) const;
};

/// All the ways from the scene down to one group's members.
struct Ancestry {
    Chains chains;
    double count = 1;          ///< How often each member is drawn.
    std::optional<Id> cutter;  ///< A group or copy on the way that has a role.
};

/// What can be counted in a group.
enum class Counted : std::uint8_t { objects, planes, groups, lights, not_solid };

/// Those that have a limit.
inline constexpr std::array limited_counts{Counted::objects, Counted::planes, Counted::groups, Counted::lights};

/// Why there could not be `count`: the scene's lights in all, or what copies draw of any other kind. Else nothing.
std::optional<std::string> count_problem(Counted kind, double count);

/// The lights and lamps, without what copies draw of them.
std::size_t light_line_count(const Scene& scene);

/// Why a shape cannot cut, by its own role or by that of `cutter`, which holds it.
std::string cutter_message(const Scene& scene, const Shape& shape, std::optional<Id> cutter);

inline constexpr const char* solid_shapes_text =
    "spheres, boxes, cubes, tori, planes, and cylinders and cones with caps";
inline constexpr const char* role_outside_group_message = "a role needs a group to act on; give in=NAME too";

/// Answers about one state of a scene in which no group is inside itself. Each is worked out once for a group, however
/// many copies it has. Groups go by name, and the empty one stands for the scene.
class Nesting {
  public:
    explicit Nesting(const Scene& scene) : scene_(scene) {}

    const Ancestry& above(const std::string& group);

    /// The chains inside a group, from the inside outwards.
    const Chains& below(const std::string& group);

    /// Whether `outer` is `inner` or draws it, at any depth.
    bool draws(const std::string& outer, const std::string& inner) const;

    /// How many of a kind a group draws, at any depth.
    double count_in(const std::string& group, Counted kind);

    /// How many of a kind are drawn by all the scene's copies.
    double count_copied(Counted kind);

  private:
    using Node = Hierarchy::Node;

    double count_own(const Node& node, Counted kind) const;

    const Scene& scene_;
    std::unordered_map<const Node*, Ancestry> above_;
    std::unordered_map<const Node*, Chains> below_;
    std::array<std::unordered_map<const Node*, double>, limited_counts.size() + 1> counts_;
};

/// The name of the group whose members a group or a copy draws.
const std::string& drawn_group(const Scene& scene, Id id);

/// Calls `visit` with the id of each line that draws a node's members: the group's own, and then its copies.
template <class Visitor>
void for_each_use(const Hierarchy::Node& node, Visitor visit) {
    if (node.group) visit(Id{Id::Kind::group, *node.group});
    for (const Id copy : node.copies) visit(copy);
}

/// Calls `visit` with the id of each of a node's members that is a group or a copy. It skips the others at no cost.
template <class Visitor>
void for_each_nested(const Hierarchy::Node& node, Visitor visit) {
    for (auto id = node.members.lower_bound({Id::Kind::group, 0}); id != node.members.end(); ++id) visit(*id);
}

}  // namespace minirt
