// Keeps the table in step with the scene. group_items.cpp answers questions from it.

#include "render/world/group_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace minirt {
namespace {

/// A group that draws more than this is instanced, so that moving it never costs more than placing so many.
constexpr std::size_t most_flattened = 50'000;

/// The same, once it is known to move.
constexpr std::size_t most_flattened_in_motion = 128;

/// If all of a scene's copies draw more than this, every one is an instance.
constexpr std::size_t most_flattened_in_copies = 20'000;

std::uint32_t index_of(const std::optional<Id>& group) { return group ? group->index : no_group; }

const std::set<Id>& copies_of(const Scene& scene, std::uint32_t group) {
    const Hierarchy& hierarchy = scene.hierarchy;
    if (group >= scene.groups.size()) return hierarchy.nodes.front().copies;
    const std::optional<Group>& slot = scene.groups[group];
    return (slot ? hierarchy.node(slot->name) : hierarchy.nodes.front()).copies;
}

bool has_fixed_pattern(const Object& object, const Scene& scene) {
    if (object.material == 0) return false;
    const Material material = scene.resolved_material(object.material);
    const bool has_pattern = material.checker || material.texture || material.bump || material.normal;
    return has_pattern && (material.tile > 0 || std::holds_alternative<Plane>(object.shape));
}

}  // namespace

std::vector<std::uint32_t> GroupTable::build(const Scene& scene) {
    groups_.resize(scene.groups.size());
    copies_.resize(scene.copies.size());
    if (groups_.empty()) return {};
    for (std::uint32_t index = 0; index < scene.hierarchy.objects.size(); ++index)
        note_element(scene, {Id::Kind::object, index});
    for (std::uint32_t index = 0; index < copies_.size(); ++index) note_element(scene, {Id::Kind::copy, index});
    for (std::uint32_t index = 0; index < groups_.size(); ++index) {
        note_element(scene, {Id::Kind::group, index});
        groups_[index].is_stale = true;
    }
    note_keys(scene);
    for (std::uint32_t group = 0; group < groups_.size(); ++group) summarised(scene, group);
    flattens_copies_ = copies_are_few();
    std::vector<std::uint32_t> instanced;
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        decide(scene, group);
        if (groups_[group].is_instanced) instanced.push_back(group);
    }
    sort_inner_first(instanced);
    std::vector<std::uint32_t> all(groups_.size());
    std::iota(all.begin(), all.end(), 0U);
    place_groups(scene, std::move(all));
    return instanced;
}

GroupTable::Changes GroupTable::update(const Scene& scene, std::span<const Id> changed) {
    groups_.resize(std::max(groups_.size(), scene.groups.size()));
    copies_.resize(std::max(copies_.size(), scene.copies.size()));
    Changes changes;
    std::ranges::copy_if(changed, std::back_inserter(changes.owners), [&](Id id) { return is_owner(id); });
    if (groups_.empty()) return changes;

    Touched touched = note_changes(scene, changes.owners);
    std::vector<std::uint32_t> stale;
    for (const std::uint32_t group : touched.contents) mark_stale(scene, group, stale, changes);
    for (const std::uint32_t group : stale) summarised(scene, group);
    if (copies_are_few() != flattens_copies_) return {.is_everything = true};

    touched.lines.insert(stale.begin(), stale.end());
    for (const std::uint32_t group : touched.lines) {
        add_planes_left_out(group, changes.owners);
        if (!decide(scene, group)) continue;
        touched.moved.insert(group);
        mark_stale(scene, group, stale, changes);
    }
    for (const std::uint32_t group : stale) summarised(scene, group);
    add_members(scene, touched.moved, changes.owners);
    std::ranges::copy_if(stale, std::back_inserter(changes.groups), [&](auto group) { return is_instanced(group); });
    sort_inner_first(changes.groups);
    return changes;
}

