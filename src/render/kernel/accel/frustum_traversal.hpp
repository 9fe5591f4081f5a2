#pragma once

#include "render/kernel/accel/packed_packets.hpp"
#include "render/kernel/accel/stream_traversal.hpp"

KERNEL_NAMESPACE_BEGIN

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
          camera_(camera),
          culling_(frusta) {}

    KERNEL_NOINLINE void run(PacketMask packets) {
        may_be_wide_ =
            bvh_.node_count() > 1 &&
            (packets & frusta_.ever_wider_than(narrow_packet_ratio * bvh_.primitive_size(), bvh_.bounds())) != 0;
        frusta_.enclose(packets);
        const WorkList* entry_slots =
            camera_ != nullptr && camera_->entries != nullptr ? camera_->entries->slots() : nullptr;
        if (entry_slots != nullptr) {
            for (int first = 0; first < entry_slots->size; first += ChildBatch::capacity)
                visit({nodes_, *entry_slots, camera_->stream_bit, first, packets});
        } else {
            Appender(level_.nodes, 1).add_if(true, bvh_.root(), packets);
        }
        while (level_.nodes.size > 0) {
            if (level_.leaves.size >= leaves_before_tightening || stream_.waiting() >= rays_before_tightening) {
                test_leaves();
                stream_.run();
                tighten(packets);
            }
            visit({nodes_, frusta_, level_.nodes});
        }
        test_leaves();
    }

  private:
    /// Packets whose half perimeter is under this many typical primitives skip the width test at each node.
    static constexpr float narrow_packet_ratio = 5;

    /// Once so much work waits, it is done, so that its hits can cull the rest.
    static constexpr int leaves_before_tightening = 16;
    static constexpr int rays_before_tightening = 64;

    KERNEL void visit(ChildBatch&& children) {
        const int old_leaves = level_.leaves.size;
        const int old_nodes = level_.nodes.size;
        children.cull(frusta_, may_be_wide_, level_.leaves, level_.nodes, level_.wide_slots);
        for (int n = 0; n < level_.wide_slots.size; ++n) {
            const BlockRows slot = nodes_.at(level_.wide_slots.refs[n]);
            stream_.add(level_.wide_slots.masks[n], child_box(slot), slot.word(node_row::child));
        }
        level_.wide_slots.size = 0;
        if (traversal_.aggregate().primitive_count <= cached_primitives) return;
        for (int n = old_nodes; n < level_.nodes.size; ++n) nodes_.prefetch_block(level_.nodes.refs[n]);
        for (int n = old_leaves; n < level_.leaves.size; ++n) prefetch_leaf({level_.leaves.refs[n]});
    }

    KERNEL void prefetch_leaf(Primitive leaf) const {
        const Aggregate& aggregate = traversal_.aggregate();
        if (leaf.is_triangles()) return TriangleReader(aggregate.triangles).prefetch_block(leaf.index());
        if (leaf.is_spheres()) return SphereReader(aggregate.sphere_blocks).prefetch_block(leaf.index());
        if (!leaf.is_instance()) prefetch(&aggregate.shapes[leaf.index()], sizeof(ShapeRecord));
    }

    KERNEL void test_leaves() {
        if (level_.leaves.size == 0) return;
        if (!std::exchange(has_cones_, true)) frusta_.fit_cones(culling_.cones);
        intersect_leaves(traversal_, &culling_, camera_);
    }

    /// Makes use of the hits so far.
    KERNEL void tighten(PacketMask& packets) {
        if (!Query::is_occlusion) return frusta_.shorten(traversal_.query.rays, packets);
        packets = frusta_.narrow(traversal_.query.rays, packets);
        has_cones_ = false;
        if (packets == 0) level_.nodes.size = 0;
        for (int n = 0; n < level_.nodes.size; ++n) level_.nodes.masks[n] &= packets;
    }

    const Traversal<Query>& traversal_;
    TraversalLevel& level_;
    const Bvh& bvh_;
    NodeReader nodes_;
    PacketFrusta& frusta_;
    StreamTraversal<Query>& stream_;
    const CameraHint* camera_;
    PacketCulling culling_;
    bool has_cones_ = false;
    bool may_be_wide_ = false;
};

KERNEL_NAMESPACE_END
