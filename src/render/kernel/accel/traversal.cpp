// The ways into traversal. It is compiled apart from the integrators, which all share it.

#include "render/kernel/accel/instance_batch.hpp"
#include "render/kernel/accel/occluded.hpp"

KERNEL_NAMESPACE_BEGIN

[[gnu::flatten]] void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, const SearchScope& scope) {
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

[[gnu::flatten]] void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, Primitive only,
                                  PacketMask packets) {
    const Traversal<ClosestHitQuery> traversal{context, context.top, context.root, {rays, hits}};
    for_each_vector(packets, [&](int i) { hits.primitive.set(i, 0U); });
    if (only.is_instance()) return intersect_instance(traversal, only, RayMask::of(packets), {});
    Appender(context.top.leaves, 1).add_if(true, only.ref, packets);
    intersect_leaves(traversal, nullptr);
}

[[gnu::flatten]] PacketMask occluded(TraversalContext& context, RayStream& rays, Vec3Column& throughput,
                                     PacketMask packets, const ShadowScope& scope) {
    // A packet whose half perimeter is more than this many typical primitives makes a poor frustum.
    constexpr float scattered_ratio = 6;
    const Traversal<OcclusionQuery> traversal{
        context, context.top, context.root, {rays, throughput, scope.ignored, scope.glass}};
    for (const Primitive plane : scope.planes) intersect_unbounded(traversal, plane);
    if (!scope.includes_tree) return 0;
    const float primitive_size = context.render->world.primitive_size;
    PacketMask deferred = 0;
    traverse(traversal, packets, scope.coherence, [&](const PacketFrusta& frusta, PacketMask coherent) {
        if (!scope.may_defer || primitive_size == 0) return coherent;
        deferred = coherent & frusta.start_wider_than(scattered_ratio * primitive_size);
        // The few that would be left are not worth a walk of their own.
        if (2 * std::popcount(deferred) > std::popcount(coherent)) deferred = coherent;
        return coherent & ~deferred;
    });
    return deferred;
}

KERNEL_NAMESPACE_END
