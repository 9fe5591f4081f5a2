#pragma once

#include "render/kernel/trace/shafts.hpp"
#include "render/kernel/trace/strays.hpp"

MINIRT_KERNEL_BEGIN

struct WalkLists {
    WorkList visits;  ///< Nodes, each with some blocks. The nearest is last.
    WorkList wide;    ///< Places of children, each with blocks that are too wide for it.
    WorkList leaves;
    Strays strays;
};

/// Writes `first` plus each of a node's chosen slots, the farthest along a heading first, and returns how many.
MINIRT_INLINE int list_far_to_near(const Node& node, Heading heading, Int chosen, std::uint32_t first,
                                   std::uint32_t* list) {
    const Node::Each<std::uint8_t>& order = node.order[heading.depth];
    int count = 0;
    for (int i = 0; i < Node::width; i += lanes) {
        const Int slot = heading.sign < 0 ? load(&order[i]) : reversed(load(&order[Node::width - lanes - i]));
        const Mask met = ((chosen >> slot) & 1U) == 1U;
        store(list + count, packed(met, slot + first));
        count += count_of(met);
    }
    return count;
}

/// Where a bundle's walk begins if not at the root: those of a tile's children that have the bundle's bit.
struct HeadStart {
    const WorkList* children = nullptr;  ///< The nearest is last.
    Bits bundle = 0;
};

/// The children of the nearest few nodes that the shaft around a whole bundle meets.
class Candidates {
  public:
    static constexpr int nodes_at_once = 12;
    static constexpr int most = nodes_at_once * Node::width;

    /// Takes the nodes off `visits`.
    MINIRT_INLINE Candidates(const Node* nodes, const Shafts& shafts, WorkList& visits) : nodes_(nodes) {
        const int end = visits.size;
        const int first = visits.size = std::max(end - nodes_at_once, 0);
        const Link* links = visits.links.data();
        const std::uint32_t* blocks = visits.rays.data();
        const NodeSieve sieve = shafts.node_sieve();
        const Heading heading = shafts.heading;
        int count = 0;
        for (int n = first; n < end; ++n) {
            const Link link = links[n];
            const Node& node = nodes[link];
            for (int i = 0; i < Node::width; i += lanes) store(&blocks_[count + i], Int(blocks[n]));
            count += list_far_to_near(node, heading, sieve.meets(node), link * Node::width, &places_[count]);
        }
        count_ = count;
    }

    /// Takes the children from `first` on, as many as there is room for.
    MINIRT_INLINE Candidates(const Node* nodes, const HeadStart& start, int first) : nodes_(nodes) {
        const WorkList& children = *start.children;
        int count = 0;
        for (int i = first, end = std::min(children.size, first + most); i < end; i += lanes) {
            const Mask mine = ((load(&children.rays[i]) & start.bundle) == start.bundle) &
                              (lane_numbers() < static_cast<std::uint32_t>(end - i));
            store(&places_[count], packed(mine, load(&children.links[i])));
            store(&blocks_[count], Int(all_sixteen));
            count += count_of(mine);
        }
        count_ = count;
    }

    /// Lets each block choose among them. Leaves go on the list, and the nodes that some block meets stay here.
    MINIRT_STAGE void sift(const Shafts& shafts, WorkList& leaf_list) {
        Appender leaves(leaf_list, count_);
        const Node* nodes = nodes_;
        const BlockSieve sieve = shafts.block_sieve();
        const BoxReader reader(shafts.heading);
        const int count = count_;
        std::array<Link, most + lanes> links;
        std::array<Bits, most + lanes> met;
        for (int n = 0; n < count; ++n) {
            const Node& parent = nodes[places_[n] / Node::width];
            const std::size_t slot = places_[n] % Node::width;
            links[n] = parent.links[slot];
            met[n] = sieve.meets(reader.child(parent, slot));
        }
        int kept = 0;
        for (int n = 0; n < count; n += lanes) {
            const Int link = load(&links[n]);
            const Int near = load(&blocks_[n]) & load(&met[n]);
            const Mask wanted = (lane_numbers() < static_cast<std::uint32_t>(count - n)) & (Int(0U) < near);
            const Mask leaf = wanted & are_leaves(link);
            const Mask inner = wanted & are_nodes(link);
            leaves.add_packed(leaf, packed(leaf, link), packed(leaf, near) | Selection{0}.as_number());
            store(&places_[kept], packed(inner, load(&places_[n])));
            store(&blocks_[kept], packed(inner, near));
            kept += count_of(inner);
        }
        count_ = kept;
    }

    /// Lists the nodes, so that the nearest ends on top.
    template <bool may_be_wide>
    MINIRT_INLINE void pass_on(const Shafts& shafts, WalkLists& lists, bool prefetches) const {
        const int count = count_;
        Appender visits(lists.visits, count);
        Appender wide(lists.wide, may_be_wide ? count : 0);
        const Node* nodes = nodes_;
        const BoxReader reader(shafts.heading);
        for (int n = 0; n < count; ++n) {
            const Node& parent = nodes[places_[n] / Node::width];
            const std::size_t slot = places_[n] % Node::width;
            Bits near = blocks_[n];
            if (prefetches) prefetch_whole(nodes[parent.links[slot]]);
            if constexpr (may_be_wide) {
                const Bits too_wide = near & shafts.too_wide_for(reader.child(parent, slot));
                wide.add_if(too_wide != 0, places_[n], too_wide);
                near ^= too_wide;
            }
            visits.add_if(!may_be_wide || near != 0, parent.links[slot], near);
        }
    }

  private:
    const Node* nodes_;
    std::array<std::uint32_t, most + lanes> places_;  ///< A node's index times 16, and a slot. The nearest is last.
    std::array<Bits, most + lanes> blocks_;
    int count_;
};

MINIRT_KERNEL_END
