#include "app/window/workspace.hpp"

#include <cctype>

namespace minirt {

void say(Workspace& workspace, std::string text) {
    const Seconds reading_time(1.5 + 0.04 * static_cast<double>(text.size()));
    workspace.notice = {std::move(text), false, now() + reading_time};
}

void complain(Workspace& workspace, std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    workspace.notice = {std::move(text), true, now() + Seconds(7)};
}

void show_problems(Workspace& workspace, Report report) {
    workspace.problems_until = report.errors > 0 ? never : now() + Seconds(report.warnings > 0 ? 8 : 0);
    workspace.problems = std::move(report);
}

void show_version(Workspace& workspace, Version version, std::shared_ptr<Renderer> renderer, double time) {
    // The timeline opens by itself only when keys first appear, since the user may have hidden it.
    Timeline& timeline = workspace.timeline;
    const bool has_keys = !version.editor.animation().elements().empty();
    timeline.is_shown = timeline.is_shown || (has_keys && !timeline.has_seen_keys);
    timeline.has_seen_keys = has_keys;
    timeline.selected_keys.clear();
    version.editor.set_time(time);
    workspace.editor = std::move(version.editor);
    workspace.file.document = std::move(version.document);
    workspace.file.baseline = version.baseline;
    workspace.file.restored_from = std::move(version.restored_from);
    workspace.scene_copy = {};
    workspace.needs_new_renderer = renderer == nullptr;
    if (renderer) workspace.renderer = std::move(renderer);
    ++workspace.renderer_revision;
    workspace.automatic_exposure.chosen_for.reset();
    workspace.asset_loader.cancel();  // What it is reading was meant for the version that has gone.
    workspace.loading.assets.reset();
    workspace.drag.reset();
    workspace.touched.reset();
    workspace.duplicator = {};
    workspace.autosave.invalidate();
}

bool edit(Workspace& workspace, Id id, const std::optional<Element>& element) {
    return edit(workspace, Changes{{id, element}});
}

bool edit(Workspace& workspace, const Changes& changes) {
    if (const std::optional<std::string> problem = workspace.editor.change(changes)) {
        complain(workspace, *problem);
        return false;
    }
    for (const auto& [id, element] : changes) {
        // Otherwise an edit that goes on would leave a key at every moment.
        if (workspace.editor.animation().find(id) != nullptr) workspace.timeline.playback.reset();
        // A camera is edited while looking through it.
        const Camera* camera = element ? std::get_if<Camera>(&*element) : nullptr;
        if (camera == nullptr || (changes.size() > 1 && id != workspace.editor.selection())) continue;
        workspace.view.camera = workspace.editor.scene().cameras[id.index].value_or(*camera);
        workspace.camera = id;
    }
    return true;
}

ProgressCallback begin_loading(Workspace& workspace, const std::filesystem::path& file) {
    Loading& loading = workspace.loading;
    loading.name = file.has_filename() && file != "-" ? file.filename().string() : "the scene";
    loading.shown_from = now() + Seconds(0.4);
    loading.fraction = 0;
    return [&loading](std::string_view /*model*/, double fraction) { loading.fraction = static_cast<float>(fraction); };
}

bool is_loading(const Workspace& workspace) {
    return !workspace.loading.name.empty() && !workspace.dialog &&
           (workspace.loader.busy() || workspace.asset_loader.busy());
}

void cancel_loading(Workspace& workspace) {
    workspace.loader.cancel();
    workspace.asset_loader.cancel();
    say(workspace, "Stopped loading " + std::exchange(workspace.loading.name, {}));
    if (workspace.phase == Phase::starting) workspace.quit = true;
}

Projection projection_of(const Workspace& workspace) { return {workspace.view.camera, workspace.size}; }

std::optional<Pick> pick_at(const Workspace& workspace, const dvec2& pixel) {
    const Projection projection = projection_of(workspace);
    const std::optional<Pick> pick = workspace.renderer->pick(projection.eye(), projection.ray(pixel));
    return pick && has_element(workspace.editor.scene(), pick->id) ? pick : std::nullopt;
}

bool has_unsaved_edits(const Workspace& workspace) {
    return workspace.editor.has_unsaved() || workspace.file.baseline != workspace.file.fingerprint;
}

bool has_unsaved_work(const Workspace& workspace) {
    return has_unsaved_edits(workspace) || workspace.file.is_only_copy;
}

std::string scene_name(const Workspace& workspace) {
    const std::filesystem::path& path = workspace.file.path;
    return path.empty() ? "untitled" : path.filename().string();
}

}  // namespace minirt
