#pragma once

#include "app/options.hpp"

namespace minirt {

/// `-o` and `--save`: draws one picture and writes it.
void run_render(const Loaded& loaded, const Options& options);

/// `--bench`: times the frames and prints a line of JSON, of which `load_ms` is part.
void run_bench(const Scene& scene, const Options& options, double load_ms);

Resolution size_for(const Scene& scene, const Options& options);

/// Its exposure may be left to choose. It warns of an `--exposure` that has no effect.
View view_for(const Scene& scene, const Options& options);

/// Parts of the closing message: "1280x720 at 16 samples", and ", with exposure 1.5" where one was applied.
std::string picture_text(const View& view, Resolution size);
std::string exposure_text(std::optional<double> exposure, const Options& options);

/// To the file that the options name, or to standard output.
void write_output(const std::string& bytes, const Options& options);

}  // namespace minirt
