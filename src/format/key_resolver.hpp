#pragma once

#include "format/problems.hpp"
#include "format/source.hpp"

namespace minirt {

/// Once every element is in the scene: checks each key against the element that it names, and removes those that
/// cannot be used. Throws `Refusal` if keys would make too many lamps.
void resolve_keys(Scene& scene, Source& source, Problems& problems);

}  // namespace minirt
