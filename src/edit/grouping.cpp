#include "minirt/edit/grouping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "minirt/edit/change_of_frame.hpp"
#include "minirt/edit/labels.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/scene/group_edits.hpp"

namespace minirt {
namespace {

using GroupingProblem = std::optional<std::string>;

std::vector<Id> able_to_join(std::vector<Id> ids) {
    using enum Id::Kind;
    std::erase_if(ids,
                  [](Id id) { return id.kind != object && id.kind != light && id.kind != group && id.kind != copy; });
    return ids;
}

bool takes_role(const Scene& scene, Id id) { return describe(scene, id).find("role") != nullptr; }

std::string name_of_group(const Scene& scene, std::optional<Id> group) {
    return group ? scene.groups[group->index].value().name : "";
}

/// The innermost group that holds all of `ids`, which is not empty.
std::optional<Id> common_parent(const Scene& scene, std::span<const Id> ids) {
    std::optional<Id> parent = parent_of(scene, ids.front());
    for (const Id id : ids) {
        while (parent && !is_within(scene, id, *parent)) parent = parent_of(scene, *parent);
    }
    return parent;
}

/// The point under the middle of the things, in the coordinates of `parent`'s members, and in round numbers.
dvec3 origin_under(const Scene& scene, std::span<const Id> ids, std::optional<Id> parent) {
    std::optional<Bounds> solids;
    std::optional<Bounds> places;  // For when there are only lights, planes and cutters.
    for (const Id id : ids) {
        const bool is_part = membership_of(scene, id).role == MemberRole::part;
        if (const std::optional<Bounds> bounds = is_part ? bounds_of(scene, id) : std::nullopt) {
            solids = joined(solids.value_or(*bounds), *bounds);
        } else if (const std::optional<dvec3> place = place_of(get_element(scene, id).value())) {
            const dvec3 point = to_scene(scene, id)(*place);
            places = joined(places.value_or(Bounds{point, point}), {point, point});
        }
    }
    const Bounds bounds = solids.value_or(places.value_or(Bounds{}));
    const Transform inwards = frame_of(scene, parent).inverse();
    const dvec3 foot = inwards({bounds.centre().x, bounds.low.y, bounds.centre().z});
    const double size = length(inwards.linear * bounds.size());
    const double grain = size > 0 ? std::pow(10.0, std::floor(std::log10(size)) - 4) : 1e-6;
    return std::get<dvec3>(tidied(*describe(Group{}).find("position"), round(foot / grain) * grain));
}

/// Adds the changes that put `ids` in the group of this name, whose members have this frame.
GroupingProblem add_moves(const Scene& scene, std::span<const Id> ids, const std::string& name, const Transform& frame,
                          Changes& changes) {
    const Transform inwards = frame.inverse();
    for (const Id id : ids) {
        if (membership_of(scene, id).group == name) continue;
        std::optional<Element> element =
            transformed_exactly(get_element(scene, id).value(), inwards * to_scene(scene, id));
        if (!element)
            return fmt::format("{} would lose its shape, since a group is stretched or tilted", label_of(scene, id));
        Membership& membership = *membership_of(*element);
        membership.group = name;
        if (name.empty()) membership.role = MemberRole::part;
        changes.push_back({id, std::move(element)});
    }
    return std::nullopt;
}

Membership& membership_after(ElementChange& change) { return *membership_of(change.element.value()); }

/// Adds a new group, whose origin is under `parts`, and then the moves of `ids` into it.
GroupingProblem add_group(const Scene& scene, std::span<const Id> ids, std::span<const Id> parts, Changes& changes) {
    const std::optional<Id> parent = common_parent(scene, ids);
    const Group group{UniqueNames(scene).like("group1"),
                      {.position = origin_under(scene, parts, parent)},
                      {.group = name_of_group(scene, parent)}};
    changes.push_back({next_id(scene, Id::Kind::group), group});
    return add_moves(scene, ids, group.name, frame_of(scene, parent) * transform_of(group.pose), changes);
}

/// A new group of nothing but cutters would cut nothing, so it takes their role from them.
void lift_common_role(Changes& changes) {
    const std::span members = std::span(changes).subspan(1);
    const MemberRole role = membership_after(members.front()).role;
    const auto has_role = [&](ElementChange& change) { return membership_after(change).role == role; };
    if (membership_after(changes.front()).group.empty() || !std::ranges::all_of(members, has_role)) return;
    membership_after(changes.front()).role = role;
    for (ElementChange& change : members) membership_after(change).role = MemberRole::part;
}

}  // namespace

EditResult make_group(Editor& editor, const std::vector<Id>& ids) {
    const Scene& scene = editor.scene();
    const std::vector<Id> members = able_to_join(ids);
    if (members.empty()) return refusal("only shapes, lights, groups and copies can be grouped");
    Changes changes;
    if (const GroupingProblem problem = add_group(scene, members, members, changes)) return refusal(*problem);
    lift_common_role(changes);
    if (members.size() > 1 && membership_after(changes.front()).role == MemberRole::clip)
        return refusal("these clip one by one, and as a group would keep what is inside any of them");
    if (const GroupingProblem problem = editor.change(changes)) return refusal(*problem);
    editor.select(changes.front().id);
    return {
        fmt::format("Grouped {} as {}. F2 renames it", label_of(scene, members), label_of(scene, changes.front().id))};
}

EditResult move_into(Editor& editor, const std::vector<Id>& ids, std::optional<Id> group) {
    const Scene& scene = editor.scene();
    const std::vector<Id> members = able_to_join(ids);
    const std::string name = name_of_group(scene, group);
    Changes changes;
    GroupingProblem problem = add_moves(scene, members, name, frame_of(scene, group), changes);
    if (!problem) problem = editor.change(changes);
    if (problem) return refusal(*problem);
    if (changes.empty()) return {};
    return {fmt::format("Moved {} {}", label_of(scene, members), group ? "into " + name : "out of all groups")};
}

EditResult cut_out(Editor& editor, const std::vector<Id>& ids, Id cutter, MemberRole role) {
    const Scene& scene = editor.scene();
    if (!takes_role(scene, cutter)) return refusal("only shapes, groups and copies can cut or clip");
    std::vector<Id> others = able_to_join(ids);
    std::erase(others, cutter);
    if (others.empty()) return refusal("first select what is to be cut, and then Shift+click the cutter");
    const bool is_one_group = others.size() == 1 && others.front().kind == Id::Kind::group;
    const std::optional<Id> home = is_one_group ? others.front() : common_parent(scene, others);
    const Id group = home.value_or(next_id(scene, Id::Kind::group));
    std::vector<Id> all = others;
    all.push_back(cutter);
    Changes changes;
    GroupingProblem problem =
        home ? add_moves(scene, {&cutter, 1}, name_of_group(scene, home), frame_of(scene, home), changes)
             : add_group(scene, all, others, changes);
    if (problem) return refusal(*problem);
    if (changes.empty()) changes.push_back({cutter, get_element(scene, cutter)});
    membership_after(changes.back()).role = role;
    if (problem = editor.change(changes); problem) return refusal(*problem);
    editor.select(group);
    return {fmt::format("{} now {} {}", label_of(scene, cutter), role == MemberRole::cut ? "cuts" : "clips",
                        label_of(scene, group))};
}

EditResult set_role(Editor& editor, const std::vector<Id>& ids, Id cutter, MemberRole role) {
    const Scene& scene = editor.scene();
    if (!takes_role(scene, cutter) || (role != MemberRole::part && !parent_of(scene, cutter)))
        return cut_out(editor, ids, cutter, role);
    Changes changes;
    for (const Id id : ids) {
        if (!takes_role(scene, id) || !parent_of(scene, id)) continue;
        changes.push_back({id, get_element(scene, id)});
        membership_after(changes.back()).role = role;
    }
    return outcome_of(editor.change(changes));
}

EditResult rename_group(Editor& editor, Id group, const std::string& name) {
    if (const GroupingProblem problem = rename_problem(editor.scene(), group, name)) return refusal(*problem);
    Changes changes;
    for (auto& [id, element] : rename_changes(editor.scene(), group, name)) changes.push_back({id, std::move(element)});
    editor.change_unchecked(changes);
    return {};
}

}  // namespace minirt
