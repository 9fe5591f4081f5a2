#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "minirt/format/load.hpp"
#include "minirt/render/view_options.hpp"

namespace minirt {

struct WindowOptions {
    ViewOptions view;
    std::size_t camera = 0;      ///< Which of the first scene's cameras to start from, counting from 0.
    std::optional<double> time;  ///< The moment of the keys to show, in seconds.
    double fps = 30;
    std::optional<Resolution> size;              ///< Without one: the scene's own, capped to the screen, else 1280x720.
    Strictness strictness = Strictness::normal;  ///< For reloads, and for the scenes that are opened later.
    bool stats = false;                          ///< Whether to print a line of JSON about the frames at the end.
    std::filesystem::path compared;              ///< Another program's picture of the scene. Empty for none.
    bool shows_errors = false;  ///< Whether a first scene that has errors opens a window on them, or ends the program.
};

/// The scene to start with.
struct SceneSource {
    std::filesystem::path file;  ///< Empty if it is built in.

    /// Reads it and prints its problems, on another thread. What it throws, `run_window` throws.
    std::function<Loaded(const LoadOptions&)> read;
};

/// Shows a scene until the user quits, and the progress of one that is slow to load. Returns the exit status.
/// Throws `std::runtime_error` when there is no display.
int run_window(const SceneSource& source, const WindowOptions& options);

/// For a scene that does not open, and so cannot offer its recovery copy: a line that says where that is, if it has
/// one.
std::string recovery_hint(const std::filesystem::path& scene);

}  // namespace minirt
