#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>

#include "minirt/format/diagnostics.hpp"
#include "minirt/format/document.hpp"
#include "minirt/format/file_stamp.hpp"
#include "minirt/format/progress.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

enum class Strictness : std::uint8_t {
    normal,
    strict,   ///< Warnings are errors.
    lenient,  ///< A line's error is a warning.
};

struct LoadOptions {
    Strictness strictness = Strictness::normal;
    std::stop_token stop;                         ///< A load that is cut short fails.
    std::optional<std::filesystem::path> folder;  ///< Where textures and meshes are, if not beside the file.
    ProgressCallback progress;
};

/// Bad input never throws or prints: it gives a report with errors, and an empty scene and document.
struct Loaded {
    Scene scene;
    Document document;
    Report report;
    std::optional<FileStamp> stamp;  ///< Taken before reading, so that no later change can pass for this version.

    bool ok() const { return report.errors == 0; }
};

/// Reads a scene file with its textures and meshes, on the caller's TBB arena. "-" is standard input.
/// A model's file gives a scene that shows it in a studio, whose document has no path and the model's folder.
Loaded load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Reads text that has no file; `name` stands for it in messages.
Loaded parse_scene(std::string_view text, const std::string& name = "scene", const LoadOptions& options = {});

}  // namespace minirt
