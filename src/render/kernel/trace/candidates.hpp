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

/// The children of the nearest few nodes that the shaft around a whole bundle meets.
class Candidates {
  public:
    /// Takes the nodes off `visits`, and lists their children in the order of the heading's axis.
    MINIRT_INLINE Candidates(const Node* nodes, const Shafts& shafts, WorkList& visits) : nodes_(nodes) {
        const int taken = std::min(visits.size, nodes_at_once);
        visits.size -= taken;
        const Link* links = &visits.links[visits.size];
        const std::uint32_t* blocks = &visits.rays[visits.size];
        const bool nearest_first = shafts.heading.sign > 0;
        int count = 0;
        for (int n = 0; n < taken; ++n) {
            const int visit = nearest_first ? taken - 1 - n : n;
            const Node& node = nodes[links[visit]];
            const Int slots = shafts.meets(node);
            for (int i = 0; i < Node::width; i += lanes) {
                const Int slot = load(&node.order[shafts.heading.depth][i]);
                const Mask met = ((slots >> slot) & 1U) == 1U;
                store(&places_[count], packed(met, slot + links[visit] * Node::width));
                store(&blocks_[count], Int(blocks[visit]));
                count += count_of(met);
            }
        }
        count_ = count;
    }

    /// Lets each block choose among them, farthest first, so that the nearest node ends on top.
    template <bool may_be_wide>
    MINIRT_INLINE void sort_out(const Shafts& shafts, WalkLists& lists) const {
        const int count = count_;
        Appender visits(lists.visits, count);
        Appender wide(lists.wide, may_be_wide ? count : 0);
        Appender leaves(lists.leaves, count);
        const Node* nodes = nodes_;
        const BoxReader reader(shafts.heading);
        const int step = shafts.heading.sign > 0 ? -1 : 1;
        for (int left = count, n = step > 0 ? 0 : count - 1; left > 0; --left, n += step) {
            const Node& parent = nodes[places_[n] / Node::width];
            const std::size_t slot = places_[n] % Node::width;
            const Link link = parent.links[slot];
            const Boxes box = reader.child(parent, slot);
            Bits near = blocks_[n] & shafts.meets(box);
            const Bits at_leaf = near & -(link >> 31);
            leaves.add_if(at_leaf != 0, link, Selection{at_leaf}.as_number());
            near ^= at_leaf;
            if constexpr (may_be_wide) {
                const Bits too_wide = near & shafts.too_wide_for(box);
                wide.add_if(too_wide != 0, places_[n], too_wide);
                near ^= too_wide;
            }
            visits.add_if(near != 0, link, near);
        }
    }

  private:
    static constexpr int nodes_at_once = 12;

    const Node* nodes_;
    std::array<std::uint32_t, nodes_at_once * Node::width + lanes> places_;  ///< A node's index times 16, and a slot.
    std::array<Bits, nodes_at_once * Node::width + lanes> blocks_;
    int count_;
};

MINIRT_KERNEL_END
