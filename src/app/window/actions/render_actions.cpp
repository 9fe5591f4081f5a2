#include "app/window/actions/render_actions.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/window/actions/view_actions.hpp"
#include "app/window/renderer_updates.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/render/post.hpp"

namespace minirt {
namespace {

RenderSettings line_of(const Workspace& workspace) {
    return workspace.editor.scene().render.value_or(RenderSettings{});
}

/// It is kept while the user flies and edits, so that the picture does not flicker and a brighter light looks
/// brighter. Until the renderer has caught up with the scene, the one before has to do.
double automatic_exposure(Workspace& workspace, const View& view) {
    const Scene& scene = workspace.editor.scene();
    AutomaticExposure& exposure = workspace.automatic_exposure;
    const AutomaticExposure::Lighting lighting{view.lights, view.sky, scene.sky.value_or(Sky{}).texture, view.depth};
    if (exposure.chosen_for != lighting) exposure.chosen_for.reset();
    if (!exposure.chosen_for && is_renderer_current(workspace))
        exposure = {choose_exposure(*workspace.renderer, scene, view), lighting};
    return exposure.stops;
}

void show_mode(Workspace& workspace, DisplayMode mode) {
    // Back in the scene's own mode, the view follows the scene again.
    workspace.view_options.mode = mode == line_of(workspace).mode ? std::nullopt : std::optional(mode);
    update_view_settings(workspace);
    say(workspace, fmt::format("Display: {}", name_of(mode)));
}

}  // namespace

void update_view_settings(Workspace& workspace) {
    View view = resolve_view(workspace.view_options, workspace.editor.scene().render);
    view.camera = workspace.view.camera;
    view.sky = workspace.view.sky;
    if (view.mode == DisplayMode::path && !view.exposure) view.exposure = automatic_exposure(workspace, view);
    workspace.view = view;
}

RenderSettings settings_in_force(const Workspace& workspace) {
    const View& view = workspace.view;
    return {view.mode, view.samples, view.depth, std::round(100 * view.exposure.value_or(0)) / 100 + 0.0};
}

bool set_render_field(Workspace& workspace, const Field& field, const Value& value) {
    const bool sets_mode = field.name == "mode";
    const DisplayMode mode = std::get<RenderSettings>(with_value(settings_in_force(workspace), field, value)).mode;
    RenderSettings line = line_of(workspace);
    // A line's samples and depth are either for path tracing or for the other modes.
    if ((mode == DisplayMode::path) != (line.mode == DisplayMode::path))
        line = {.mode = mode, .exposure = line.exposure};
    if (!edit(workspace, render_line, with_value(line, field, value))) return false;

    ViewOptions& options = workspace.view_options;
    if (sets_mode || options.mode == line.mode) options.mode.reset();
    if (field.name == "samples") options.samples.reset();
    if (field.name == "depth") options.depth.reset();
    if (field.name == "exposure") options.exposure.reset();
    update_view_settings(workspace);
    return true;
}

void toggle_path_mode(Workspace& workspace) {
    show_mode(workspace, workspace.view.mode == DisplayMode::path ? DisplayMode::trace : DisplayMode::path);
}

void toggle_denoising(Workspace& workspace) {
    workspace.view_options.denoises = !workspace.view.denoises;
    update_view_settings(workspace);
    say(workspace, workspace.view.denoises ? "Path tracing is denoised" : "Path tracing is not denoised");
}

void toggle_gpu(Workspace& workspace) {
    Device& device = workspace.view_options.device;
    device.is_gpu = !device.is_gpu;
    workspace.view.device = device;
    try {
        say(workspace, "Drawing with " + (device.is_gpu ? list_gpus()[gpu_index_of(device)].name : "the CPU"));
    } catch (const GpuError& error) {
        leave_gpu(workspace, error);
    }
}

void leave_gpu(Workspace& workspace, const GpuError& error) {
    workspace.view_options.device.is_gpu = workspace.view.device.is_gpu = false;
    complain(workspace, fmt::format("{}. Going on with the CPU", error.what()));
}

void next_display_mode(Workspace& workspace) {
    const DisplayMode mode = workspace.view.mode;
    if (mode >= DisplayMode::steps) return show_mode(workspace, DisplayMode::trace);
    show_mode(workspace, std::max(next_of(mode, display_mode_names.size()), DisplayMode::flat));
}

void next_debug_view(Workspace& workspace) {
    show_mode(workspace, next_of(std::max(workspace.view.mode, DisplayMode::steps), display_mode_names.size()));
}

}  // namespace minirt
