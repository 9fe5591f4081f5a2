#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "minirt/format/load.hpp"
#include "minirt/render/view_options.hpp"

namespace minirt {

struct WindowOptions {
    ViewOptions view;
    std::size_t camera = 0;                      ///< Which of the first scene's cameras to start from, counting from 0.
    std::optional<Resolution> size;              ///< Without one: the scene's own, capped to the screen, else 1280x720.
    Strictness strictness = Strictness::normal;  ///< For reloads, and for the scenes that are opened later.
    bool stats = false;                          ///< Whether to print a line of JSON about the frames at the end.
};

/// Shows a scene, or the errors that kept it from loading, until the user quits. Returns the exit status.
/// Throws `std::runtime_error` when there is no display.
int run_window(Loaded loaded, const WindowOptions& options);

/// For a scene that does not open, and so cannot offer its recovery copy: a line that says where that is, if it has
/// one.
std::string recovery_hint(const std::filesystem::path& scene);

}  // namespace minirt
