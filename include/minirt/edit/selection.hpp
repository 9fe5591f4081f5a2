#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "minirt/edit/labels.hpp"
#include "minirt/edit/projection.hpp"
#include "minirt/scene/element.hpp"

namespace minirt {

/// Objects, groups and copies: what shows in the picture.
inline bool is_drawn_kind(Id::Kind kind) {
    return kind == Id::Kind::object || kind == Id::Kind::group || kind == Id::Kind::copy;
}

/// The element of this kind after `from`, or before it, going round. The first or last when `from` is of another kind.
std::optional<Id> neighbour_of(const Scene& scene, Id::Kind kind, std::optional<Id> from, bool backwards = false);

/// Of the objects, groups and copies that `selectable_ids` gives, the one whose place is nearest the middle of the
/// picture. A plane only if nothing else is in front of the eye.
std::optional<Id> object_nearest_middle(const Scene& scene, const Projection& projection);

/// Those of `ids`, which are in order, that are not inside another of them.
std::vector<Id> outermost_of(const Scene& scene, std::span<const Id> ids);

/// `active` if it is among `ids`, which are in order and not empty. Otherwise the last of them.
Id active_among(std::span<const Id> ids, std::optional<Id> active);

/// By its own attribute, or by that of a group that it is in.
bool is_locked(const Scene& scene, Id id);
bool is_hidden(const Scene& scene, Id id);

/// The objects, lights, groups and copies that are in no group, and are neither hidden nor locked. They are in order.
std::vector<Id> selectable_ids(const Scene& scene);

/// What a click on `clicked`, an object, a light or a pick's copy, selects: its outermost group. Inside the groups
/// that hold `active` it takes their members instead, and a double click goes one level further down. Nothing that is
/// locked is taken.
std::optional<Id> click_target(const Scene& scene, Id clicked, std::optional<Id> active, bool is_double_click);

/// The object, group or copy after `from` in the same group, or before it, going round. From anything else, the first
/// or last that is in no group. Those that are hidden or locked are passed over.
std::optional<Id> next_sibling(const Scene& scene, std::optional<Id> from, bool backwards);

/// A floor or wall is in view almost everywhere, so it is seldom what the user means.
bool is_plane(const Element& element);

}  // namespace minirt
