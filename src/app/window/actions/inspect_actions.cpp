#include "app/window/actions/inspect_actions.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/window/actions/compare_actions.hpp"
#include "minirt/app/element_names.hpp"

namespace minirt {
namespace {

constexpr std::size_t most_tree_boxes = 4096;

/// Over a compared picture, the pixel is that picture's.
std::optional<ViewedPixel> pixel_under(const Workspace& workspace, const dvec2& pointer) {
    const Framebuffer* compared = shown_comparison(workspace);
    const glm::ivec2 size = compared != nullptr ? glm::ivec2(compared->width, compared->height) : workspace.size;
    const dvec2 from_middle =
        (floor(pointer) + 0.5 - dvec2(workspace.size) / 2.0) * (double(size.x) / workspace.size.x);
    const dvec2 pixel = floor(from_middle + dvec2(size) / 2.0);
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size.x || pixel.y >= size.y) return std::nullopt;
    return ViewedPixel{workspace.view, {size.x, size.y}, pixel};
}

bool refresh(const Workspace& workspace, std::optional<InspectedPixel>& inspected, bool with_paths) {
    if (!inspected || std::exchange(inspected->probed_with, workspace.renderer_revision) == workspace.renderer_revision)
        return false;
    const auto& [view, size, pixel] = inspected->place;
    View traced = view;
    if (view.mode == DisplayMode::path) traced.depth = default_depth(DisplayMode::trace);
    inspected->probe = workspace.renderer->probe(traced, size, pixel);
    inspected->report = to_text(inspected->probe, element_namer(workspace.editor.scene(), workspace.file.document));
    if (with_paths && view.mode == DisplayMode::path)
        inspected->paths = workspace.renderer->probe_paths(view, size, pixel);
    return true;
}

}  // namespace

void toggle_inspecting(Workspace& workspace) {
    Inspector& inspector = workspace.inspector;
    inspector.follows_pointer = !inspector.follows_pointer;
    say(workspace,
        inspector.follows_pointer ? "Point at a pixel. A click pins its rays, to fly around" : "Stopped inspecting");
}

void toggle_frustum(Workspace& workspace) {
    Inspector& inspector = workspace.inspector;
    inspector.shows_frustum = !inspector.shows_frustum;
    say(workspace, inspector.shows_frustum ? "Fly back to see the camera's frustum" : "The frustum is hidden");
}

void step_tree_level(Workspace& workspace, int step) {
    Inspector& inspector = workspace.inspector;
    const int level = inspector.tree_level.value_or(-1) + step;
    inspector.tree_boxes = level < 0 ? std::vector<TreeBox>() : workspace.renderer->tree_boxes(level, most_tree_boxes);
    inspector.boxes_from = workspace.renderer_revision;
    const std::size_t count = inspector.tree_boxes.size();
    inspector.tree_level = count > 0 ? std::optional(level) : std::nullopt;
    if (count == 0) return say(workspace, "The tree is hidden");
    say(workspace, fmt::format("Level {} of the tree: {}{} box{}", level, count == most_tree_boxes ? "the first " : "",
                               count, count == 1 ? "" : "es"));
}

void pin_pixel(Workspace& workspace, const dvec2& pointer) {
    const std::optional<ViewedPixel> place = pixel_under(workspace, pointer);
    if (!place) return;
    workspace.inspector.pinned = InspectedPixel{*place};
    workspace.inspector.follows_pointer = false;
    say(workspace, "Pinned. Fly aside to see its rays, which follow your edits. Esc removes them");
}

bool close_inspector(Workspace& workspace) {
    Inspector& inspector = workspace.inspector;
    if (std::exchange(inspector.follows_pointer, false)) return true;
    const bool shows_lines = inspector.pinned || inspector.shows_frustum || inspector.tree_level;
    inspector = {};
    return shows_lines;
}

bool update_inspector(Workspace& workspace, const dvec2& pointer) {
    Inspector& inspector = workspace.inspector;
    const std::optional<ViewedPixel> place = inspector.follows_pointer ? pixel_under(workspace, pointer) : std::nullopt;
    if (!place) inspector.hovered.reset();
    if (place && (!inspector.hovered || inspector.hovered->place != *place)) inspector.hovered = InspectedPixel{*place};
    bool has_changed = refresh(workspace, inspector.hovered, false);
    has_changed |= refresh(workspace, inspector.pinned, true);
    if (!inspector.tree_level ||
        std::exchange(inspector.boxes_from, workspace.renderer_revision) == workspace.renderer_revision)
        return has_changed;
    inspector.tree_boxes = workspace.renderer->tree_boxes(*inspector.tree_level, most_tree_boxes);
    return true;
}

}  // namespace minirt
