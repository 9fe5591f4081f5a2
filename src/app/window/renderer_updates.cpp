#include "app/window/renderer_updates.hpp"

namespace minirt {
namespace {

/// An update of more elements than this may take longer than a few frames.
constexpr std::size_t max_in_place_changes = 1000;

bool is_used_by_screenshot(const Workspace& workspace) {
    return workspace.screenshots.worker.busy() && workspace.screenshots.renderer.lock() == workspace.renderer;
}

/// Edits that are made meanwhile stay pending, and are applied to the new renderer.
void rebuild_renderer(Workspace& workspace) {
    workspace.needs_new_renderer = false;
    workspace.builder.post([&workspace, scene = std::make_shared<const Scene>(workspace.editor.scene()),
                            old = workspace.renderer](const std::stop_token&) mutable -> Worker::Sequel {
        return [&workspace, old, built = std::make_shared<Renderer>(*std::exchange(scene, {}))] {
            if (workspace.renderer == old) workspace.renderer = built;  // Otherwise another scene has been opened.
        };
    });
}

}  // namespace

void update_renderer(Workspace& workspace, Viewport& viewport) {
    Editor& editor = workspace.editor;
    if (is_renderer_current(workspace) || workspace.builder.busy()) return;
    const bool must_rebuild = workspace.needs_new_renderer || is_used_by_screenshot(workspace);
    if (!must_rebuild) {
        viewport.invalidate();
        if (viewport.is_drawing()) return;
    }
    const std::vector<Id> changed = editor.take_changed();
    if (must_rebuild || changed.size() > max_in_place_changes) return rebuild_renderer(workspace);
    workspace.renderer->update(editor.scene(), changed);
}

bool is_renderer_current(const Workspace& workspace) {
    return !workspace.editor.has_changed() && !workspace.needs_new_renderer && !workspace.builder.busy();
}

}  // namespace minirt
