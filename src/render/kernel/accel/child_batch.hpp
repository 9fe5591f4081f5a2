#pragma once

#include "render/kernel/accel/packet_frusta.hpp"
#include "render/kernel/accel/work_list.hpp"

KERNEL_NAMESPACE_BEGIN

/// A packet whose half perimeter is this many times a node's would cull little inside it.
inline constexpr float widest_packet_ratio = 1.25F;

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
KERNEL Bits overlapping_children(BlockRows node, const Frustum& outer, const FrustumBoxReader& reader) {
    return test_each<bvh_width>([&](int i) { return outer.overlaps(reader.children(node.from_lane(i))); });
}

/// Children of the nearest few nodes, each with the packets that might hit it. The nearest is last.
class ChildBatch {
  public:
    static constexpr int nodes_at_once = 8;
    static constexpr int capacity = nodes_at_once * bvh_width;

    /// Takes the nodes off `pending`, and keeps the children that the outer frustum overlaps.
    KERNEL ChildBatch(NodeReader nodes, const PacketFrusta& frusta, WorkList& pending) : nodes_(nodes) {
        const int end = pending.size;
        const int first = pending.size = std::max(end - nodes_at_once, 0);
        const NodeRef* refs = pending.refs.data();
        const PacketMask* packets = pending.masks.data();
        const Frustum& outer = frusta.outer();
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
            const Compressor compress((load(&slots.masks[i]) & bit) == bit && first_lanes(end - i));
            store(&slots_[count], compress(load(&slots.refs[i])));
            store(&packets_[count], Int(packets));
            count += compress.count();
        }
        count_ = count;
    }

    /// Tests each child against each packet, and adds it to the list for its kind with the packets that overlap it.
    /// If they `may_be_wide`, those that are too wide for a node go on a third list, with its slot.
    KERNEL_NOINLINE void cull(const PacketFrusta& frusta, bool may_be_wide, WorkList& leaf_list, WorkList& node_list,
                              WorkList& wide_list) {
        const NodeReader reader = nodes_;
        const FrustumBoxReader boxes(frusta.axis);
        const int count = count_;
        std::array<NodeRef, capacity + lanes> refs;
        std::array<PacketMask, capacity + lanes> overlapping;
        std::array<PacketMask, capacity + lanes> too_wide;
        for (int n = 0; n < count; ++n) {
            const BlockRows slot = reader.at(slots_[n]);
            refs[n] = slot.word(node_row::child);
            overlapping[n] = frusta.overlapping(boxes.child(slot));
        }
        for (int n = 0; may_be_wide && n < count; ++n)
            too_wide[n] = frusta.wider_than(boxes.child(reader.at(slots_[n])), widest_packet_ratio);
        Appender leaves(leaf_list, count);
        Appender nodes(node_list, count);
        Appender wide(wide_list, count);
        for (int n = 0; n < count; n += lanes) {
            const Int ref = load(&refs[n]);
            Int packets = select(first_lanes(count - n), load(&packets_[n]) & load(&overlapping[n]), Int(0U));
            leaves.add(are_leaves(ref) && signed_less(0U, packets), ref, packets);
            if (may_be_wide) {
                const Int handed_over = packets & load(&too_wide[n]);
                wide.add(!are_leaves(ref) && signed_less(0U, handed_over), load(&slots_[n]), handed_over);
                packets = packets ^ handed_over;
            }
            nodes.add(!are_leaves(ref) && signed_less(0U, packets), ref, packets);
        }
    }

    int size() const { return count_; }

  private:
    NodeReader nodes_;
    std::array<std::uint32_t, capacity + lanes> slots_;
    std::array<PacketMask, capacity + lanes> packets_;
    int count_;
};

KERNEL_NAMESPACE_END
