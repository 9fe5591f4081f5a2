#pragma once

#include "app/window/workspace.hpp"

// Reading a scene and making it ready to draw, on another thread.

namespace minirt {

/// A scene that is ready to draw, or the reasons why not.
struct Prepared {
    Loaded loaded;
    std::filesystem::path path;   ///< As `OpenFile::path`.
    std::size_t fingerprint = 0;  ///< A hash of its text.
    std::shared_ptr<Renderer> renderer;
    Strictness strictness = Strictness::normal;  ///< What it was read with.
    bool has_new_assets = true;                  ///< Whether it has a texture or mesh that the window's scene lacks.
};

using SharedScene = std::shared_ptr<Prepared>;

/// `file` is what it was read from, if anything.
Prepared prepare(Loaded loaded, Strictness strictness, const std::filesystem::path& file = {});

/// Moves the scene and its text out.
Version take_version(Prepared& prepared);

/// `then` gets a scene that has no errors. One that has leaves the picture as it is, under the error card.
void load_in_background(Workspace& workspace, const std::filesystem::path& file, LoadOptions options,
                        std::function<void(const SharedScene&)> then);

/// Shows the error card for a file that did not load.
void show_failure(Workspace& workspace, const std::filesystem::path& file, const Loaded& loaded);

}  // namespace minirt
