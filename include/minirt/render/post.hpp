#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "minirt/render/renderer.hpp"

// What turns the path tracer's passes into a picture. It all runs on every thread of the caller's TBB arena, and no
// result depends on how many those are.

namespace minirt {

/// The exposure in stops that suits what a camera sees. Of the rest of `view`, only the depth, the sky and the light
/// mode count. It takes a few milliseconds.
double choose_exposure(const Renderer& renderer, const View& view);

/// The same for the scene's first camera, in place of the view's.
double choose_exposure(const Renderer& renderer, const Scene& scene, const View& view);

enum class Denoiser : std::uint8_t {
    none,
    fast,  ///< Quick enough for every frame of a window.
    best,  ///< Open Image Denoise, which takes seconds, or the fast filter where that is missing.
};

/// The denoiser for a view's final picture.
inline Denoiser final_denoiser(const View& view) { return view.denoises ? Denoiser::best : Denoiser::none; }

/// Whether `Denoiser::best` is Open Image Denoise.
bool has_open_image_denoise();

/// Denoises passes that hold `samples` samples, and puts in a shadow catcher's shadows. It sets the size, colour and
/// alpha of `picture`, and nothing else. Returns false, with those unspecified, when `stop` cut it short.
bool finish_passes(const RenderPasses& passes, int samples, Denoiser denoiser, FloatImage& picture,
                   const std::stop_token& stop = {});

/// Exposes, tone maps and dithers the `picture` that was finished from `passes`. `target` takes its size and alpha.
/// Of the passes it reads only `bright_emission` and `bright_coverage`.
void tone_map(const FloatImage& picture, const RenderPasses& passes, double exposure, Framebuffer& target);

/// The fast filter for a moving camera. It blends each frame with those before it, so that noise does not boil.
class TemporalDenoiser {
  public:
    TemporalDenoiser();
    TemporalDenoiser(TemporalDenoiser&&) noexcept;
    TemporalDenoiser& operator=(TemporalDenoiser&&) noexcept;
    ~TemporalDenoiser();

    /// As `finish_passes`, for the next frame. Its size may differ from the last one's.
    void finish(const RenderPasses& passes, int samples, const Camera& camera, FloatImage& picture);

    /// Forgets the earlier frames. Call it when anything but the camera has changed.
    void reset();

  private:
    struct History;
    std::unique_ptr<History> history_;
};

}  // namespace minirt
