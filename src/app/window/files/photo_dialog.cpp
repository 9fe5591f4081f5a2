#include "app/window/files/photo_dialog.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "app/window/files/photo.hpp"
#include "app/window/platform/file_names.hpp"
#include "minirt/image/atomic_file.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

/// Throws `std::runtime_error` now, for what would otherwise fail after the wait.
void check_photo_file(const Workspace& workspace, const std::filesystem::path& file) {
    if (const ImageFormat format = output_format_of(file); workspace.view.is_transparent && !holds_alpha(format))
        throw std::runtime_error("A transparent picture needs a .png or .exr file.");
    workspace.file.document.require_not_input(workspace.editor.scene(), file);
    require_writable(file);
}

void open_photo_dialog(Workspace& workspace, const PhotoSettings& offered);

void take_or_ask_to_replace(Workspace& workspace, const PhotoSettings& settings) {
    if (!exists(settings.file)) return take_photo(workspace, settings);
    workspace.dialog =
        Dialog{.title = settings.file.filename().string() + " exists already",
               .text = "The photo would take the place of what it holds now.",
               .safe = {"Choose another name",
                        [&workspace, settings](const auto&) { open_photo_dialog(workspace, settings); }},
               .risky = {{"Replace", [&workspace, settings](const auto&) { take_photo(workspace, settings); }}}};
}

void open_photo_dialog(Workspace& workspace, const PhotoSettings& offered) {
    const auto settings = std::make_shared<PhotoSettings>(offered);
    const auto take = [&workspace, settings, free = photo_name(workspace.file.path)](std::filesystem::path file) {
        if (!file.has_extension()) file += ".png";
        check_photo_file(workspace, file);
        const bool is_as_shown = settings->size == Resolution{workspace.size.x, workspace.size.y};
        workspace.photos.size = is_as_shown ? std::nullopt : std::optional(settings->size);
        // Another photo may be on its way to the name that was offered.
        settings->file = file == free ? "" : file;
        take_or_ask_to_replace(workspace, *settings);
    };
    workspace.dialog = Dialog{.title = "Take a photo",
                              .text = fmt::format("The file can be {}.", output_extensions),
                              .safe = {"Render", take},
                              .numbers = {{"Width", &settings->size.width, max_image_side},
                                          {"Height", &settings->size.height, max_image_side},
                                          {"Samples", &settings->samples, limits::samples}},
                              .name = offered.file.filename(),
                              .folder = offered.file.parent_path(),
                              .extensions = extensions_of(FileKind::photo)};
}

}  // namespace

void ask_for_photo(Workspace& workspace) {
    const Resolution size = workspace.photos.size.value_or(Resolution{workspace.size.x, workspace.size.y});
    open_photo_dialog(workspace, {size, workspace.view.samples, photo_name(workspace.file.path)});
}

}  // namespace minirt
