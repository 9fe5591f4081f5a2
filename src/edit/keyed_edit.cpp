#include "edit/keyed_edit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "edit/key_values.hpp"
#include "edit/regrouped_keys.hpp"
#include "minirt/edit/change_of_frame.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// With what it inherits from a named material as that is now.
Element with_material_resolved(const Scene& scene, Element element) {
    if (auto* body = std::get_if<Body>(&element))
        body->material = resolved(scene, body->material).value_or(body->material);
    if (auto* named = std::get_if<NamedMaterial>(&element))
        named->material = resolved(scene, *named).value_or(named->material);
    return element;
}

/// Whether two fields say one thing between them: an axis and its spin, or a triangle's corners and its position.
bool are_linked(const KeyableField& a, const KeyableField& b) {
    return &a == &b || (is_part_of_turn(a) && is_part_of_turn(b)) ||
           (a.field.type == Field::Type::point && b.field.type == Field::Type::point);
}

/// An edit to one keyed element, of the same kind before and after.
struct EditInTime {
    const ElementAnimation& animation;
    double time;
    Element shown;
    Element wanted;

    std::span<const KeyableField> keyables() const { return keyable_fields(describe(shown)); }
    bool changes(const KeyableField& keyable) const { return keyable.field.get(wanted) != keyable.field.get(shown); }

    bool is_animated(const KeyableField& keyable) const {
        return std::ranges::any_of(animation.tracks(),
                                   [&](const Track& track) { return are_linked(track.keyable(), keyable); });
    }

    /// After time 0. Linked fields are keyed together, since the evaluation of one may adjust the others.
    bool needs_key(const KeyableField& keyable) const {
        const auto changes_it = [&](const KeyableField& other) { return are_linked(keyable, other) && changes(other); };
        if (!is_animated(keyable) || std::ranges::none_of(keyables(), changes_it)) return false;
        if (has_track(animation, keyable)) return true;
        return !is_derived(keyable, shown) && keyable.field.get(wanted) != keyable.field.get(animation.line());
    }

    /// At time 0 the line serves, unless a key there overrides it.
    KeyableFields fields_to_key(const Scene& scene) const {
        KeyableFields fields;
        for (const KeyableField& keyable : keyables()) {
            if (time > 0 ? needs_key(keyable) : changes(keyable) && has_key_at(scene, shown, 0, keyable))
                fields.push_back(&keyable);
        }
        return fields;
    }

    /// `wanted`, less what it owes to keys.
    Element line() const {
        Element line = wanted;
        for (const KeyableField& keyable : keyables()) {
            const Field& field = keyable.field;
            const bool is_from_keys = is_written(field, shown) && field.get(shown) != field.get(animation.line());
            const bool stays =
                changes(keyable) ? time > 0 && is_animated(keyable) : is_from_keys || is_animated(keyable);
            if (stays && !is_derived(keyable, line)) copy_field(field, animation.line(), line);
        }
        return line;
    }
};

/// Whether the edit puts the element in another group's coordinates, and not only in the group.
bool is_regrouping(const Scene& scene, Id id, const Element& wanted) {
    const Membership* membership = membership_of(wanted);
    if (membership == nullptr || membership->group == membership_of(scene, id).group) return false;
    Element only_joined = *get_element(scene, id);
    *membership_of(only_joined) = *membership;
    if (only_joined != wanted) return true;
    // It may lie where the two agree, as on the axis of a turn, while its keys do not. A renaming has a name of no
    // group.
    const auto is_known = [&](const std::string& name) { return name.empty() || find_group(scene, name); };
    if (!is_known(membership->group) || !is_known(membership_of(scene, id).group)) return false;
    const Transform change = frame_of(scene, find_group(scene, membership->group)).inverse() * to_scene(scene, id);
    return change != Transform{} && transformed_exactly(only_joined, change) == wanted;
}

/// All of an element's keys, as `changed` leaves them, with a new name.
Changes renamed_keys(const Scene& scene, const std::string& from, const std::string& to, const Changes& changed) {
    std::map<Id, Keyframe> all;
    for (const Id id : keys_of(scene, from)) all[id] = *scene.keys[id.index];
    for (const auto& [id, key] : changed) all[id] = std::get<Keyframe>(*key);
    Changes changes;
    for (auto& [id, key] : all) {
        key.target = to;
        changes.push_back({id, std::move(key)});
    }
    return changes;
}

}  // namespace

Changes keyed_edit(const Scene& scene, Id id, const ElementAnimation& animation, double time,
                   const std::optional<Element>& wanted) {
    if (wanted && is_regrouping(scene, id, *wanted)) {
        if (std::optional<Changes> changes = regrouped_with_keys(scene, id, animation, *membership_of(*wanted)))
            return std::move(*changes);
    }
    const std::string name = name_of(animation.line());
    std::optional<Element> line = wanted;
    Changes keys;
    if (wanted && &describe(*wanted) == &describe(animation.line())) {
        const EditInTime edit{animation, time, with_material_resolved(scene, animation.at(time)),
                              with_material_resolved(scene, *wanted)};
        line = edit.line();
        keys = keys_setting(scene, animation.line(), time, edit.wanted, edit.fields_to_key(scene));
    }
    Changes changes;
    // No key may ever name nothing, so they leave while the name changes.
    if (!wanted || name_of(*wanted) != name) {
        for (const Id key : keys_of(scene, name)) changes.push_back({key, std::nullopt});
        if (wanted) keys = renamed_keys(scene, name, name_of(*wanted), keys);
    }
    changes.push_back({id, std::move(line)});
    changes.insert(changes.end(), keys.begin(), keys.end());
    return changes;
}

std::optional<std::string> keyed_edit_problem(const Scene& scene, Id id, const ElementAnimation& animation,
                                              const Element& wanted) {
    const Description& description = describe(wanted);
    if (is_regrouping(scene, id, wanted) && !regrouped_with_keys(scene, id, animation, *membership_of(wanted)))
        return fmt::format("{} has keys, and would not keep its shape at all of them", name_of(animation.line()));
    Element under_old_name = wanted;
    if (const std::string name = name_of(wanted); name != name_of(animation.line())) {
        if (name.empty()) return fmt::format("this {} has keys, so it needs a name", description.noun);
        if (!elements_named(scene, name).empty())
            return fmt::format("this {} has keys, so it cannot share the name \"{}\"", description.noun, name);
        description.find("name")->set(under_old_name, name_of(animation.line()));
    }
    const Element whole = with_material_resolved(scene, wanted);
    const std::optional<Element> shown = get_element(scene, id);
    for (const KeyableField& keyable : keyable_fields(description)) {
        if (has_track(animation, keyable) && shown && keyed_value(keyable, *shown) && !keyed_value(keyable, whole))
            return fmt::format("the {}'s {} has keys, so it cannot be cleared", description.noun, keyable.name);
    }
    return edit_problem(scene, id, under_old_name);
}

}  // namespace minirt
