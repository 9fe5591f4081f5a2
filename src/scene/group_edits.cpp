#include "minirt/scene/group_edits.hpp"

#include <fmt/format.h>

#include "minirt/scene/description.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"
#include "minirt/scene/materials.hpp"
#include "minirt/scene/nesting.hpp"

namespace minirt {
namespace {

/// All about an element that bears on the limits and rules of groups.
struct Placement {
    std::string parent;
    bool has_role = false;
    std::optional<std::string> drawn;  ///< The group whose members a group or a copy draws.
    dvec3 scale{1};
    bool is_object = false;
    bool is_plane = false;
    bool is_solid = true;
    bool is_light = false;  ///< Or a lamp.
    bool operator==(const Placement&) const = default;
};

Placement placement_of(const Scene& scene, const Element& element) {
    const Membership& membership = *membership_of(element);
    Placement placement{.parent = membership.group, .has_role = membership.role != MemberRole::part};
    if (const auto* body = std::get_if<Body>(&element)) {
        placement.is_object = true;
        placement.is_plane = std::holds_alternative<Plane>(body->object.shape);
        placement.is_solid = is_solid(body->object.shape);
        placement.is_light = resolved(scene, body->material).value_or(body->material).lamp > 0;
    } else if (const auto* group = std::get_if<Group>(&element)) {
        placement.drawn = group->name;
        placement.scale = group->pose.scale;
    } else if (const auto* copy = std::get_if<Copy>(&element)) {
        placement.drawn = copy->source;
        placement.scale = copy->pose.scale;
    } else {
        placement.is_light = true;
    }
    return placement;
}

/// Checks a change from one placement, or none, to another.
class PlacementCheck {
  public:
    using Problem = std::optional<std::string>;

    PlacementCheck(const Scene& scene, const std::optional<Placement>& before, const Placement& after)
        : scene_(scene), nesting_(scene), before_(before), after_(after) {}

    Problem chain_problem() {
        if (!after_.drawn) return std::nullopt;
        if (nesting_.draws(*after_.drawn, after_.parent))
            return fmt::format("the group \"{}\" would be inside itself", *after_.drawn);
        return nesting_.above(after_.parent).chains.problem({.scale = after_.scale}, nesting_.below(*after_.drawn));
    }

    Problem cutter_problem(const Element& element) {
        if (after_.is_solid && !after_.drawn) return std::nullopt;
        const std::optional<Id> cutter = after_.has_role ? std::nullopt : nesting_.above(after_.parent).cutter;
        if (!after_.has_role && !cutter) return std::nullopt;
        if (!after_.drawn) return cutter_message(scene_, std::get<Body>(element).object.shape, cutter);
        const bool had_role = before_ && before_->has_role && before_->drawn == after_.drawn;
        if (had_role || nesting_.count_in(*after_.drawn, Counted::not_solid) == 0) return std::nullopt;
        return fmt::format("\"{}\" cannot cut or clip, since it holds other shapes than {}", *after_.drawn,
                           solid_shapes_text);
    }

    Problem growth_problem() {
        const double times = nesting_.above(after_.parent).count;
        const double times_before = before_ ? nesting_.above(before_->parent).count : 0;
        if (before_ && before_->drawn && before_->drawn == after_.drawn && times <= times_before) return std::nullopt;
        for (const Counted kind : limited_counts) {
            const double growth = count(after_, times, kind) - (before_ ? count(*before_, times_before, kind) : 0);
            if (growth <= 0) continue;
            const double now =
                kind == Counted::lights ? static_cast<double>(light_count(scene_)) : nesting_.count_copied(kind);
            if (Problem problem = count_problem(kind, now + growth)) return problem;
        }
        return std::nullopt;
    }

