#pragma once

#include "app/options.hpp"

namespace minirt {

/// `-o` and `--save`: draws one picture and writes it.
void run_render(const Scene& scene, const Options& options);

/// `--bench`: times the frames and prints a line of JSON, of which `load_ms` is part.
void run_bench(const Scene& scene, const Options& options, double load_ms);

/// Prints what the renderer works out for the pixel that `options.probe` names.
void run_probe(const Loaded& loaded, const Options& options);

}  // namespace minirt
