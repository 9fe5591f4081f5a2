#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "minirt/scene/description.hpp"

// What keys can name and set. animation.hpp evaluates them.

namespace minirt {

/// A field that keys can set.
struct KeyableField {
    std::string name;  ///< As a key spells it: `position`, `axis`, `fov`, `first_corner`, `diameter`.
    Field field;
};

/// The numbers, points, directions and colours of a kind of element, in the order in which keys set them. A triangle
/// has a `position` as well. Empty for a kind that has no name.
std::span<const KeyableField> keyable_fields(const Description& description);

/// By the key's name for it or by its own, such as `centre`, in any case. Null if there is none.
const KeyableField* find_keyable(const Description& description, std::string_view name);

/// The field's value in `element`, as a key holds it. Nothing if it is unset.
std::optional<KeyedValue> keyed_value(const KeyableField& keyable, const Element& element);

/// The `name=` of a shape, a light, a camera or a copy, or the name of a group or a material. Else empty.
std::string name_of(const Element& element);

/// The elements that have this name. It takes time in proportion to all that have one.
std::vector<Id> elements_named(const Scene& scene, const std::string& name);

/// The same for all the names that keys use, in one pass.
std::unordered_map<std::string, std::vector<Id>> key_targets(const Scene& scene);

/// How many elements have each name.
std::unordered_map<std::string, int> name_counts(const Scene& scene);

/// The keys that use this name, in the order of their lines.
std::vector<Id> keys_of(const Scene& scene, const std::string& name);

/// Leaves a still scene.
void remove_keys(Scene& scene);

/// Why a key cannot give an element of this kind this value, as a whole message. Else nothing.
std::optional<std::string> keyed_value_problem(const Description& description, const KeyedValue& value);

/// The same for all of a key's values together.
std::optional<std::string> key_problem(const Keyframe& key, const Element& target);

/// The part of `edit_problem` that concerns keys: each must name exactly one element, and suit it.
std::optional<std::string> keys_problem(const Scene& scene, Id id, const std::optional<Element>& element);

}  // namespace minirt
