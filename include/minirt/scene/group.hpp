#pragma once

#include <cstdint>
#include <string>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// What a member does to the rest of its group: joins it, removes its own inside from it, or keeps only that.
enum class MemberRole : std::uint8_t { part, cut, clip };

/// What a shape, a light, a group or a copy says about its place among the groups.
struct Membership {
    std::string group;  ///< The name after `in=`. Empty for none.
    MemberRole role = MemberRole::part;
    bool is_hidden = false;
    bool is_locked = false;  ///< The editor leaves it alone.
    bool operator==(const Membership&) const = default;
};

/// Where a group's coordinates lie: they are scaled, spun about y, tilted to `axis` as a mesh is, and then moved.
struct Pose {
    dvec3 position{};
    dvec3 axis = world_up;
    double spin = 0;
    dvec3 scale{1};  ///< With a zero in it, nothing is drawn.
    bool operator==(const Pose&) const = default;
};

struct Group {
    std::string name = "group";
    Pose pose;
    Membership membership;
    bool operator==(const Group&) const = default;
};

/// Draws a group's members again. Its pose and membership stand in for the group's own.
struct Copy {
    std::string source = "group";  ///< The group's name.
    Pose pose;
    Membership membership;
    std::string name;
    bool operator==(const Copy&) const = default;
};

}  // namespace minirt
