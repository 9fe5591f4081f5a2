#include "minirt/scene/hierarchy.hpp"

namespace minirt {

const Hierarchy::Node& Hierarchy::node(const std::string& name) const {
    const auto found = node_indices.find(name);
    return nodes[found == node_indices.end() ? 0 : found->second];
}

std::uint32_t Hierarchy::node_index(const std::string& name) {
    if (name.empty()) return 0;
    const auto [place, is_new] = node_indices.try_emplace(name, nodes.size());
    if (is_new) nodes.push_back({.name = name});
    return place->second;
}

Membership Hierarchy::membership_of(std::uint32_t object) const {
    const ObjectEntry entry = entry_of(object);
    return {nodes[entry.node].name, entry.role, entry.is_hidden, entry.is_locked};
}

void Hierarchy::set_membership(std::uint32_t object, const Membership& membership) {
    const ObjectEntry entry{node_index(membership.group), membership.role, membership.is_hidden, membership.is_locked};
    if (entry == entry_of(object)) return;
    if (object >= objects.size()) objects.resize(object + std::size_t{1});
    const Id id{Id::Kind::object, object};
    nodes[objects[object].node].members.erase(id);
    std::set<Id>& members = nodes[entry.node].members;
    if (entry.node != 0) members.insert(members.end(), id);
    objects[object] = entry;
}

}  // namespace minirt
