#pragma once

#include <algorithm>
#include <memory>

#include "render/kernel/accel/child_batch.hpp"
#include "render/kernel/accel/dispatch.hpp"

KERNEL_NAMESPACE_BEGIN

/// The parts of a tree that a tile has in view. Its sixteen streams would all take the same first steps from
/// the root, so the tile takes them once, with a frustum for each stream in place of each packet.
class EntryPoints {
  public:
    KERNEL_NOINLINE void find(const World& world, const Space& space, const RayGrid& tile) {
        world_ = &world;
        tile_ = tile;
        entered_count_ = 0;
        const PacketBounds bounds = bound_packets(tile);
        slots_.size = 0;
        occupied_ = unbounded_ = bounds.divergent != 0 ? all_packets : 0;
        if (unbounded_ != 0) return;
        PacketFrusta frusta(bounds, space.bvh_offset);
        frusta.enclose(all_packets);
        frusta.fit_cones(cones_);
        descend(space, frusta, space.aggregate->bvh.root(), all_packets);
        std::reverse(slots_.refs.begin(), slots_.refs.begin() + slots_.size);
        std::reverse(slots_.masks.begin(), slots_.masks.begin() + slots_.size);
    }

    /// The streams that might see some leaf.
    Bits occupied() const { return occupied_; }

    /// Slots of nodes, each with the streams that might hit its child. The nearest is last. Null if the tile is too
    /// wide for frusta, and its streams must start at the root.
    const WorkList* slots() const { return unbounded_ != 0 ? nullptr : &slots_; }

    /// Those within one of the tree's instances, or null if they were not looked for.
    const EntryPoints* inside(Primitive instance) const {
        for (std::size_t n = 0; n < entered_count_; ++n) {
            if (entered_[n].instance == instance) return entered_[n].points.get();
        }
        return nullptr;
    }

  private:
    struct Entered {
        Primitive instance;
        std::unique_ptr<EntryPoints> points;
    };

    /// Past so many children, the rest are probably hidden, and are left whole.
    static constexpr int max_entry_points = 48;

    KERNEL_NOINLINE void descend(const Space& space, const PacketFrusta& frusta, NodeRef from, Bits streams) {
        const NodeReader nodes(space.aggregate->bvh.nodes());
        const FrustumBoxReader reader(frusta.axis);
        const BlockRows node = nodes.block(from);
        std::array<std::uint32_t, bvh_width + lanes> slots;
        int left =
            list_far_to_near(node, from, frusta.axis, overlapping_children(node, frusta.outer(), reader), slots.data());
        while (left > 0) {
            const std::uint32_t slot = slots[--left];
            const NodeRef ref = nodes.at(slot).word(node_row::child);
            const Boxes box = reader.child(nodes.at(slot));
            Bits seen_by = streams & frusta.overlapping(box);
            if (seen_by == 0) continue;
            if (is_leaf(ref) && Primitive{ref}.is_instance() && entered_count_ < entered_.size()) {
                seen_by &= enter(space, {ref});
            } else if (is_leaf(ref)) {
                // A closer look pays only where it may spare a stream the tree altogether.
                if ((seen_by & ~occupied_) != 0)
                    seen_by = (seen_by & occupied_) | streams_that_may_hit(space, {ref}, seen_by & ~occupied_);
            } else if (slots_.size < max_entry_points && (seen_by & frusta.wider_than(box, widest_packet_ratio)) == 0) {
                descend(space, frusta, ref, seen_by);
                continue;
            }
            Appender(slots_, 1).add_if(seen_by != 0, slot, seen_by);
            occupied_ |= seen_by;
        }
    }

    /// Returns the streams that might see something in the instance.
    KERNEL_NOINLINE Bits enter(const Space& space, Primitive instance) {
        Entered& entered = entered_[entered_count_++];
        entered.instance = instance;
        if (!entered.points) entered.points = std::make_unique<EntryPoints>();
        const InstanceRecord& record = space.aggregate->instances[instance.index()];
        entered.points->find(*world_, space.child(*world_, record), tile_.transformed(record.to_local));
        return world_->models.aggregates[record.aggregate].planes.empty() ? entered.points->occupied() : all_packets;
    }

    KERNEL Bits streams_that_may_hit(const Space& space, Primitive leaf, Bits streams) const {
        Bits found = 0;
        for (int i = 0; i < packets_per_stream; i += lanes) {
            if (const Bits wanted = streams >> i & all_lanes)
                found |= may_intersect(space, leaf, cones_[i], wanted) << i;
        }
        return found;
    }

    const World* world_ = nullptr;
    RayGrid tile_{};
    std::array<Entered, 3> entered_{};  ///< The nearest few instances.
    std::size_t entered_count_ = 0;
    PacketCones cones_;
    WorkList slots_;
    Bits occupied_ = 0;
    Bits unbounded_ = 0;
};

/// What a pinhole camera knows of one stream, which saves traversal from working it out.
struct CameraHint {
    RayGrid grid;
    const EntryPoints* entries = nullptr;  ///< Where to start in place of the root: those that have `stream_bit`.
    Bits stream_bit = 0;
};

KERNEL_NAMESPACE_END
