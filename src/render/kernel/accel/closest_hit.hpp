#pragma once

// `closest_hit` finds what each ray of a stream hits first, and shortens its `t_max` to the distance.

#include <span>

#include "render/kernel/accel/instance.hpp"

KERNEL_NAMESPACE_BEGIN

/// The part of the world to search.
struct SearchScope {
    std::span<const Primitive> planes;
    bool includes_tree = true;
    Coherence coherence;
};

KERNEL_NOINLINE void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, const SearchScope& scope) {
    const Traversal<ClosestHitQuery> traversal{context, context.top, context.root, {rays, hits}};
    context.hit_spaces.clear();
    if (context.render->view.mode == DisplayMode::steps) hits.steps = {};
    if (scope.planes.empty()) {
        for (int i = 0; i < rays.size; i += lanes) hits.primitive.set(i, 0U);
    } else {
        intersect_unbounded<true>(traversal, scope.planes.front());
        for (const Primitive plane : scope.planes.subspan(1)) intersect_unbounded(traversal, plane);
    }
    if (scope.includes_tree) traverse(traversal, rays.packets(), scope.coherence);
}

/// The same for one object alone, such as a lamp.
KERNEL_NOINLINE void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, Primitive only,
                                 PacketMask packets) {
    const Traversal<ClosestHitQuery> traversal{context, context.top, context.root, {rays, hits}};
    for_each_vector(packets, [&](int i) { hits.primitive.set(i, 0U); });
    if (only.is_instance()) return intersect_instance(traversal, only, RayMask::of(packets), {});
    Appender(context.top.leaves, 1).add_if(true, only.ref, packets);
    intersect_leaves(traversal, nullptr);
}

KERNEL_NAMESPACE_END
