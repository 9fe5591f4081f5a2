#pragma once

#include "render/kernel/trace/ray_queue.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

/// A shadow ray stops short by this share, so that a surface through the light does not block it.
inline float stop_short(const Frame& frame) { return std::clamp(frame.marches() ? frame.eye.pixel : 0, 2e-5F, 2e-3F); }

inline Search<AnyHit> search_for_shadows(const Frame& frame, const FrameLight& light, Batch& shadows) {
    return {
        frame, {shadows.rays, shadows.carried, frame.world, light.object}, light.is_sun ? Hub() : Hub::at(light.place)};
}

/// From a wall on the horizon, float32 cannot make out what stands near the light. There is nothing to meet before
/// the tree, so such rays start just outside it, measured back from the light.
MINIRT_INLINE void start_near_tree(const Frame& frame, const FrameLight& light, Bundle& rays) {
    if (light.is_sun || light.soft) return;
    const float extent = frame.tree_reach + glm::length(light.place);
    Float longest = 0;
    for (int i = 0; i < rays.size; i += lanes) longest = max(longest, rays.limit[i]);
    if (!any(longest > 100 * extent)) return;
    for (int i = 0; i < rays.size; i += lanes) {
        const Ray ray = rays[i];
        const Mask far = ray.limit > 2 * extent;
        rays.origin.set(i, far, light.place - ray.direction * extent);
        rays.travelled.set(i, far, extent);
        rays.limit.set(i, far, extent * (1 - 2 * stop_short(frame)));
    }
}

/// For shadow rays. They head the way that the first ray of one block does.
MINIRT_INLINE Shafts shafts_towards(const Frame& frame, const FrameLight& light, const Bundle& rays, int block) {
    if (light.is_sun || light.soft) return shafts_around(frame, rays);
    const int first = block * block_size;
    const Bits live = test_sixteen([&](int i) { return rays.limit[first + i] > 0.0F; });
    const Heading heading = Heading::of(rays.direction.one(first + *EachBit{live}));
    return {outline_towards(rays, heading, light.place), frame.eye_in_tree};
}

MINIRT_KERNEL_END
