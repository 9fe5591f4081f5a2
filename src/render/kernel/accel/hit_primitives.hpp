#pragma once

// Which of the things that are drawn a hit is on. An object may be drawn many times.

#include "render/kernel/accel/traversal_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// Which primitive of which space some rays hit, as `EmitterData` names them.
struct HitPrimitives {
    Int space = 0U;
    Int primitive = 0U;

    HitPrimitives() = default;
    KERNEL HitPrimitives(const TraversalContext& traversal, const Hits& hits, int i) : primitive(hits.primitive[i]) {
        if (traversal.hit_spaces.empty()) return;
        for_each_distinct(hits.primitive[i], has_tag(hits.primitive[i], Primitive::instance_tag),
                          [&](NodeRef ref, Mask same) KERNEL_LAMBDA {
                              space = select(same, Int(traversal.hit_spaces[Primitive{ref}.index()].id), space);
                              primitive = select(same, hits.inner_primitive[i], primitive);
                          });
    }
};

/// The outermost copy that draws what one ray has hit.
KERNEL std::uint32_t copy_at(const TraversalContext& traversal, const Hits& hits, int ray) {
    if (!traversal.render->world.has_copies()) return no_copy;
    const Primitive primitive{hits.primitive.values[ray]};
    if (!primitive.is_instance()) return traversal.root.aggregate->attributes_of(primitive).copy;
    const Space& space = traversal.hit_spaces[primitive.index()];
    return space.copy_of(space.aggregate->attributes_of({hits.inner_primitive.values[ray]}));
}

KERNEL_NAMESPACE_END
