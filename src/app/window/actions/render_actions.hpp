#pragma once

#include "app/window/workspace.hpp"
#include "minirt/scene/description.hpp"

// The view's mode, samples, depth and exposure. They come from the options and the mode keys, or else from the scene's
// `render` line. Only the panel edits that line.

namespace minirt {

inline constexpr Id render_line{Id::Kind::render};

/// Brings those of `workspace.view` up to date, and chooses the automatic exposure when that is due.
void update_view_settings(Workspace& workspace);

/// The settings in force, whether or not the scene's line gives them.
RenderSettings settings_in_force(const Workspace& workspace);

/// Sets one field of the scene's line, which is added if need be, and drops the option that would override it.
/// Complains and returns false if it cannot.
bool set_render_field(Workspace& workspace, const Field& field, const Value& value);

void toggle_path_mode(Workspace& workspace);
void toggle_denoising(Workspace& workspace);

/// Between the CPU and the GPU that the command line named, or else the best.
void toggle_gpu(Workspace& workspace);

/// Says what went wrong, and goes on with the CPU.
void leave_gpu(Workspace& workspace, const GpuError& error);

/// Goes round the modes other than `path`.
void next_display_mode(Workspace& workspace);

/// Goes through the modes from `normal` on, and back to `trace`.
void next_debug_view(Workspace& workspace);

}  // namespace minirt
