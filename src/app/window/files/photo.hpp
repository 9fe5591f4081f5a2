#pragma once

#include "app/window/workspace.hpp"

// Writing the view to an image file, fully refined and with no overlays. It renders in the background, and later edits
// do not affect it.

namespace minirt {

struct PhotoSettings {
    Resolution size;
    int samples = 1;
    std::filesystem::path file;  ///< Empty for a new PNG file in the working folder.
};

void take_photo(Workspace& workspace, const PhotoSettings& settings);

/// A photo with the picture's own size and samples, and no questions.
void take_screenshot(Workspace& workspace);

/// Stops every photo that is not yet written. False if there is none.
bool cancel_photos(Workspace& workspace);

}  // namespace minirt
