#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <variant>

#include "minirt/image/image_file.hpp"
#include "minirt/render/renderer.hpp"

// Final pictures, as `-o` and the window's photos make them. A view in path mode that has no exposure gets one that
// suits its own camera.

namespace minirt {

/// Floats where the path tracer draws for a format that holds them, and otherwise bytes.
using Picture = std::variant<Framebuffer, FloatImage>;

/// Is told what fraction of the tracing is done, about every half second or as often as the scene allows, on the
/// caller's thread. Denoising and writing come after 1.
using RenderProgress = std::function<void(double)>;

/// The picture to draw `view` into for a file of this format.
Picture make_picture(const View& view, Resolution size, ImageFormat format);

/// Returns false, with the picture unspecified, when `stop` cut it short.
bool render_picture(const Renderer& renderer, const View& view, Picture& picture, const RenderProgress& progress = {},
                    const std::stop_token& stop = {});

/// Both of those. Nothing when `stop` cut it short.
std::optional<Picture> render_new_picture(const Renderer& renderer, const View& view, Resolution size,
                                          ImageFormat format, const RenderProgress& progress = {},
                                          const std::stop_token& stop = {});

std::string encode_picture(const Picture& picture, ImageFormat format);

/// Draws, encodes and then writes the file atomically, in the format that its name gives. Returns false, with nothing
/// written, when `stop` cut it short. Throws `std::runtime_error` ("cannot write FILE: REASON"): before it draws, for
/// a name that cannot be written or a format that lacks the view's alpha.
bool render_to_file(const Renderer& renderer, const View& view, Resolution size, const std::filesystem::path& file,
                    const RenderProgress& progress = {}, const std::stop_token& stop = {});

/// "3 min 20 s left", at the pace so far. `done` is above 0.
std::string time_left_text(double elapsed_seconds, double done);

}  // namespace minirt
