#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "minirt/scene/group.hpp"
#include "minirt/scene/id.hpp"

namespace minirt {

/// An index of which elements are in which group. It goes by name, so lines may come and go in any order.
struct Hierarchy {
    /// All that uses one name.
    struct Node {
        std::string name;
        std::optional<std::uint32_t> group;  ///< The index in `Scene::groups` of the group of this name, if any.
        std::set<Id> members;
        std::set<Id> copies;
    };

    /// An object's `Membership`, kept small because there may be millions.
    struct ObjectEntry {
        std::uint32_t node = 0;
        MemberRole role = MemberRole::part;
        bool is_hidden = false;
        bool is_locked = false;
        bool operator==(const ObjectEntry&) const = default;
    };

    std::vector<Node> nodes{Node{}};  ///< The first stands for no group, and lists nothing.
    std::unordered_map<std::string, std::uint32_t> node_indices;
    std::vector<ObjectEntry> objects;  ///< By object. It ends after the last that has said anything.

    ObjectEntry entry_of(std::uint32_t object) const {
        return object < objects.size() ? objects[object] : ObjectEntry{};
    }

    /// The first node if the name has never been used.
    const Node& node(const std::string& name) const;

    /// Makes the node if it is new. Zero for an empty name.
    std::uint32_t node_index(const std::string& name);

    Membership membership_of(std::uint32_t object) const;
    void set_membership(std::uint32_t object, const Membership& membership);
};

}  // namespace minirt
