#pragma once

#include "render/kernel/accel/packed_rays.hpp"
#include "render/kernel/accel/shape_leaves.hpp"

KERNEL_NAMESPACE_BEGIN

/// Traversal for rays that do not travel together. Each ray goes its own way, nearest child first, and tests all of a
/// node's children, or all of a leaf's primitives, in one vector.
///
/// The rays take turns, one step each. So a step never waits for the one before, or for its cache miss, and no branch
/// depends on what a ray hit. A round sorts the rays by what they visit next, and then runs one loop for each kind.
template <class Query>
class StreamTraversal {
  public:
    KERNEL explicit StreamTraversal(const Traversal<Query>& traversal)
        : traversal_(traversal), queues_(traversal.level.queues) {}

    /// Takes over those rays of some packets that hit a node's box.
    KERNEL void add(PacketMask packets, const Boxes& box, NodeRef node) {
        const RayStream& rays = traversal_.query.rays;
        if ((packets & ~prepared_) != 0) queues_.prepare(rays, packets & ~prepared_, traversal_.space.bvh_offset);
        prepared_ |= packets;
        waiting_ += queues_.push(rays, packets, box, node);
    }

    /// How many pairs of a ray and a node have been added.
    int waiting() const { return waiting_; }

    /// Takes every ray to its end.
    KERNEL void run() {
        if (waiting_ > 0) run_rounds();
        waiting_ = 0;
    }

  private:
    /// The rays of one round, by what they visit. Shapes and instances are tested a vector of rays at a time, so their
    /// rays are parked until no others are left.
    struct Round {
        RayList nodes;
        RayList spheres;
        RayList triangles;
        RayList parked;
    };

    KERNEL_NOINLINE void run_rounds() {
        const FloatColumn& t_max = traversal_.query.rays.t_max;
        const bool prefetches = traversal_.aggregate().primitive_count > cached_primitives;
        RayList turn;
        Round round;
        queues_.list_waiting(turn);
        while (turn.size > 0) {
            if constexpr (Query::is_occlusion) queues_.pop_last(turn, t_max);
            if constexpr (!Query::is_occlusion) queues_.pop_nearest(turn, t_max);
            if (traversal_.context.cost != nullptr) [[unlikely]]
                count_visits(turn, *traversal_.context.cost);
            sort_by_kind(turn, round);
            if (prefetches) {
                const TriangleReader triangles(traversal_.aggregate().triangles);
                for (int n = 0; n < round.triangles.size; ++n)
                    triangles.prefetch_block(Primitive{round.triangles.refs.values[n]}.index());
            }
            if (round.nodes.size > 0)
                queues_.template visit_nodes<!Query::is_occlusion>(
                    round.nodes, NodeReader(traversal_.aggregate().bvh.nodes()), t_max);
            if (round.spheres.size > 0) intersect_packed<SphereKind>(traversal_, round.spheres);
            if (round.triangles.size > 0) intersect_packed<TriangleKind<false>>(traversal_, round.triangles);
            if (turn.size == 0 && round.parked.size > 0) intersect_parked(round.parked, turn);
        }
    }

    KERNEL_NOINLINE static void count_visits(const RayList& turn, FloatColumn& cost) {
        for (int n = 0; n < turn.size; ++n) {
            if (const NodeRef ref = turn.refs.values[n]; ref != RayQueues::finished && ref != empty_node)
                ++cost.values[turn.rays.values[n]];
        }
    }

    /// Leaves in `turn` the rays that are neither finished nor parked.
    KERNEL void sort_by_kind(RayList& turn, Round& round) const {
        const Aggregate& aggregate = traversal_.aggregate();
        const bool has_spheres = aggregate.sphere_blocks.slot_count() > 0;
        const bool has_triangles = aggregate.triangles.slot_count() > 0;
        round.nodes.size = round.spheres.size = round.triangles.size = 0;
        int kept = 0;
        for (int n = 0, count = turn.size; n < count; n += lanes) {
            const Int rays = turn.rays[n];
            const Int refs = select(first_lanes(count - n), turn.refs[n], Int(RayQueues::finished));
            const Mask parks = is_kind(refs, RefKind::shape);
            round.nodes.add(is_kind(refs, RefKind::node), rays, refs);
            if (has_spheres) round.spheres.add(is_kind(refs, RefKind::spheres), rays, refs);
            if (has_triangles) round.triangles.add(is_kind(refs, RefKind::triangles), rays, refs);
            if (aggregate.mesh == nullptr) round.parked.add(parks, rays, refs);
            const Compressor compress(!(parks || is_kind(refs, RefKind::none)));
            turn.rays.set(kept, compress(rays));
            kept += compress.count();
        }
        turn.size = kept;
    }

    /// Tests the parked rays, and gives them the next turn.
    KERNEL_NOINLINE void intersect_parked(RayList& parked, RayList& turn) const {
        for (int n = 0; n < parked.size; n += lanes) turn.rays.set(n, parked.rays[n]);
        turn.size = parked.size;
        if (traversal_.aggregate().instances.size() > 1) intersect_instance_batches(traversal_, parked);
        if (parked.size == 0) return;
        IntColumn leaves;
        for (int i = 0; i < stream_size; i += lanes) leaves.set(i, 0U);
        RayMask is_parked;
        for (int n = 0; n < parked.size; ++n) {
            leaves.values[parked.rays.values[n]] = parked.refs.values[n];
            is_parked.add(parked.rays.values[n], 1);
        }
        {
            Appender list(traversal_.level.shapes, parked.size);
            for_each_vector(is_parked.occupied_packets(), [&](int i) {
                for_each_distinct(leaves[i], is_parked[i], [&](NodeRef leaf, Mask same) {
                    list.add_if(true, leaf, VectorLanes{i, bits_of(same)}.word());
                });
            });
        }
        intersect_shape_list(traversal_, traversal_.level.shapes, false, nullptr);
        parked.size = 0;
    }

    const Traversal<Query>& traversal_;
    RayQueues& queues_;
    PacketMask prepared_ = 0;
    int waiting_ = 0;
};

KERNEL_NAMESPACE_END
