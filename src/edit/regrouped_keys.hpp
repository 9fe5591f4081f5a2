#pragma once

#include <optional>

#include "minirt/edit/editor.hpp"

namespace minirt {

/// The changes to a keyed element's line and then its keys that put it in another group, and keep it where it is at
/// each key. The two groups count as they are now. Nothing if it cannot keep its shape there at every key.
std::optional<Changes> regrouped_with_keys(const Scene& scene, Id id, const ElementAnimation& animation,
                                           const Membership& membership);

}  // namespace minirt
