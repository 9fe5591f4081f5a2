#pragma once

// `closest_hit` finds what each ray of a stream hits first, and shortens its `t_max` to the distance.

#include <span>

#include "render/kernel/accel/traversal_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// The part of the world to search.
struct SearchScope {
    std::span<const Primitive> planes;
    bool includes_tree = true;
    Coherence coherence;
};

void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, const SearchScope& scope);

/// The same for one object alone, such as a lamp.
void closest_hit(TraversalContext& context, RayStream& rays, Hits& hits, Primitive only, PacketMask packets);

KERNEL_NAMESPACE_END
