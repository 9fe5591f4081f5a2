#pragma once

#include <span>

#include "render/frame.hpp"
#include "render/kernel/shapes/dispatch.hpp"
#include "render/kernel/trace/goals.hpp"
#include "render/kernel/trace/march.hpp"
#include "render/kernel/trace/traversal.hpp"

MINIRT_KERNEL_BEGIN

/// How far a solved hit may be out, as a share of the way travelled.
inline constexpr float solved_tolerance = 1e-6F;

/// Takes a bundle through the world, and reports each hit to a goal: `NearestHit` or `AnyHit`.
template <class Goal>
class Search {
  public:
    Search(const Frame& frame, const Goal& goal) : frame_(frame), solids_(frame.world.solids), goal_(goal) {}

    void meet_planes(std::span<const Primitive> planes) {
        for (const Primitive plane : planes) meet(plane.link, Selection{goal_.rays.blocks()});
    }

    void meet_tree(Shafts& shafts, Bits blocks) {
        Traversal(solids_.tree, frame_.eye_in_tree, goal_.rays, *this).walk(shafts, blocks);
    }

    /// Returns whether any ray's limit came nearer.
    MINIRT_INLINE bool meet(Link link, Selection selection) {
        return with_shape(Primitive{link}, [&]<class S>() {
            if constexpr (std::is_same_v<S, Mesh>) {
                return meet_mesh({link}, selection);
            } else if constexpr (is_solved<S>) {
                return frame_.marches() ? march_to<S>({link}, selection) : solve<S>({link}, selection);
            } else {
                return march_to<S>({link}, selection);
            }
        });
    }

    MINIRT_INLINE void prefetch(Link link) const {
        const Primitive primitive{link};
        if (primitive.kind() == kind_of<Sphere>) __builtin_prefetch(&record_of<Sphere>(solids_, primitive));
    }

  private:
    template <class S>
    MINIRT_STAGE bool solve(Primitive primitive, Selection selection) const {
        const Goal goal = goal_;
        const Paint paint = record_of<S>(solids_, primitive).paint;
        if (goal.ignores(paint)) return false;
        const Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        const Found found{primitive, paint, frame_.marches() ? shape.blur : solved_tolerance};
        Bits changed = 0;
        selection.for_each_vector(
            [&](int i, Mask mask) { changed |= bits_of(goal.take(i, mask, shape.hit(goal.rays[i]), found)); });
        return changed != 0;
    }

    template <class S>
    MINIRT_STAGE bool march_to(Primitive primitive, Selection selection) const {
        const Paint& paint = record_of<S>(solids_, primitive).paint;
        if (goal_.ignores(paint)) return false;
        const Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        const Found found{primitive, paint, shape.is_exact ? shape.blur : solved_tolerance};
        Bits changed = 0;
        selection.for_each_vector([&](int i, Mask mask) {
            const Marched marched = march(shape, goal_.rays[i], mask);
            Mask counts = mask;
            if constexpr (Goal::casts_shadow) {
                counts = mask & (marched.steps < unconverged);
            } else if (frame_.view.mode == DisplayMode::steps) {
                goal_.hits.steps.set(i, goal_.hits.steps[i] + marched.steps);
            }
            changed |= bits_of(goal_.take(i, counts, marched.distance, found));
        });
        return changed != 0;
    }

    MINIRT_STAGE bool meet_mesh(Primitive primitive, Selection selection) const {
        const Paint& paint = record_of<Mesh>(solids_, primitive).paint;
        if (goal_.ignores(paint)) return false;
        const Geometry<Mesh> mesh = geometry_of<Mesh>(frame_.world, primitive, frame_.eye);
        mesh.search(goal_.rays, selection, [&](int i, Mask mask, Float distance, std::uint32_t face) {
            return goal_.template take<true>(i, mask, distance, {primitive, paint, solved_tolerance, face});
        });
        return true;
    }

    const Frame& frame_;
    const Solids& solids_;
    Goal goal_;
};

inline Shafts shafts_around(const Frame& frame, const Bundle& rays) {
    return {outline_of(rays, rays.blocks(), frame.world.solids.tree, frame.eye_in_tree), frame.eye_in_tree};
}

inline void forget_hits(const Frame& frame, const Bundle& rays, Hits& hits) {
    for (int i = 0; i < rays.size; i += lanes) hits.primitive.set(i, 0U);
    if (frame.view.mode == DisplayMode::steps) hits.steps = {};
}

/// For any rays at all.
MINIRT_STAGE void find_hits(const Frame& frame, Bundle& rays, Hits& hits) {
    forget_hits(frame, rays, hits);
    Search search(frame, NearestHit{rays, hits});
    search.meet_planes(frame.world.solids.planes);
    if (frame.world.solids.tree.empty()) return;
    Shafts shafts = shafts_around(frame, rays);
    search.meet_tree(shafts, rays.blocks());
}

MINIRT_KERNEL_END
