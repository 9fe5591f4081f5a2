#include "app/window/renderer_updates.hpp"

namespace minirt {
namespace {

bool is_used_by_photo(const Workspace& workspace) {
    return workspace.photos.worker.busy() && workspace.photos.renderer.lock() == workspace.renderer;
}

/// Takes one step in copying the scene, and after the last starts building from the copy. Edits that are made during
/// the build stay pending, and are applied to the new renderer.
void advance_rebuild(Workspace& workspace) {
    Editor& editor = workspace.editor;
    workspace.needs_new_renderer = !workspace.scene_copy.advance(editor.scene());
    if (workspace.needs_new_renderer) return;
    auto scene = std::make_shared<const Scene>(workspace.scene_copy.finish(editor.assets(), editor.take_changed()));
    workspace.builder.post(
        [&workspace, scene = std::move(scene), old = workspace.renderer](const std::stop_token&) mutable {
            return Worker::Sequel([&workspace, old, built = std::make_shared<Renderer>(*std::exchange(scene, {}))] {
                if (workspace.renderer == old) workspace.renderer = built;  // Otherwise another scene has been opened.
                ++workspace.renderer_revision;
            });
        });
}

}  // namespace

Time update_renderer(Workspace& workspace, Viewport& viewport) {
    if (is_renderer_current(workspace) || workspace.builder.busy()) return never;
    if (workspace.needs_new_renderer || is_used_by_photo(workspace)) {
        advance_rebuild(workspace);
        return now();
    }
    viewport.invalidate();
    if (viewport.is_drawing()) return never;
    const Time start = now();
    workspace.renderer->update(workspace.editor.scene(), workspace.editor.take_changed());
    if (workspace.timeline.playback) viewport.note_update(now() - start);
    ++workspace.renderer_revision;
    return never;
}

bool is_renderer_current(const Workspace& workspace) {
    return !workspace.editor.has_changed() && !workspace.needs_new_renderer && !workspace.builder.busy();
}

}  // namespace minirt