  private:
    /// What a line whose group is drawn `times` adds to the count that has the limit.
    double count(const Placement& placement, double times, Counted kind) {
        const bool is_one =
            (kind == Counted::objects && placement.is_object) || (kind == Counted::planes && placement.is_plane) ||
            (kind == Counted::groups && placement.drawn) || (kind == Counted::lights && placement.is_light);
        const double own = is_one ? (kind == Counted::lights ? times : times - 1) : 0;
        return own + (placement.drawn ? times * nesting_.count_in(*placement.drawn, kind) : 0);
    }

    const Scene& scene_;
    Nesting nesting_;
    const std::optional<Placement>& before_;
    const Placement& after_;
};

/// A group keeps its name for as long as another line uses it.
std::optional<std::string> group_name_problem(const Scene& scene, Id id, const std::optional<Element>& element) {
    const Group* after = element ? &std::get<Group>(*element) : nullptr;
    if (has_element(scene, id) && (after == nullptr || after->name != drawn_group(scene, id))) {
        const Hierarchy::Node& node = scene.hierarchy.node(drawn_group(scene, id));
        const bool joins_itself = after != nullptr && after->membership.group == node.name;
        if (!node.members.empty() || !node.copies.empty() || joins_itself)
            return fmt::format("there would be no group \"{}\" for the lines that name it", node.name);
    }
    return after != nullptr ? rename_problem(scene, id, after->name) : std::nullopt;
}

std::optional<std::string> unknown_group_problem(const Scene& scene, const std::string& name) {
    if (name.empty() || find_group(scene, name)) return std::nullopt;
    return fmt::format("there is no group \"{}\"", name);
}

}  // namespace

std::optional<std::string> group_edit_problem(const Scene& scene, Id id, const std::optional<Element>& element) {
    if (auto problem = id.kind == Id::Kind::group ? group_name_problem(scene, id, element) : std::nullopt)
        return problem;
    if (!element || membership_of(*element) == nullptr) return std::nullopt;
    const Placement after = placement_of(scene, *element);
    const std::optional<Element> old = get_element(scene, id);
    const std::optional<Placement> before = old ? std::optional(placement_of(scene, *old)) : std::nullopt;
    if (before == after) return std::nullopt;
    if (auto problem = unknown_group_problem(scene, after.parent)) return problem;
    if (auto problem = id.kind == Id::Kind::copy ? unknown_group_problem(scene, *after.drawn) : std::nullopt)
        return problem;
    if (after.has_role && after.parent.empty()) return role_outside_group_message;
    PlacementCheck check(scene, before, after);
    if (auto problem = check.chain_problem()) return problem;
    if (auto problem = check.cutter_problem(*element)) return problem;
    return check.growth_problem();
}

std::optional<std::string> rename_problem(const Scene& scene, Id group, const std::string& name) {
    if (auto problem = range_problem(describe(Group{}).fields.front(), name)) return "the group's name " + *problem;
    if (find_group(scene, name).value_or(group) != group) return fmt::format("there is already a group \"{}\"", name);
    const bool is_keyed = scene.key_slots.contains(name) ||
                          (has_element(scene, group) && scene.key_slots.contains(drawn_group(scene, group)));
    if (is_keyed && !find_group(scene, name) && !elements_named(scene, name).empty())
        return fmt::format("keys could not tell the group from the other element named \"{}\"", name);
    return std::nullopt;
}

std::vector<std::pair<Id, Element>> rename_changes(const Scene& scene, Id group, const std::string& name) {
    const Hierarchy::Node& node = scene.hierarchy.node(drawn_group(scene, group));
    std::vector<std::pair<Id, Element>> changes;
    const auto changed = [&](Id id) -> Element& {
        return changes.emplace_back(id, get_element(scene, id).value()).second;
    };
    std::get<Group>(changed(group)).name = name;
    for (const Id id : node.members) membership_of(changed(id))->group = name;
    for (const Id id : node.copies) std::get<Copy>(changed(id)).source = name;
    for (const Id id : keys_of(scene, node.name)) std::get<Keyframe>(changed(id)).target = name;
    return changes;
}

}  // namespace minirt
