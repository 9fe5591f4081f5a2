#pragma once

#include "app/window/workspace.hpp"
#include "minirt/image/image_file.hpp"

// Writing the view to an image file, fully refined and with no overlays. It renders in the background, and later edits
// do not affect it.

namespace minirt {

struct PhotoSettings {
    Resolution size;
    int samples = 1;
    std::filesystem::path file;  ///< Empty for a new PNG file in the working folder.
};

/// The view as `-o` would draw it for a file of this format.
View view_to_export(Workspace& workspace, int samples, ImageFormat format);

/// Draws and writes a file on another thread, and returns what to tell the user. It reports the share that is done.
using ExportJob = std::function<std::string(const std::function<void(double)>& report, const std::stop_token&)>;

/// Starts the job after those that are pending, with a card that shows its progress and can cancel it.
void export_in_background(Workspace& workspace, ExportKind kind, ExportJob job);

void take_photo(Workspace& workspace, const PhotoSettings& settings);

/// A photo with the picture's own size and samples, and no questions.
void take_screenshot(Workspace& workspace);

/// Stops every photo and film that is not yet written. False if there is none.
bool cancel_photos(Workspace& workspace);

}  // namespace minirt
