#pragma once

#include <memory>
#include <mutex>

#include "render/render_context.hpp"
#include "render/world/emitters.hpp"
#include "render/world/panorama_distribution.hpp"

namespace minirt {

/// What the path tracer needs in order to aim at a world's sources of light. Each part is built when first asked for,
/// so the other modes never pay for it.
class LightSources {
  public:
    /// These two may be called by several threads at once.
    const EmitterTable& emitters(const World& world);
    const PanoramaDistribution& panorama(const World& world, std::uint32_t texture);

    void forget_emitters() { emitters_.reset(); }

  private:
    std::mutex mutex_;
    std::optional<EmitterTable> emitters_;
    std::shared_ptr<const TextureImage> panorama_image_;
    PanoramaDistribution panorama_;
};

/// What a path-traced picture needs beyond its `RenderContext`.
struct PathContext {
    PathContext(const RenderContext& context, LightSources& sources);

    const RenderContext& render;
    const EmitterTable* emitters = nullptr;  ///< This and `panorama` are set if there is something to aim at.
    const PanoramaDistribution* panorama = nullptr;

    EnvironmentData sky;  ///< The scene's or, if it has none, its ambient light.
    bool camera_sees_sky;
    bool sky_gives_light;  ///< Otherwise it is only seen, directly and in mirrors and glass. So too for emitters.
    bool emitters_give_light;

    float white;  ///< The radiance that the exposure turns into 1.

    /// No sample of indirect light is brighter. That removes fireflies, and ever less else as the samples grow.
    float radiance_limit;

    // These only lessen the noise. Tests turn them off, to see that the picture's mean stays the same.
    bool plays_roulette = true;
    bool weighs_techniques = true;  ///< Otherwise a source that is aimed at counts only by the aimed rays.
};

}  // namespace minirt
