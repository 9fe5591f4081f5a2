#pragma once

#include "app/options.hpp"

namespace minirt {

/// `-o` and `--save`: draws one picture and writes it.
void run_render(const Loaded& loaded, const Options& options);

/// `--bench`: times the frames and prints a line of JSON, of which `load_ms` is part.
void run_bench(const Scene& scene, const Options& options, double load_ms);

Resolution size_for(const Scene& scene, const Options& options);

/// To the file that the options name, or to standard output.
void write_output(const std::string& bytes, const Options& options);

}  // namespace minirt
