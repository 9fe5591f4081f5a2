#include "app/window/actions/asset_dialog.hpp"

#include <stdexcept>

#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

/// The renderer prepares an asset in a few times as long as reading it takes.
constexpr Seconds quick_read{0.01};

struct AssetRequest {
    bool is_model;
    std::filesystem::path folder;
    std::function<void(std::uint32_t)> use;
};

struct AssetResult {
    Scene assets;  ///< The scene's textures and models, with the new one.
    std::uint32_t index = 0;
    std::string error;
    bool is_large = false;
};

AssetResult read_asset(const AssetRequest& request, Scene assets, const std::filesystem::path& file) {
    const Time start = now();
    AssetResult result{std::move(assets)};
    try {
        const std::string name = proximate(absolute(file), absolute(request.folder / "."));
        result.index = request.is_model ? load_model(result.assets, request.folder, name)
                                        : load_texture(result.assets, request.folder, name);
    } catch (const std::runtime_error& error) {
        result.error = error.what();
    }
    result.is_large = now() - start > quick_read;
    return result;
}

void accept_asset(Workspace& workspace, const AssetRequest& request, const AssetResult& result) {
    if (!workspace.dialog) return;
    if (!result.error.empty()) {
        workspace.dialog->text.clear();
        workspace.dialog->error = result.error;
        workspace.dialog->is_new = true;
        return;
    }
    workspace.dialog.reset();
    workspace.editor.assets().textures = result.assets.textures;
    workspace.editor.assets().models = result.assets.models;
    if (result.is_large) workspace.needs_new_renderer = true;
    request.use(result.index);
}

void start_reading(Workspace& workspace, const AssetRequest& request, const std::filesystem::path& file);

/// The result expires when the dialog is closed or replaced.
std::weak_ptr<const AssetRequest> open_asset_dialog(Workspace& workspace, const AssetRequest& request,
                                                    const std::string& typed) {
    const auto owned = std::make_shared<const AssetRequest>(request);
    const std::vector<std::string> images{".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".xpm", ".hdr", ".exr"};
    workspace.dialog =
        Dialog{.title = request.is_model ? "Choose a mesh" : "Choose an image",
               .text = typed.empty() ? "" : "Loading " + typed + "…",
               .safe = {"Use", [&workspace, owned](const auto& file) { start_reading(workspace, *owned, file); }},
               .name = typed,
               .folder = request.folder,
               .extensions = request.is_model ? std::vector<std::string>{".obj"} : images};
    return owned;
}

void start_reading(Workspace& workspace, const AssetRequest& request, const std::filesystem::path& file) {
    const auto waiting = open_asset_dialog(workspace, request, file.lexically_proximate(request.folder));
    Scene assets;
    assets.textures = workspace.editor.scene().textures;
    assets.models = workspace.editor.scene().models;
    workspace.asset_loader.post([&workspace, request, assets, file, waiting](const std::stop_token&) {
        return Worker::Sequel([&workspace, request, waiting, result = read_asset(request, assets, file)] {
            if (!waiting.expired()) accept_asset(workspace, request, result);
        });
    });
}

}  // namespace

void ask_for_asset(Workspace& workspace, Field::Type type, const std::function<void(std::uint32_t)>& use) {
    open_asset_dialog(workspace, {type == Field::Type::model, workspace.file.document.folder(), use}, "");
}

}  // namespace minirt
