#pragma once

// Chooses each packet's way through an aggregate.

#include "render/kernel/accel/frustum_traversal.hpp"

KERNEL_NAMESPACE_BEGIN

/// For an aggregate so small that culling each primitive for each packet beats any walk.
template <class Query>
KERNEL_NOINLINE void intersect_few(const Traversal<Query>& traversal, PacketMask packets) {
    TraversalLevel& level = traversal.level;
    const vec3& offset = traversal.space.bvh_offset;
    PacketCones cones;
    fit_cones(traversal.query.rays, packets, cones);
    const auto packets_near = [&](const Vec3& centre, Float radius) KERNEL_LAMBDA {
        const Float margin = culling_epsilon * (std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) +
                                                max_component(abs(centre)));
        return packets & test_each<packets_per_stream>(
                             [&](int i) { return may_intersect_sphere(centre - offset, radius + margin, cones[i]); });
    };
    Appender(level.nodes, 1).add_if(true, traversal.aggregate().bvh.root(), packets);
    while (level.nodes.size > 0) {
        const BlockRows node =
            NodeReader(traversal.aggregate().bvh.nodes()).block(level.nodes.refs[--level.nodes.size]);
        for (const int slot : EachBit{used_slots(node)}) {
            const Primitive child{node.from_lane(slot).word(node_row::child)};
            if (!is_leaf(child.ref) || !child.is_spheres()) {
                const Boxes box = child_box(node.from_lane(slot));
                const PacketMask near = packets_near((box.low + box.high) * 0.5F, 0.5F * length(box.high - box.low));
                Appender(is_leaf(child.ref) ? level.leaves : level.nodes, 1).add_if(near != 0, child.ref, near);
                continue;
            }
            Appender spheres(level.shapes, bvh_width);
            for (std::uint32_t n = 0; n < child.count(); ++n) {
                const BlockRows sphere = SphereReader(traversal.aggregate().sphere_blocks).at(child.index() + n);
                const PacketMask near =
                    packets_near(sphere.vec3_value(sphere_row::centre), sphere.value(sphere_row::radius));
                spheres.add_if(near != 0, child.member(n).ref, near);
            }
        }
    }
    intersect_leaves(traversal, nullptr);
}

/// Takes some packets through the tree. `keep(frusta, packets)` may take packets out of frustum traversal, for a caller
/// that has a better plan for them.
template <class Query, class Keep>
KERNEL void traverse(const Traversal<Query>& traversal, PacketMask packets, Coherence coherence, const Keep& keep) {
    constexpr std::size_t few_primitives = 24;
    const Bvh& bvh = traversal.aggregate().bvh;
    const vec3& offset = traversal.space.bvh_offset;
    if (bvh.empty() || packets == 0) return;
    StreamTraversal<Query> stream(traversal);
    PacketMask divergent = packets;
    const bool is_small = traversal.aggregate().primitive_count <= few_primitives && traversal.context.cost == nullptr;
    // Rays that bounce have nothing in common, unless their surface is smooth.
    const bool has_bounced = !Query::is_occlusion && traversal.query.rays.apex.kind == Apex::Kind::none;
    if (coherence.may_be_coherent && (!has_bounced || (!is_small && is_coherent(traversal.query.rays, packets)))) {
        const PacketBounds bounds = coherence.camera != nullptr
                                        ? bound_packets(coherence.camera->grid)
                                        : bound_packets(traversal.query.rays, packets, bvh.bounds(), offset);
        divergent &= bounds.divergent;
        if ((packets & bounds.bounded) != 0) {
            PacketFrusta frusta(bounds, offset);
            const PacketMask coherent = keep(frusta, packets & bounds.bounded);
            if (coherent != 0) FrustumTraversal<Query>(traversal, frusta, stream, coherence.camera).run(coherent);
        }
    }
    if (divergent != 0) {
        if (is_small) {
            intersect_few(traversal, divergent);
        } else {
            stream.add(divergent, Boxes::of(bvh.bounds()), bvh.root());
        }
    }
    stream.run();
}

template <class Query>
KERNEL_NOINLINE void traverse(const Traversal<Query>& traversal, PacketMask packets, Coherence coherence) {
    traverse(traversal, packets, coherence,
             [](const PacketFrusta& /*frusta*/, PacketMask coherent) { return coherent; });
}

KERNEL_NAMESPACE_END
