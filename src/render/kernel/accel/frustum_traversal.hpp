#pragma once

#include "render/kernel/accel/stream_traversal.hpp"
#include "render/kernel/accel/triangle_leaves.hpp"

KERNEL_NAMESPACE_BEGIN

/// Sorts leaves, each with some packets, into a level's lists of single primitives and of packed triangles. Of a leaf
/// of spheres it keeps the slots that `cull(block)` gives.
template <class Cull>
KERNEL void sort_leaves(const Aggregate& aggregate, TraversalLevel& level, const Cull& cull) {
    const WorkList& leaves = level.leaves;
    Appender shapes(level.shapes, leaves.size * bvh_width);
    Appender triangles(level.triangle_leaves, leaves.size);
    for (int n = 0, count = leaves.size; n < count; n += lanes) {
        const Int refs = select(first_lanes(count - n), load(&leaves.refs[n]), Int(RayQueues::finished));
        const Int packets = load(&leaves.rays[n]);
        const Mask is_one_sphere =
            (refs >> Primitive::index_bits) == Primitive::of(Primitive::spheres_tag, 0).ref >> Primitive::index_bits;
        shapes.add(is_kind(refs, RefKind::shape) || is_one_sphere, refs, packets);
        triangles.add(is_kind(refs, RefKind::triangles), refs, packets);
        for (const int lane : EachBit{bits_of(is_kind(refs, RefKind::spheres) && !is_one_sphere)}) {
            const Primitive leaf{leaves.refs[n + lane]};
            const BlockRows block = SphereReader(aggregate.sphere_blocks).block(leaf.index());
            for (int i = 0; i < bvh_width; i += lanes)
                shapes.add(mask_of(slots_of(leaf) >> i) && cull(block.from_lane(i)),
                           lane_numbers() + primitive_in(leaf, i).ref, leaves.rays[n + lane]);
        }
    }
    level.leaves.size = 0;
}

/// Traversal for rays that travel together. It walks the tree once for a whole stream, near nodes first, and gives each
/// leaf the packets that might hit it. A packet that is too wide for a subtree goes through it by `StreamTraversal`.
template <class Query>
class FrustumTraversal {
  public:
    KERNEL FrustumTraversal(const Traversal<Query>& traversal, PacketFrusta& frusta, StreamTraversal<Query>& stream,
                            const CameraHint* camera)
        : traversal_(traversal),
          level_(traversal.level),
          bvh_(traversal.aggregate().bvh),
          nodes_(bvh_.nodes()),
          frusta_(frusta),
          stream_(stream),
          camera_(camera) {}

    KERNEL_NOINLINE void run(PacketMask packets) {
        may_be_wide_ =
            bvh_.node_count() > 1 &&
            (packets & frusta_.ever_wider_than(narrow_packet_ratio * bvh_.primitive_size(), bvh_.bounds())) != 0;
        frusta_.enclose(packets);
        if (camera_ != nullptr && camera_->entry_slots != nullptr) {
            for (int first = 0; first < camera_->entry_slots->size; first += ChildBatch::capacity)
                visit({nodes_, *camera_->entry_slots, camera_->stream_bit, first, packets});
        } else {
            Appender(level_.nodes, 1).add_if(true, bvh_.root(), packets);
        }
        while (level_.nodes.size > 0) {
            if (level_.leaves.size >= leaves_before_tightening || stream_.waiting() >= rays_before_tightening) {
                intersect_leaves();
                stream_.run();
                tighten(packets);
            }
            visit({nodes_, frusta_, level_.nodes});
        }
        intersect_leaves();
    }

  private:
    /// Packets whose girth is under this many typical primitives are too wide for no node.
    static constexpr float narrow_packet_ratio = 5;

    /// Once so much work waits, it is done, so that its hits can cull the rest.
    static constexpr int leaves_before_tightening = 16;
    static constexpr int rays_before_tightening = 64;

    /// A tree with more nodes does not stay in the cache, so they are fetched ahead.
    static constexpr std::size_t cached_nodes = 1000;

    KERNEL void visit(ChildBatch&& children) {
        const int old_leaves = level_.leaves.size;
        children.cull(frusta_, level_.leaves);
        const bool prefetches = bvh_.node_count() > cached_nodes;
        const NodeReader nodes = nodes_;
        {
            Appender pending(level_.nodes, children.size());
            Appender wide(level_.wide_slots, children.size());
            const FrustumBoxReader reader(frusta_.axis);
            children.for_each([&](std::uint32_t slot, PacketMask packets) KERNEL_LAMBDA {
                const NodeRef child = nodes.at(slot).word(node_row::child);
                if (prefetches) nodes.prefetch_block(child);
                if (may_be_wide_) {
                    const PacketMask too_wide =
                        packets & frusta_.wider_than(reader.child(nodes.at(slot)), widest_packet_ratio);
                    wide.add_if(too_wide != 0, slot, too_wide);
                    packets ^= too_wide;
                }
                pending.add_if(packets != 0, child, packets);
            });
        }
        for (int n = 0; n < level_.wide_slots.size; ++n) {
            const BlockRows slot = nodes.at(level_.wide_slots.refs[n]);
            stream_.add(level_.wide_slots.rays[n], child_box(slot), slot.word(node_row::child));
        }
        level_.wide_slots.size = 0;
        for (int n = old_leaves; n < level_.leaves.size && prefetches; ++n) prefetch_leaf({level_.leaves.refs[n]});
    }

    KERNEL void prefetch_leaf(Primitive leaf) const {
        const Aggregate& aggregate = traversal_.aggregate();
        if (leaf.is_triangles()) return TriangleReader(aggregate.triangles).prefetch_block(leaf.index());
        if (leaf.is_spheres()) return SphereReader(aggregate.sphere_blocks).prefetch_block(leaf.index());
        if (!leaf.is_instance()) prefetch(&aggregate.shapes[leaf.index()], sizeof(ShapeRecord));
    }

    KERNEL_NOINLINE void intersect_leaves() {
        if (level_.leaves.size == 0) return;
        if (!std::exchange(has_cones_, true)) frusta_.fit_cones(cones_);
        const FrustumTest outer = frusta_.outer_test();
        const FrustumBoxReader reader(frusta_.axis);
        sort_leaves(traversal_.aggregate(), level_,
                    [&](BlockRows block) KERNEL_LAMBDA { return outer.overlaps(reader.spheres(block)); });
        intersect_shape_list(traversal_, level_.shapes, true, &cones_, camera_);
        intersect_triangle_list(traversal_, level_.triangle_leaves, &cones_);
    }

    /// Makes use of the hits so far.
    KERNEL void tighten(PacketMask& packets) {
        if (!Query::is_occlusion) return frusta_.shorten(traversal_.query.rays, packets);
        packets = frusta_.narrow(traversal_.query.rays, packets);
        has_cones_ = false;
        if (packets == 0) level_.nodes.size = 0;
        for (int n = 0; n < level_.nodes.size; ++n) level_.nodes.rays[n] &= packets;
    }

    const Traversal<Query>& traversal_;
    TraversalLevel& level_;
    const Bvh& bvh_;
    NodeReader nodes_;
    PacketFrusta& frusta_;
    StreamTraversal<Query>& stream_;
    const CameraHint* camera_;
    PacketCones cones_;
    bool has_cones_ = false;
    bool may_be_wide_ = false;
};

KERNEL_NAMESPACE_END
