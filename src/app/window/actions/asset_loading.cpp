#include "app/window/actions/asset_loading.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/window/platform/file_names.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/format/message.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// The renderer prepares an asset in a few times as long as reading it takes.
constexpr Seconds quick_read{0.01};

struct AssetRequest {
    Field::Type type;
    fs::path file;
    UseAsset use;
    std::function<void(std::string)> fail;
};

/// Relative, so that the scene can be moved with its files, unless the two have only the root in common.
std::string name_from(const fs::path& folder, const fs::path& file) {
    const fs::path from = real_path(folder / ".");
    const fs::path to = real_path(file);
    const bool is_near = std::distance(from.begin(), std::ranges::mismatch(from, to).in1) > 1;
    return is_near ? to.lexically_proximate(from) : to;
}

/// The scene may have gained other assets, or been saved in another folder, since this one was asked for.
template <class Contents>
std::uint32_t add_asset(Workspace& workspace, std::vector<Asset<Contents>>& assets, Asset<Contents> asset,
                        const fs::path& file) {
    auto found = std::ranges::find(assets, asset.contents, &Asset<Contents>::contents);
    if (found == assets.end()) {
        asset.file = name_from(workspace.file.document.folder(), file);
        found = std::ranges::find(assets, asset.file, &Asset<Contents>::file);
        // A model that `mesh` lines use has been read again, with its materials.
        if (found != assets.end()) workspace.needs_new_renderer = true;
        if (found == assets.end()) found = assets.emplace(found);
        *found = std::move(asset);
    }
    return static_cast<std::uint32_t>(found - assets.begin());
}

std::uint32_t add_asset(Workspace& workspace, const Texture& texture, const fs::path& file) {
    return add_asset(workspace, workspace.editor.assets().textures, texture, file);
}

std::uint32_t add_asset(Workspace& workspace, const Model& model, const fs::path& file) {
    Report report{.name = file.filename(), .warnings = model.contents->warnings.size()};
    for (const std::string& warning : model.contents->warnings) {
        if (report.diagnostics.size() < Report::most_shown) report.diagnostics.push_back({Severity::warning, warning});
    }
    print_message(to_text(report));
    if (report.warnings > 0) show_problems(workspace, std::move(report));
    return add_asset(workspace, workspace.editor.assets().models, model, file);
}

/// Runs on the worker. `known` holds the assets that need no reading.
Worker::Sequel read_asset(Workspace& workspace, const AssetRequest& request, Scene& known, const fs::path& folder,
                          const ReadControl& control) {
    const Time start = now();
    const auto deliver = [&](const auto& asset) -> Worker::Sequel {
        return [&workspace, request, asset, is_large = now() - start > quick_read] {
            if (is_large) workspace.needs_new_renderer = true;
            const std::uint32_t index = add_asset(workspace, asset, request.file);
            workspace.drag.reset();
            workspace.editor.end_step();
            request.use(index);
            workspace.editor.end_step();
        };
    };
    try {
        const std::string name = name_from(folder, request.file);
        if (request.type == Field::Type::model) return deliver(known.models[load_model(known, folder, name, control)]);
        return deliver(known.textures[load_texture(known, folder, name)]);
    } catch (const std::bad_alloc&) {
        return [request] { request.fail("there is not enough memory for " + request.file.filename().string()); };
    } catch (const std::exception& error) {
        return [request, why = std::string(error.what())] { request.fail(why); };
    }
}

void start_reading(Workspace& workspace, const AssetRequest& request) {
    // Files that wait their turn share one list, so that the limits count them all.
    std::shared_ptr<Scene> known = workspace.loading.assets.lock();
    if (!known || !workspace.asset_loader.busy()) {
        const Scene& scene = workspace.editor.scene();
        workspace.loading.assets = known = std::make_shared<Scene>();
        known->textures = scene.textures;
        known->models = scene.models;
    }
    workspace.asset_loader.post([&workspace, request, known, folder = workspace.file.document.folder(),
                                 progress = begin_loading(workspace, request.file)](const std::stop_token& stop) {
        return read_asset(workspace, request, *known, folder, {stop, progress});
    });
}

}  // namespace

void load_asset(Workspace& workspace, Field::Type type, const fs::path& file, const UseAsset& use) {
    const auto fail = [&workspace](std::string why) {
        print_message("Error: " + why + '\n');
        complain(workspace, std::move(why));
    };
    start_reading(workspace, {type, file, use, fail});
}

void ask_for_asset(Workspace& workspace, Field::Type type, const UseAsset& use) {
    const auto read = [&workspace, type, use](const fs::path& file) {
        const auto ask_again = [&workspace, type, use, file](std::string why) {
            if (!accepts_edits(workspace)) return complain(workspace, std::move(why));
            ask_for_asset(workspace, type, use);
            if (!workspace.dialog) return;
            workspace.dialog->name = file.lexically_proximate(workspace.dialog->folder);
            workspace.dialog->error = std::move(why);
        };
        start_reading(workspace, {type, file, use, ask_again});
    };
    const bool is_model = type == Field::Type::model;
    workspace.dialog = Dialog{.title = is_model ? "Choose a model" : "Choose an image",
                              .safe = {"Use", read},
                              .name = "",
                              .folder = workspace.file.document.folder(),
                              .extensions = extensions_of(is_model ? FileKind::model : FileKind::image)};
}

}  // namespace minirt