GroupTable::Touched GroupTable::note_changes(const Scene& scene, std::span<const Id> changed) {
    Touched touched;
    for (const Id id : changed) {
        const auto note_users = [&] {
            touched.contents.insert(parent_of(id));
            if (id.kind != Id::Kind::object) touched.lines.insert(source_of(id));
        };
        note_users();
        const bool existed = id.kind == Id::Kind::group && groups_[id.index].pose;
        note_element(scene, id);
        note_users();
        if (id.kind != Id::Kind::group) continue;
        if (!is_instanced(id.index)) touched.moved.insert(id.index);
        if (existed && groups_[id.index].pose) continue;
        touched.contents.insert(id.index);
        for (const Id member : members_of(scene, id)) {
            if (is_owner(member)) note_element(scene, member);
        }
    }
    touched.lines.erase(no_group);
    return touched;
}

/// Remembers an element's group and pose, which the scene will have forgotten when they next change.
void GroupTable::note_element(const Scene& scene, Id id) {
    const std::uint32_t parent = index_of(minirt::parent_of(scene, id));
    if (id.kind == Id::Kind::object) {
        if (parent != no_group && id.index >= object_parents_.size()) object_parents_.resize(id.index + 1, no_group);
        if (id.index < object_parents_.size()) object_parents_[id.index] = parent;
        return;
    }
    const Pose* pose = pose_of(scene, id);
    Line& line = id.kind == Id::Kind::group ? groups_[id.index] : copies_[id.index];
    line.parent = parent;
    line.source = id.index;
    if (id.kind == Id::Kind::copy)
        line.source = pose != nullptr ? index_of(find_group(scene, scene.copies[id.index]->source)) : no_group;
    if (pose != nullptr && line.pose && line.pose != *pose && line.source != no_group)
        groups_[line.source].moves = true;
    line.pose = pose != nullptr ? std::optional(*pose) : std::nullopt;
}

/// A film's frames must not depend on which were drawn before, so what has keys counts as moving from the start.
void GroupTable::note_keys(const Scene& scene) {
    std::set<std::string_view> names;
    for (const std::optional<Keyframe>& key : scene.keys) {
        if (key) names.insert(key->target);
    }
    for (std::uint32_t index = 0; index < groups_.size(); ++index) {
        if (const auto& group = scene.groups[index]; group && names.contains(group->name)) groups_[index].moves = true;
    }
    for (std::uint32_t index = 0; index < copies_.size(); ++index) {
        if (const auto& copy = scene.copies[index];
            copy && names.contains(copy->name) && copies_[index].source != no_group)
            groups_[copies_[index].source].moves = true;
    }
}

/// Notes that what a group holds has changed, and so has all that draws it.
void GroupTable::mark_stale(const Scene& scene, std::uint32_t group, std::vector<std::uint32_t>& stale,
                            Changes& changes) {
    if (group == no_group || std::exchange(groups_[group].is_stale, true)) return;
    stale.push_back(group);
    changes.owners.push_back({Id::Kind::group, group});
    mark_stale(scene, groups_[group].parent, stale, changes);
    for (const Id copy : copies_of(scene, group)) {
        changes.owners.push_back(copy);
        copies_[copy.index].source = group;
        mark_stale(scene, copies_[copy.index].parent, stale, changes);
    }
}

const GroupTable::Summary& GroupTable::summarised(const Scene& scene, std::uint32_t group) {
    if (std::exchange(groups_[group].is_stale, false)) {
        Summary summary;
        for (const Id member : members_of(scene, {Id::Kind::group, group})) add_to_summary(scene, member, summary);
        static_cast<Summary&>(groups_[group]) = std::move(summary);
    }
    return groups_[group];
}

