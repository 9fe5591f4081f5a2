#pragma once

#include <memory>
#include <utility>

#include "render/kernel/trace/leaves.hpp"
#include "render/kernel/trace/shafts.hpp"
#include "render/kernel/trace/strays.hpp"

MINIRT_KERNEL_BEGIN

/// Walks a tree with a bundle, near nodes first, and gives each leaf the rays that might meet it, each ray once.
/// Blocks that are too wide for a subtree go through it as strays.
///
/// `owner.meet(leaves)` tests them, and may bring their limits nearer. `owner.prefetch(link)` warns of a leaf to come.
template <class Owner>
class Traversal {
  public:
    /// `eye` is where the eye is in the tree's space.
    MINIRT_INLINE Traversal(const Bvh& tree, const glm::vec3& eye, const Bundle& rays, Owner& owner)
        : tree_(tree),
          nodes_(tree.nodes()),
          prefetches_(tree.node_count() > 2000),

          rays_(rays),
          owner_(owner),
          lists_(own_lists()) {
        lists_.strays.begin(nodes_, eye, rays);
    }

    MINIRT_STAGE void walk(Shafts& shafts, Bits blocks) {
        shafts.enclose(blocks);
        const bool may_be_wide =
            tree_.node_count() > 1 && shafts.ever_wider_than(5 * tree_.grain(), tree_.bounds(), blocks);
        Appender(lists_.visits, 1).add_if(true, 0, blocks);
        while (lists_.visits.size > 0) {
            advance(shafts, may_be_wide);
            if (lists_.wide.size > 0) hand_over();
            if (lists_.leaves.size < 3 * Leaves::most / 4 && lists_.strays.waiting() < Leaves::most) continue;
            settle(shafts);
            if (lists_.visits.size == 0) break;
            if constexpr (Owner::casts_shadow) {
                blocks = shafts.narrow(rays_, blocks);
                has_beams_ = false;
                for (int n = 0; n < lists_.visits.size; ++n) lists_.visits.rays[n] &= blocks;
                if (blocks == 0) lists_.visits.size = 0;
            } else {
                shafts.shorten(rays_, blocks);
            }
        }
        settle(shafts);
    }

    void walk_singly(Selection selection) {
        lists_.strays.take(selection);
        settle_strays();
    }

  private:
    static constexpr int nodes_at_once = 12;

    struct Lists {
        WorkList visits;  ///< Nodes, each with some blocks. The nearest is last.
        WorkList wide;    ///< Candidates, each with blocks that are too wide for it.
        WorkList leaves;
        Strays strays;
    };

    /// Each kind of owner has its own, since a walk through the world may begin a walk through a mesh.
    static Lists& own_lists() {
        thread_local const std::unique_ptr<Lists> lists(new Lists);
        return *lists;
    }

    /// Visits the nearest few nodes: the whole bundle chooses among their children, and then each block does.
    MINIRT_INLINE void advance(const Shafts& shafts, bool may_be_wide) {
        const int count = list_candidates(shafts);
        const int old_visits = lists_.visits.size;
        const int old_leaves = lists_.leaves.size;
        if (may_be_wide) {
            sort_out_candidates<true>(shafts, count);
        } else {
            sort_out_candidates<false>(shafts, count);
        }
        if (!prefetches_) return;
        for (int n = lists_.visits.size - 1; n >= old_visits; --n) prefetch_whole(nodes_[lists_.visits.links[n]]);
        for (int n = old_leaves; n < lists_.leaves.size; ++n) owner_.prefetch(lists_.leaves.links[n]);
    }

