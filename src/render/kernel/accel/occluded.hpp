#pragma once

// `occluded` makes inactive each shadow ray that something opaque blocks, and tints the light of those that cross
// glass.

#include "render/kernel/accel/closest_hit.hpp"
#include "render/kernel/accel/swept_box.hpp"

KERNEL_NAMESPACE_BEGIN

struct ShadowScope {
    std::span<const Primitive> planes;
    bool includes_tree = true;
    UnshadowingObjects ignored;

    /// Whether the caller can regroup packets whose points lie far apart, as at the edge of a nearer object.
    bool may_defer = false;
    Coherence coherence;
    GlassShadow glass = GlassShadow::tinted;
};

/// Returns the packets that it deferred. Those have been tested against the planes, but not against the tree.
PacketMask occluded(TraversalContext& context, RayStream& rays, Vec3Column& throughput, PacketMask packets,
                    const ShadowScope& scope);

/// Whether anything in the tree might come between a light and some point of a box. If not, no ray need be traced.
KERNEL bool may_be_occluded(const TraversalContext& context, const LightData& light, const vec3& low,
                            const vec3& high) {
    const Bvh& bvh = context.root.aggregate->bvh;
    const vec3 centre = (low + high) * 0.5F;
    vec3 half_size = (high - low) * 0.5F;
    if (light.is_sun && light.radius > 0) {
        if (bvh.empty()) return false;
        // Its rays spread by its radius for each unit that they travel.
        const float reach = bvh.bounds().max_distance_from(centre + context.root.bvh_offset) + glm::length(half_size);
        half_size += light.radius * reach;
    } else {
        half_size = glm::max(half_size, light.radius);
    }
    half_size *= 1 + culling_epsilon;
    const SweptBox box{centre, half_size, light.is_sun ? light.position : light.position - centre,
                       light.is_sun ? infinity : 1};
    return SweptBoxSearch(context.render->world, context.root, box).finds_leaf(bvh.root());
}

KERNEL_NAMESPACE_END
