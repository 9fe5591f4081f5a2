#include "app/window/files/loading.hpp"

#include <map>

#include "minirt/app/window.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/format/message.hpp"

namespace minirt {
namespace {

/// Makes each asset that has not changed share the contents that are in memory already, so that the versions in the
/// history do not each hold their own. False if any is new or has changed.
template <class Contents>
bool share_unchanged(std::vector<Asset<Contents>>& assets, const std::vector<Asset<Contents>>& known) {
    std::map<std::string_view, std::shared_ptr<const Contents>> by_name;
    for (const Asset<Contents>& asset : known) by_name[asset.file] = asset.contents;
    bool all_shared = true;
    for (Asset<Contents>& asset : assets) {
        const auto found = by_name.find(asset.file);
        const bool is_same = found != by_name.end() && *found->second == *asset.contents;
        if (is_same) asset.contents = found->second;
        all_shared = all_shared && is_same;
    }
    return all_shared;
}

SharedScene load_and_prepare(const std::filesystem::path& file, const LoadOptions& options,
                             const std::vector<Texture>& textures, const std::vector<Model>& models) {
    Loaded loaded = load_scene(file, options);
    const bool same_textures = share_unchanged(loaded.scene.textures, textures);
    const bool same_models = share_unchanged(loaded.scene.models, models);
    SharedScene scene = std::make_shared<Prepared>(prepare(std::move(loaded), options.strictness, file));
    scene->has_new_assets = !same_textures || !same_models;
    return scene;
}

}  // namespace

Prepared prepare(Loaded loaded, Strictness strictness, const std::filesystem::path& file) {
    auto renderer = loaded.ok() ? std::make_shared<Renderer>(loaded.scene) : nullptr;
    const std::size_t fingerprint = std::hash<std::string_view>()(loaded.document.original());
    std::filesystem::path path = is_model_file(file) && loaded.stamp ? file : loaded.document.path();
    return {std::move(loaded), std::move(path), fingerprint, std::move(renderer), strictness};
}

Version take_version(Prepared& prepared) {
    return {Editor(std::move(prepared.loaded.scene)), std::move(prepared.loaded.document), prepared.fingerprint};
}

void load_in_background(Workspace& workspace, const std::filesystem::path& file, LoadOptions options,
                        std::function<void(const SharedScene&)> then) {
    const Scene& shown = workspace.editor.scene();
    options.progress = begin_loading(workspace, file);
    workspace.loader.cancel();
    workspace.loader.post([&workspace, file, options, then = std::move(then), textures = shown.textures,
                           models = shown.models](const std::stop_token& stop) mutable -> Worker::Sequel {
        options.stop = stop;
        try {
            return [&workspace, file, then, scene = load_and_prepare(file, options, textures, models)] {
                print_message(to_text(scene->loaded.report));
                scene->loaded.ok() ? then(scene) : show_failure(workspace, file, scene->loaded);
            };
        } catch (const std::bad_alloc&) {
            return [&workspace, file] { complain(workspace, "There is not enough memory for " + file.string()); };
        }
    });
}

std::string recovery_hint(const std::filesystem::path& scene) {
    const std::vector<std::shared_ptr<RecoveryCopy>> copies = RecoveryCopy::find(scene);
    return copies.empty() ? "" : "Your unsaved edits to this scene are in " + copies.front()->file().string() + '\n';
}

void show_failure(Workspace& workspace, const std::filesystem::path& file, const Loaded& loaded) {
    show_problems(workspace, loaded.report);
    workspace.failed = {file, FileWatch(file, loaded.stamp), recovery_hint(file)};
}

}  // namespace minirt
