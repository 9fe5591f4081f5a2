#pragma once

#include "render/kernel/accel/packet_frusta.hpp"
#include "render/kernel/accel/work_list.hpp"

KERNEL_NAMESPACE_BEGIN

/// Writes the slots of a node's chosen children, the farthest along an axis first, and returns how many.
KERNEL int list_far_to_near(BlockRows node, NodeRef ref, DepthAxis axis, Int chosen, std::uint32_t* slots) {
    int count = 0;
    for (int i = 0; i < bvh_width; i += lanes) {
        const Int child =
            (node.from_lane(i).words(node_row::order) >> node_row::order_shift(axis.depth, axis.sign < 0)) & 15U;
        const Compressor compress(((chosen >> child) & 1U) == 1U);
        store(slots + count, compress(child + ref));
        count += compress.count();
    }
    return count;
}

/// The children of a node that the frustum around a whole stream overlaps.
KERNEL Bits overlapping_children(BlockRows node, const FrustumTest& outer, const FrustumBoxReader& reader) {
    return test_each<bvh_width>([&](int i) { return outer.overlaps(reader.children(node.from_lane(i))); });
}

/// Children of the nearest few nodes, each with the packets that might hit it. The nearest is last.
class ChildBatch {
  public:
    static constexpr int nodes_at_once = 12;
    static constexpr int capacity = nodes_at_once * bvh_width;

    /// Takes the nodes off `pending`, and keeps the children that the outer frustum overlaps.
    KERNEL ChildBatch(NodeReader nodes, const PacketFrusta& frusta, WorkList& pending) : nodes_(nodes) {
        const int end = pending.size;
        const int first = pending.size = std::max(end - nodes_at_once, 0);
        const NodeRef* refs = pending.refs.data();
        const PacketMask* packets = pending.rays.data();
        const FrustumTest outer = frusta.outer_test();
        const DepthAxis axis = frusta.axis;
        const FrustumBoxReader reader(axis);
        int count = 0;
        for (int n = first; n < end; ++n) {
            const BlockRows node = nodes.block(refs[n]);
            for (int i = 0; i < bvh_width; i += lanes) store(&packets_[count + i], Int(packets[n]));
            count += list_far_to_near(node, refs[n], axis, overlapping_children(node, outer, reader), &slots_[count]);
        }
        count_ = count;
    }

    /// Takes slots from a list, from `first` on, as many as there is room for. It keeps those that have `bit`.
    KERNEL ChildBatch(NodeReader nodes, const WorkList& slots, Bits bit, int first, PacketMask packets)
        : nodes_(nodes) {
        int count = 0;
        for (int i = first, end = std::min(slots.size, first + capacity); i < end; i += lanes) {
            const Compressor compress((load(&slots.rays[i]) & bit) == bit && first_lanes(end - i));
            store(&slots_[count], compress(load(&slots.refs[i])));
            store(&packets_[count], Int(packets));
            count += compress.count();
        }
        count_ = count;
    }

    /// Tests each child against each packet. Leaves go on the list, and the nodes that some packet overlaps stay here.
    KERNEL_NOINLINE void cull(const PacketFrusta& frusta, WorkList& leaf_list) {
        Appender leaves(leaf_list, count_);
        const NodeReader nodes = nodes_;
        const PacketTest test = frusta.packet_test();
        const FrustumBoxReader reader(frusta.axis);
        const int count = count_;
        std::array<NodeRef, capacity + lanes> refs;
        std::array<PacketMask, capacity + lanes> overlapping;
        for (int n = 0; n < count; ++n) {
            const BlockRows slot = nodes.at(slots_[n]);
            refs[n] = slot.word(node_row::child);
            overlapping[n] = test.overlaps(reader.child(slot));
        }
        int kept = 0;
        for (int n = 0; n < count; n += lanes) {
            const Int ref = load(&refs[n]);
            const Int packets = load(&packets_[n]) & load(&overlapping[n]);
            const Mask wanted = first_lanes(count - n) && signed_less(0U, packets);
            leaves.add(wanted && are_leaves(ref), ref, packets);
            const Compressor compress(wanted && !are_leaves(ref));
            store(&slots_[kept], compress(load(&slots_[n])));
            store(&packets_[kept], compress(packets));
            kept += compress.count();
        }
        count_ = kept;
    }

    /// Calls `use(slot, packets)` for each child, the nearest last.
    template <class Use>
    KERNEL void for_each(const Use& use) const {
        for (int n = 0, count = count_; n < count; ++n) use(slots_[n], packets_[n]);
    }

    int size() const { return count_; }

  private:
    NodeReader nodes_;
    std::array<std::uint32_t, capacity + lanes> slots_;
    std::array<PacketMask, capacity + lanes> packets_;
    int count_;
};

KERNEL_NAMESPACE_END
