#include "edit/regrouped_keys.hpp"

#include <algorithm>
#include <cmath>

#include "edit/key_values.hpp"
#include "minirt/edit/change_of_frame.hpp"

namespace minirt {
namespace {

/// An element at one time, in its old group's coordinates and in the new one's.
struct BeforeAndAfter {
    Element before;
    Element after;
};

double spin_gained(const BeforeAndAfter& element, const Field& spin) {
    return std::get<double>(spin.get(element.after)) - std::get<double>(spin.get(element.before));
}

/// A transform gives a spin within half a turn of 0, but the whole turns between two keys are motion.
void keep_whole_turns(BeforeAndAfter& at_key, const BeforeAndAfter& line) {
    const Field* spin = describe(at_key.before).find("spin");
    if (spin == nullptr) return;
    const double turns = std::round((spin_gained(line, *spin) - spin_gained(at_key, *spin)) / 360);
    if (turns != 0) spin->set(at_key.after, std::get<double>(spin->get(at_key.after)) + 360 * turns);
}

Keyframe transformed_key(Keyframe key, const BeforeAndAfter& at_key, const Transform& transform) {
    const Description& description = describe(at_key.after);
    KeyableFields held;
    for (KeyedValue& value : key.values) {
        const KeyableField& keyable = *held.emplace_back(find_keyable(description, value.field));
        if (value.is_target) {
            value.value = transform(std::get<dvec3>(value.value));
        } else if (const std::optional<KeyedValue> after = keyed_value(keyable, at_key.after)) {
            value.value = after->value;
        }
    }
    // In tilted coordinates, a change of axis may need a spin that it did not need before.
    const bool turns = transform.linear != glm::dmat3(1) &&
                       std::ranges::any_of(held, [](const KeyableField* one) { return is_part_of_turn(*one); });
    for (const KeyableField& keyable : keyable_fields(description)) {
        if (turns && is_part_of_turn(keyable) && std::ranges::count(held, &keyable) == 0)
            key.values.push_back(*keyed_value(keyable, at_key.after));
    }
    return key;
}

}  // namespace

std::optional<Changes> regrouped_with_keys(const Scene& scene, Id id, const ElementAnimation& animation,
                                           const Membership& membership) {
    const Transform transform = frame_of(scene, find_group(scene, membership.group)).inverse() * to_scene(scene, id);
    const auto regrouped = [&](const Element& element) -> std::optional<BeforeAndAfter> {
        std::optional<Element> after = transformed_exactly(element, transform);
        if (!after || &describe(*after) != &describe(element)) return std::nullopt;
        *membership_of(*after) = membership;
        return BeforeAndAfter{element, std::move(*after)};
    };
    const std::optional<BeforeAndAfter> line = regrouped(animation.line());
    if (!line) return std::nullopt;
    Changes changes{{id, line->after}};
    for (const Id key_id : keys_of(scene, name_of(line->before))) {
        const Keyframe& key = *scene.keys[key_id.index];
        std::optional<BeforeAndAfter> at_key = regrouped(animation.at(key.time));
        if (!at_key) return std::nullopt;
        keep_whole_turns(*at_key, *line);
        changes.push_back({key_id, transformed_key(key, *at_key, transform)});
    }
    return changes;
}

}  // namespace minirt
