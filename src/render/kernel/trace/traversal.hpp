#pragma once

#include <memory>
#include <utility>

#include "render/kernel/trace/candidates.hpp"
#include "render/kernel/trace/leaves.hpp"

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
          prefetches_(tree.node_count() > 5000),
          rays_(rays),
          owner_(owner),
          lists_(own_lists()) {
        lists_.strays.begin(nodes_, eye, rays);
    }

    MINIRT_STAGE void walk(Shafts& shafts, Bits blocks, const HeadStart& start = {}) {
        const bool may_be_wide =
            tree_.node_count() > 1 && shafts.ever_wider_than(5 * tree_.grain(), tree_.bounds(), blocks);
        if (start.children == nullptr) {
            Appender(lists_.visits, 1).add_if(true, 0, blocks);
        } else {
            for (int first = 0; first < start.children->size; first += Candidates::most)
                sort_out({nodes_, start, first}, shafts, may_be_wide);
        }
        if (lists_.visits.size > 0) shafts.enclose(blocks);
        while (lists_.visits.size > 0) {
            if (lists_.leaves.size >= 3 * Leaves::most / 4 || lists_.strays.waiting() >= Leaves::most) {
                settle(shafts);
                tighten(shafts, blocks);
            }
            sort_out({nodes_, shafts, lists_.visits}, shafts, may_be_wide);
        }
        settle(shafts);
    }

    void walk_singly(Selection selection) {
        lists_.strays.take(selection);
        settle_strays();
    }

  private:
    /// Each kind of owner has its own, since a walk through the world may begin a walk through a mesh.
    static WalkLists& own_lists() {
        thread_local const std::unique_ptr<WalkLists> lists(new WalkLists);
        return *lists;
    }

    MINIRT_INLINE void sort_out(Candidates&& candidates, const Shafts& shafts, bool may_be_wide) {
        const int old_leaves = lists_.leaves.size;
        candidates.sift(shafts, lists_.leaves);
        if (may_be_wide) {
            candidates.pass_on<true>(shafts, lists_, prefetches_);
            if (lists_.wide.size > 0) hand_over();
        } else {
            candidates.pass_on<false>(shafts, lists_, prefetches_);
        }
        if (!prefetches_) return;
        for (int n = old_leaves; n < lists_.leaves.size; ++n) owner_.prefetch(lists_.leaves.links[n]);
    }

    /// Makes use of the hits so far.
    MINIRT_INLINE void tighten(Shafts& shafts, Bits& blocks) {
        if (!Owner::casts_shadow) return shafts.shorten(rays_, blocks);
        blocks = shafts.narrow(rays_, blocks);
        has_beams_ = false;
        if (blocks == 0) lists_.visits.size = 0;
        for (int n = 0; n < lists_.visits.size; ++n) lists_.visits.rays[n] &= blocks;
    }

    MINIRT_STAGE void hand_over() {
        WorkList& wide = lists_.wide;
        for (int n = 0; n < wide.size; ++n) {
            lists_.strays.take(nodes_[wide.links[n] / Node::width], wide.links[n] % Node::width, wide.rays[n]);
        }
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
    WalkLists& lists_;
    Beams beams_;
    bool has_beams_ = false;
};

MINIRT_KERNEL_END
