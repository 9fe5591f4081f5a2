// What `GroupTable` puts in each aggregate.

#include <algorithm>

#include "render/world/group_table.hpp"

namespace minirt {

GroupTable::Presence GroupTable::presence_of(const Scene& scene, Id id) {
    if (id.kind == Id::Kind::object) {
        const Hierarchy::ObjectEntry entry = scene.hierarchy.entry_of(id.index);
        return {entry.node != 0 ? entry.role : MemberRole::part, entry.is_hidden};
    }
    const Membership membership = membership_of(scene, id);
    return {membership.group.empty() ? MemberRole::part : membership.role, membership.is_hidden};
}

bool GroupTable::is_owner(Id id) const {
    return id.kind == Id::Kind::object || (id.kind == Id::Kind::group && id.index < groups_.size()) ||
           (id.kind == Id::Kind::copy && id.index < copies_.size());
}

void GroupTable::add_planes_left_out(std::uint32_t group, std::vector<Id>& owners) const {
    if (!groups_[group].leaves_planes_out) return;
    for (const std::uint32_t plane : groups_[group].planes) owners.push_back({Id::Kind::object, plane});
}

std::uint32_t GroupTable::parent_of(Id id) const {
    if (id.kind == Id::Kind::object) return id.index < object_parents_.size() ? object_parents_[id.index] : no_group;
    return id.kind == Id::Kind::group ? groups_[id.index].parent : copies_[id.index].parent;
}

bool GroupTable::is_among(Id id, std::span<const Id> ids) const {
    if (std::ranges::binary_search(ids, id)) return true;
    const std::uint32_t parent = parent_of(id);
    return parent != no_group && is_among({Id::Kind::group, parent}, ids);
}

/// Where a group's members would go if it were flattened.
GroupTable::Context GroupTable::flattened_context(const Scene& scene, std::uint32_t group) const {
    const Id id{Id::Kind::group, group};
    Context context = context_of(scene, id);
    const std::optional<Pose>& pose = groups_[group].pose;
    context.is_shown = context.is_shown && pose && !has_no_size(*pose) && !presence_of(scene, id).is_hidden;
    if (pose && *pose != Pose{}) context.transform = context.transform.value_or(Transform{}) * transform_of(*pose);
    return context;
}

GroupTable::Context GroupTable::context_of(const Scene& scene, Id owner) const {
    const std::uint32_t parent = parent_of(owner);
    if (parent == no_group) return {};
    const Entry& group = groups_[parent];
    const bool is_left_out = group.leaves_planes_out && owner.kind == Id::Kind::object &&
                             std::ranges::binary_search(group.planes, owner.index);
    return is_left_out ? flattened_context(scene, parent) : group.context;
}

std::optional<Item> GroupTable::item_of(const Scene& scene, std::uint32_t object) const {
    const Id id{Id::Kind::object, object};
    if (object >= scene.objects.size()) return std::nullopt;
    const std::optional<Object>& slot = scene.objects[object];
    if (!slot || !is_drawn(*slot, scene)) return std::nullopt;
    if (object >= scene.hierarchy.objects.size()) return Item{id};
    const Context context = context_of(scene, id);
    const auto [role, is_hidden] = presence_of(scene, id);
    return context.is_shown && !is_hidden ? std::optional(Item{id, context.transform, no_copy, role}) : std::nullopt;
}

std::vector<Item> GroupTable::items_of(const Scene& scene, Id owner) const {
    std::vector<Item> items;
    const Context context = context_of(scene, owner);
    const bool is_copy = owner.kind == Id::Kind::copy;
    if (context.is_shown && (is_copy || is_instanced(owner.index)))
        add_items(scene, owner, {owner, context.transform, is_copy ? owner.index : no_copy}, items);
    return items;
}

/// `item` has the transform and the copy of what is around `id`.
void GroupTable::add_items(const Scene& scene, Id id, Item item, std::vector<Item>& items) const {
    const auto [role, is_hidden] = presence_of(scene, id);
    if (is_hidden || id.kind == Id::Kind::light) return;
    item.role = role;
    if (id.kind == Id::Kind::object) {
        item.source = id;
        if (is_drawn(*scene.objects[id.index], scene)) items.push_back(item);
        return;
    }
    const Pose* pose = pose_of(scene, id);
    const std::uint32_t group = source_of(id);
    if (pose == nullptr || group == no_group || has_no_size(*pose) || groups_[group].is_clipped_away) return;
    const std::optional<Transform> outer = item.transform;
    item.source = {Id::Kind::group, group};
    item.transform = outer.value_or(Transform{}) * transform_of(*pose);
    if (is_instanced(group)) items.push_back(item);
    if (!is_instanced(group)) {
        for (const Id member : members_of(scene, item.source)) add_items(scene, member, item, items);
    } else if (groups_[group].leaves_planes_out && item.copy != no_copy) {
        for (const std::uint32_t plane : groups_[group].planes)
            add_items(scene, {Id::Kind::object, plane}, item, items);
    }
}

std::vector<Id> GroupTable::owners_in(const Scene& scene, std::uint32_t home) const {
    std::vector<Id> owners;
    std::vector<std::uint32_t> groups;
    if (home != no_group) groups.push_back(home);
    const auto add_top_level = [&](Id::Kind kind, std::size_t count) {
        for (std::uint32_t index = 0; index < count && home == no_group; ++index) {
            if (home_of(scene, {kind, index}) == no_group) owners.push_back({kind, index});
        }
    };
    add_top_level(Id::Kind::group, groups_.size());
    add_top_level(Id::Kind::copy, copies_.size());
    for (std::size_t next = 0; next < groups.size();) {
        for (const Id member : members_of(scene, {Id::Kind::group, groups[next++]})) {
            if (member.kind != Id::Kind::light && home_of(scene, member) == home) owners.push_back(member);
            if (member.kind != Id::Kind::group) continue;
            if (!is_instanced(member.index)) groups.push_back(member.index);
            add_planes_left_out(member.index, owners);
        }
    }
    return owners;
}

void GroupTable::for_each_place(const Scene& scene, Id id, const std::function<void(const Place&)>& visit) const {
    const std::function<void(Id, Place)> climb = [&](Id member, Place place) {
        const auto [role, is_hidden] = presence_of(scene, member);
        if (is_hidden) return;
        place.is_cutter |= role != MemberRole::part;
        if (member.kind == Id::Kind::copy) place.copy = member.index;
        const std::optional<Id> group = minirt::parent_of(scene, member);
        if (!group) return visit(place);
        if (place.home == no_group && is_instanced(group->index)) {
            place.home = group->index;
            place.to_home = place.to_scene;
        }
        const Transform to_group = place.to_scene;
        const auto through = [&](Id line) {
            const Pose& pose = *pose_of(scene, line);
            place.to_scene = transform_of(pose) * to_group;
            if (!has_no_size(pose)) climb(line, place);
        };
        through(*group);
        for (const Id copy : scene.hierarchy.node(scene.groups[group->index]->name).copies) through(copy);
    };
    climb(id, {});
}

}  // namespace minirt
