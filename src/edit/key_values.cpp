#include "edit/key_values.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

using KeysById = std::map<Id, Keyframe>;

KeysById keys_named_at(const Scene& scene, const std::string& name, double time) {
    KeysById keys;
    for (const Id id : keys_of(scene, name)) {
        if (scene.keys[id.index]->time == time) keys.emplace(id, *scene.keys[id.index]);
    }
    return keys;
}

/// The last of these keys' values for one field, which is the one that counts. Null if there is none.
KeyedValue* value_for(KeysById& keys, const Description& description, const KeyableField& keyable) {
    KeyedValue* last = nullptr;
    for (auto& entry : keys) {
        for (KeyedValue& value : entry.second.values) {
            if (find_keyable(description, value.field) == &keyable) last = &value;
        }
    }
    return last;
}

/// The ease for a new key: that of the next one, whose stretch it divides, or else of the last.
Ease ease_at(const Scene& scene, const std::string& name, double time) {
    const auto rank = [&](const Keyframe& key) { return std::pair(key.time < time, std::abs(key.time - time)); };
    const Keyframe* nearest = nullptr;
    for (const Id id : keys_of(scene, name)) {
        const Keyframe& key = *scene.keys[id.index];
        if (nearest == nullptr || rank(key) < rank(*nearest)) nearest = &key;
    }
    return nearest != nullptr ? nearest->ease : Ease::smooth;
}

}  // namespace

bool has_track(const ElementAnimation& animation, const KeyableField& keyable) {
    return std::ranges::any_of(animation.tracks(), [&](const Track& track) { return &track.keyable() == &keyable; });
}

bool is_part_of_turn(const KeyableField& keyable) {
    return keyable.name == "axis" || keyable.name == "spin" || keyable.name == "roll";
}

bool is_derived(const KeyableField& keyable, const Element& element) {
    return describe(element).find(keyable.field.name) == nullptr;
}

void copy_field(const Field& field, const Element& from, Element& to) {
    field.set(to, field.of_material && !is_written(field, from) ? Value() : field.get(from));
}

std::optional<KeyedValue> rounded_value(const KeyableField& keyable, const Element& element, const Element& line) {
    const Value value = keyable.field.get(element);
    if (std::holds_alternative<std::monostate>(value) || value == keyable.field.get(line))
        return keyed_value(keyable, element);
    if (is_derived(keyable, line)) return KeyedValue{keyable.name, std::get<dvec3>(tidied(keyable.field, value))};
    return keyed_value(keyable, with_value(line, keyable.field, value));
}

bool has_key_at(const Scene& scene, const Element& line, double time, const KeyableField& keyable) {
    KeysById keys = keys_named_at(scene, name_of(line), time);
    return value_for(keys, describe(line), keyable) != nullptr;
}

Changes keys_setting(const Scene& scene, const Element& line, double time, const Element& element,
                     const KeyableFields& fields) {
    if (fields.empty()) return {};
    const std::string name = name_of(line);
    KeysById keys = keys_named_at(scene, name, time);
    for (const KeyableField* keyable : fields) {
        const std::optional<KeyedValue> value = rounded_value(*keyable, element, line);
        if (!value) continue;
        if (keys.empty()) keys[next_id(scene, Id::Kind::key)] = {time, name, {}, ease_at(scene, name, time)};
        if (KeyedValue* old = value_for(keys, describe(line), *keyable)) {
            *old = {old->field, value->value};
        } else {
            keys.rbegin()->second.values.push_back(*value);
        }
    }
    Changes changes;
    for (auto& [id, key] : keys) changes.push_back({id, std::move(key)});
    return changes;
}

}  // namespace minirt