void GroupTable::add_to_summary(const Scene& scene, Id member, Summary& summary) {
    if (member.kind == Id::Kind::light || (member.kind != Id::Kind::object && source_of(member) == no_group)) return;
    const auto [role, is_hidden] = presence_of(scene, member);
    bool is_empty = false;
    ++summary.size;
    if (member.kind == Id::Kind::object) {
        const Object& object = *scene.objects[member.index];
        is_empty = role == MemberRole::clip && !is_drawn(object, scene);
        summary.has_fixed_patterns = summary.has_fixed_patterns || has_fixed_pattern(object, scene);
        summary.has_terrain |= std::holds_alternative<Terrain>(object.shape);
        if (std::holds_alternative<Plane>(object.shape)) summary.planes.push_back(member.index);
    } else {
        const Summary& inner = summarised(scene, source_of(member));
        is_empty = inner.is_clipped_away || has_no_size(*pose_of(scene, member));
        summary.size += inner.size;
        summary.height = std::max(summary.height, inner.height + 1);
        summary.has_fixed_patterns |= inner.has_fixed_patterns;
        summary.has_terrain |= inner.has_terrain;
    }
    summary.has_cutters |= role != MemberRole::part && !is_hidden;
    summary.is_clipped_away |= role == MemberRole::clip && !is_hidden && is_empty;
}

bool GroupTable::copies_are_few() const {
    std::size_t drawn = 0;
    for (const Line& copy : copies_) drawn += copy.source != no_group ? groups_[copy.source].size : 0;
    return drawn <= most_flattened_in_copies;
}

/// Returns whether the group is now compiled another way.
bool GroupTable::decide(const Scene& scene, std::uint32_t group) {
    Entry& entry = groups_[group];
    const auto needs_instance = [&](Id id) {
        const Pose* pose = pose_of(scene, id);
        return pose != nullptr &&
               (pose->scale != dvec3(pose->scale.x) || (entry.has_fixed_patterns && pose->scale.x != 1) ||
                (entry.has_terrain && (normalize(pose->axis) != world_up || pose->spin != 0)) ||
                presence_of(scene, id).role != MemberRole::part);
    };
    const std::set<Id>& copies = copies_of(scene, group);
    const bool is_large = entry.size > (entry.moves ? most_flattened_in_motion : most_flattened);
    const bool is_needed = entry.has_cutters || needs_instance({Id::Kind::group, group}) ||
                           (!copies.empty() && (is_large || !flattens_copies_)) ||
                           std::ranges::any_of(copies, needs_instance);
    const std::pair now(is_needed || is_large, is_large && !is_needed);
    const std::pair before(entry.is_instanced, entry.leaves_planes_out);
    std::tie(entry.is_instanced, entry.leaves_planes_out) = now;
    return now != before;
}

/// Works out where the members of some groups go, outer groups first.
void GroupTable::place_groups(const Scene& scene, std::vector<std::uint32_t> groups) {
    sort_inner_first(groups);
    std::ranges::reverse(groups);
    for (const std::uint32_t group : groups)
        groups_[group].context = is_instanced(group) ? Context{group} : flattened_context(scene, group);
}

/// Lists all whose place depends on the way in which some groups are flattened.
void GroupTable::add_members(const Scene& scene, std::set<std::uint32_t> groups, std::vector<Id>& owners) {
    std::vector<std::uint32_t> list(groups.begin(), groups.end());
    for (std::size_t next = 0; next < list.size();) {
        for (const Id member : members_of(scene, {Id::Kind::group, list[next++]})) {
            if (is_owner(member)) owners.push_back(member);
            if (member.kind != Id::Kind::group) continue;
            if (!is_instanced(member.index) && groups.insert(member.index).second) list.push_back(member.index);
            add_planes_left_out(member.index, owners);
        }
    }
    place_groups(scene, std::move(list));
}

void GroupTable::sort_inner_first(std::vector<std::uint32_t>& groups) const {
    std::ranges::sort(groups, {}, [&](std::uint32_t group) { return std::pair(groups_[group].height, group); });
    groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
}

}  // namespace minirt
