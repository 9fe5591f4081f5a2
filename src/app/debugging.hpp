#pragma once

#include "app/options.hpp"

// The commands for someone whose own ray tracer draws a scene wrongly. Each returns the exit status.

namespace minirt {

/// Prints what the renderer works out for one pixel.
int run_probe(const Loaded& loaded, const Options& options, glm::ivec2 pixel);

/// Prints how the picture in `options.picture.compared` differs from minirt's, and why.
int run_compare(const Loaded& loaded, const Options& options);

}  // namespace minirt
