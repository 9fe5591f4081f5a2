// `ungroup` of grouping.hpp.

#include <fmt/format.h>

#include <algorithm>

#include "minirt/edit/change_of_frame.hpp"
#include "minirt/edit/duplication.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/labels.hpp"
#include "minirt/edit/removal.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

bool holds_cutters(const Scene& scene, Id group) {
    return std::ranges::any_of(members_of(scene, group),
                               [&](Id member) { return membership_of(scene, member).role != MemberRole::part; });
}

/// Why the members could not do one by one what the group or copy does. Else nothing.
std::optional<std::string> why_needed_whole(const Scene& scene, Id id) {
    if (!keys_of(scene, name_of(get_element(scene, id).value())).empty()) return "keys animate it";
    const MemberRole role = membership_of(scene, id).role;
    if (role == MemberRole::clip && members_of(scene, id).size() > 1) return "its members clip only together";
    if (role != MemberRole::part && holds_cutters(scene, id)) return "it is a cutter that has cutters of its own";
    return std::nullopt;
}

/// Replaces one group or copy by its members, and adds those to `freed`. Returns why it cannot.
std::optional<std::string> dissolve(Editor& editor, Id id, std::vector<Id>& freed) {
    const Scene& scene = editor.scene();
    if (std::optional<std::string> reason = why_needed_whole(scene, id)) return reason;
    const Membership outer = membership_of(scene, id);
    const Transform outwards = transform_of(*pose_of(scene, id));
    // Members that something else draws too stay where they are, and new lines take their place here.
    const bool is_shared = id.kind == Id::Kind::copy || !scene.hierarchy.node(label_of(scene, id)).copies.empty();
    const auto is_keyed = [&](Id member) { return editor.animation().find(member) != nullptr; };
    if (is_shared && std::ranges::any_of(members_of(scene, id), is_keyed))
        return "keys animate its members, which copies share";
    Additions additions(scene);
    Changes changes;
    for (const Id member : members_of(scene, id)) {
        std::optional<Element> element = transformed_exactly(
            is_shared ? additions.instance_of(member) : get_element(scene, member).value(), outwards);
        if (!element) return fmt::format("{} cannot keep its shape outside it", label_of(scene, member));
        Membership& membership = *membership_of(*element);
        membership.group = outer.group;
        membership.role = member.kind == Id::Kind::light ? MemberRole::part : outer.role;
        membership.is_hidden = membership.is_hidden || outer.is_hidden;
        changes.push_back({is_shared ? additions.next_id(kind_of(*element)) : member, std::move(element)});
    }
    const std::size_t count = changes.size();
    const Changes removals = is_shared ? removal_of(scene, {id}).changes : Changes{{id, std::nullopt}};
    changes.insert(changes.end(), removals.begin(), removals.end());
    if (std::optional<std::string> problem = editor.change(changes)) return problem;
    for (std::size_t index = 0; index < count; ++index) freed.push_back(changes[index].id);
    return std::nullopt;
}

}  // namespace

EditResult ungroup(Editor& editor, const std::vector<Id>& ids) {
    const Scene& scene = editor.scene();
    std::vector<Id> wholes;
    // The copies come first, so that a group which is selected with all of its copies has none left.
    std::copy_if(ids.rbegin(), ids.rend(), std::back_inserter(wholes),
                 [&](Id id) { return pose_of(scene, id) != nullptr; });
    if (wholes.empty()) return refusal("select a group or a copy to ungroup");
    EditResult result{"Ungrouped " + label_of(scene, wholes)};
    if (std::ranges::any_of(wholes, [&](Id id) { return holds_cutters(scene, id); }))
        result.message += ". Its cutters are ordinary shapes again";
    std::vector<Id> selection;
    editor.select(std::nullopt);  // Or each removal would go through the whole selection.
    for (const Id id : wholes) {
        if (!has_element(scene, id)) continue;
        const std::optional<std::string> reason = dissolve(editor, id, selection);
        if (!reason) continue;
        selection.push_back(id);
        result = refusal(fmt::format("left {} as it is: {}", label_of(scene, id), *reason));
    }
    editor.select_several(std::move(selection));
    return result;
}

}  // namespace minirt
