#pragma once

#include <optional>
#include <string>

#include "minirt/edit/editor.hpp"

// What an edit to an element that has keys does to its line and to those keys.

namespace minirt {

/// The changes that make a keyed element `wanted` at `time`. A field that has keys gets one at that time, and any other
/// changes on the line. The keys are deleted, renamed and moved between groups with the element. Of these changes only
/// the element's own needs `edit_problem`, once those before it are made.
Changes keyed_edit(const Scene& scene, Id id, const ElementAnimation& animation, double time,
                   const std::optional<Element>& wanted);

/// Why keys could not make the element `wanted`. Else nothing.
std::optional<std::string> keyed_edit_problem(const Scene& scene, Id id, const ElementAnimation& animation,
                                              const Element& wanted);

}  // namespace minirt
