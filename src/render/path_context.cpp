#include "render/path_context.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace minirt {
namespace {

float radiance_limit_of(const View& view) {
    // In multiples of white.
    constexpr double least_limit = 8;
    constexpr double most_added_to_a_pixel = 0.125;
    if (!view.denoises) return std::numeric_limits<float>::infinity();
    return float(std::max(least_limit, most_added_to_a_pixel * view.samples));
}

}  // namespace

// The work is isolated, so that a thread that holds the lock takes up no other task, which might want it too.

const EmitterTable& LightSources::emitters(const World& world) {
    const std::scoped_lock lock(mutex_);
    if (emitters_) return *emitters_;
    return *tbb::this_task_arena::isolate([&] { return &emitters_.emplace(world); });
}

const PanoramaDistribution& LightSources::panorama(const World& world, std::uint32_t texture) {
    const std::scoped_lock lock(mutex_);
    if (panorama_image_ != world.image(texture)) {
        tbb::this_task_arena::isolate([&] { panorama_ = PanoramaDistribution(*world.image(texture)); });
        panorama_image_ = world.image(texture);
    }
    return panorama_;
}

PathContext::PathContext(const RenderContext& context, LightSources& sources)
    : render(context),
      sky(context.environment),
      camera_sees_sky(context.world.sky || context.view.sky),
      sky_gives_light(context.view.lights != LightMode::objects),
      emitters_give_light(context.view.lights != LightMode::ambient),
      white(float(std::exp2(-context.view.exposure.value_or(0)))),
      radiance_limit(radiance_limit_of(context.view) * white) {
    const World& world = context.world;
    if (!camera_sees_sky && sky_gives_light)
        sky = {.kind = sky_uniform, .horizon = world.ambient.colour / 255.0F, .brightness = float(world.ambient.ratio)};
    if (emitters_give_light && !sources.emitters(world).emitters.empty()) emitters = &sources.emitters(world);
    if (context.panorama == nullptr || !sky_gives_light || !world.sky || !world.sky->texture) return;
    if (const PanoramaDistribution& found = sources.panorama(world, *world.sky->texture); !found.cdf.empty())
        panorama = &found;
}

}  // namespace minirt
