#pragma once

#include <vector>

#include "minirt/edit/editor.hpp"

// Writing an element's values into its keys.

namespace minirt {

using KeyableFields = std::vector<const KeyableField*>;

bool has_track(const ElementAnimation& animation, const KeyableField& keyable);

/// An axis, or the spin or roll about it.
bool is_part_of_turn(const KeyableField& keyable);

/// True for a triangle's `position`, which is worked out from its corners.
bool is_derived(const KeyableField& keyable, const Element& element);

/// Gives one field the value that it has in `from`, or leaves it unset or inherited if it is so there.
void copy_field(const Field& field, const Element& from, Element& to);

/// The field's value in `element`, rounded unless it is the line's. Nothing if it is unset.
std::optional<KeyedValue> rounded_value(const KeyableField& keyable, const Element& element, const Element& line);

/// Whether a key of `line` sets this field at `time`.
bool has_key_at(const Scene& scene, const Element& line, double time, const KeyableField& keyable);

/// The changes that make the keys of `line` say these fields of `element` at `time`. Each value replaces the one that
/// counts at that time, or joins a key that is there, or else a new one.
Changes keys_setting(const Scene& scene, const Element& line, double time, const Element& element,
                     const KeyableFields& fields);

}  // namespace minirt