    /// Lists them in the order of the heading's axis, and returns how many there are.
    MINIRT_INLINE int list_candidates(const Shafts& shafts) {
        WorkList& visits = lists_.visits;
        const int taken = std::min(visits.size, nodes_at_once);
        visits.size -= taken;
        const Link* links = &visits.links[visits.size];
        const std::uint32_t* blocks = &visits.rays[visits.size];
        const bool nearest_first = shafts.heading.sign > 0;
        int count = 0;
        for (int n = 0; n < taken; ++n) {
            const int visit = nearest_first ? taken - 1 - n : n;
            const Node& node = nodes_[links[visit]];
            const Int slots = shafts.meets(node);
            for (int i = 0; i < Node::width; i += lanes) {
                const Int slot = load(&node.order[shafts.heading.depth][i]);
                const Mask met = ((slots >> slot) & 1U) == 1U;
                store(&candidates_[count], packed(met, slot + links[visit] * Node::width));
                store(&candidate_blocks_[count], Int(blocks[visit]));
                count += count_of(met);
            }
        }
        return count;
    }

    /// Takes them farthest first, so that the nearest node ends on top.
    template <bool may_be_wide>
    MINIRT_INLINE void sort_out_candidates(const Shafts& shafts, int count) {
        Appender visits(lists_.visits, count);
        Appender wide(lists_.wide, may_be_wide ? count : 0);
        Appender leaves(lists_.leaves, count);
        const Node* nodes = nodes_;
        const BoxReader reader(shafts.heading);
        const int step = shafts.heading.sign > 0 ? -1 : 1;
        for (int left = count, n = step > 0 ? 0 : count - 1; left > 0; --left, n += step) {
            const Node& parent = nodes[candidates_[n] / Node::width];
            const std::size_t slot = candidates_[n] % Node::width;
            const Link link = parent.links[slot];
            const Boxes box = reader.child(parent, slot);
            Bits near = candidate_blocks_[n] & shafts.meets(box);
            const Bits at_leaf = near & -(link >> 31);
            leaves.add_if(at_leaf != 0, link, Selection{at_leaf}.as_number());
            near ^= at_leaf;
            if constexpr (may_be_wide) {
                const Bits too_wide = near & shafts.too_wide_for(box);
                wide.add_if(too_wide != 0, candidates_[n], too_wide);
                near ^= too_wide;
            }
            visits.add_if(near != 0, link, near);
        }
    }

    MINIRT_STAGE void hand_over() {
        WorkList& wide = lists_.wide;
        for (int n = 0; n < wide.size; ++n)
            lists_.strays.take(nodes_[wide.links[n] / Node::width], wide.links[n] % Node::width, wide.rays[n]);
        wide.size = 0;
    }

    /// Tests every leaf that waits, and takes the strays to their ends.
    MINIRT_INLINE void settle(const Shafts& shafts) {
        if (lists_.leaves.size > 0) {
            if (!std::exchange(has_beams_, true)) shafts.fit_beams(beams_);
            meet_leaves(&beams_);
        }
        settle_strays();
    }

    MINIRT_INLINE void settle_strays() {
        while (lists_.strays.waiting() > 0) {
            lists_.strays.advance(lists_.leaves);
            Strays::join_neighbours(lists_.leaves);
            meet_leaves(nullptr);
        }
    }

    MINIRT_INLINE void meet_leaves(const Beams* beams) {
        WorkList& leaves = lists_.leaves;
        for (int n = 0; n < leaves.size; n += Leaves::most) {
            owner_.meet(Leaves{&leaves.links[n], &leaves.rays[n], std::min(leaves.size - n, Leaves::most), beams});
        }
        leaves.size = 0;
    }

    const Bvh& tree_;
    const Node* nodes_;
    bool prefetches_;  ///< The tree is too large to stay in the cache.

    const Bundle& rays_;
    Owner& owner_;
    Lists& lists_;
    std::array<std::uint32_t, nodes_at_once * Node::width + lanes>
        candidates_;  ///< A node's index times 16, and a slot.
    std::array<Bits, nodes_at_once * Node::width + lanes> candidate_blocks_;
    Beams beams_;
    bool has_beams_ = false;
};

MINIRT_KERNEL_END
