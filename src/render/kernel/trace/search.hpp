#pragma once

#include <span>

#include "render/frame.hpp"
#include "render/kernel/shapes/dispatch.hpp"
#include "render/kernel/trace/goals.hpp"
#include "render/kernel/trace/march.hpp"
#include "render/kernel/trace/mesh_search.hpp"

MINIRT_KERNEL_BEGIN

/// How far a solved hit may be out, as a share of the way travelled.
inline constexpr float solved_tolerance = 1e-6F;

/// Takes a bundle through the world, and reports each hit to a goal: `NearestHit` or `AnyHit`.
template <class Goal>
class Search {
  public:
    static constexpr bool casts_shadow = Goal::casts_shadow;

    Search(const Frame& frame, const Goal& goal, const Hub& hub = {})
        : frame_(frame), solids_(frame.world.solids), goal_(goal), hub_(hub) {}

    MINIRT_INLINE void meet_plane(Primitive plane) const {
        if (frame_.marches()) return march_to<Plane>(plane, Selection{goal_.rays.blocks()});
        solve_plane(plane);
    }

    void meet_planes(std::span<const Primitive> planes) const {
        for (const Primitive plane : planes) meet_plane(plane);
    }

    void meet_tree(Shafts& shafts, Bits blocks, const HeadStart& start = {}) const {
        Traversal(solids_.tree, frame_.eye_in_tree, goal_.rays, *this).walk(shafts, blocks, start);
    }

    /// Takes the leaves one kind of shape at a time.
    MINIRT_STAGE void meet(const Leaves& leaves) const {
        for (Bits left = leaves.all(); left != 0;) {
            const Primitive first{leaves.links[*EachBit{left}]};
            const Bits chosen = leaves.with_top_bits(first.link >> Primitive::index_bits, Primitive::index_bits);
            left &= ~chosen;
            with_shape(first.kind(), [&]<class S>() {
                if constexpr (is_solved<S> && !std::is_same_v<S, Mesh> && !std::is_same_v<S, Plane>) {
                    if (!frame_.marches()) return solve<S>(leaves, chosen);
                }
                for (const int n : EachBit{chosen})
                    meet_slowly<S>({leaves.links[n]}, Selection::from_number(leaves.selections[n]));
            });
        }
    }

    MINIRT_INLINE void prefetch(Link link) const {
        const Primitive primitive{link};
        if (primitive.kind() == kind_of<Sphere>) return prefetch_whole(record_of<Sphere>(solids_, primitive));
        if (primitive.kind() == kind_of<Triangle>) return prefetch_whole(record_of<Triangle>(solids_, primitive));
        prefetch_whole(solids_.posed[primitive.index()]);
    }

  private:
    template <class S>
    struct Placed {
        Geometry<S> shape;
        Found found;
    };

    template <class S>
    MINIRT_INLINE Placed<S> place(Primitive primitive) const {
        Placed<S> placed{geometry_of<S>(frame_.world, primitive, frame_.eye),
                         {primitive, record_of<S>(solids_, primitive).paint, solved_tolerance}};
        if constexpr (std::is_base_of_v<Flat, Geometry<S>>) placed.shape.vanish_if_through(hub_);
        return placed;
    }

    template <class S>
    MINIRT_STAGE void solve(const Leaves& leaves, Bits chosen) const {
        const Goal goal = goal_;
        hit_leaves<casts_shadow>(
            leaves, goal.rays, chosen, [&](Link link) MINIRT_INLINE_LAMBDA { return place<S>({link}); },
            [&](const Placed<S>& placed, int i, Mask mask, const Ray& ray) MINIRT_INLINE_LAMBDA {
                goal.take(i, mask, placed.shape.hit(goal.aim(ray, i, placed.found)), placed.found);
            });
    }

    MINIRT_STAGE void solve_plane(Primitive primitive) const {
        const Goal goal = goal_;
        const Placed<Plane> plane = place<Plane>(primitive);
        for (int i = 0, size = goal.rays.size; i < size; i += lanes)
            goal.take(i, mask_of(all_lanes), plane.shape.hit(goal.aim(goal.rays[i], i, plane.found)), plane.found);
    }

    template <class S>
    MINIRT_INLINE void meet_slowly(Primitive primitive, Selection selection) const {
        if constexpr (std::is_same_v<S, Mesh>) {
            meet_mesh(primitive, selection);
        } else {
            march_to<S>(primitive, selection);
        }
    }

    template <class S>
    MINIRT_STAGE void march_to(Primitive primitive, Selection selection) const {
        Placed<S> placed = place<S>(primitive);
        placed.shape.sharpen_for(frame_.eye);
        if (placed.shape.is_exact) placed.found.tolerance = std::max(placed.shape.blur, solved_tolerance);
        selection.for_each_vector([&](int i, Mask mask) {
            const Marched marched = march(placed.shape, goal_.aim(goal_.rays[i], i, placed.found), mask);
            if constexpr (Goal::casts_shadow) {
                mask = mask & (marched.steps < unconverged);
            } else if (frame_.view.mode == DisplayMode::steps) {
                goal_.hits.steps.set(i, goal_.hits.steps[i] + marched.steps);
            }
            goal_.take(i, mask, marched.distance, placed.found);
        });
    }

    MINIRT_STAGE void meet_mesh(Primitive primitive, Selection selection) const {
        const Placed<Mesh> mesh = place<Mesh>(primitive);
        MeshSearch(mesh.shape, goal_, mesh.found).run(selection);
    }

    const Frame& frame_;
    const Solids& solids_;
    Goal goal_;
    Hub hub_;
};

inline Shafts shafts_around(const Frame& frame, const Bundle& rays) {
    return {outline_of(rays, rays.blocks(), frame.world.solids.tree, frame.eye_in_tree), frame.eye_in_tree};
}

inline void forget_hits(const Frame& frame, const Bundle& rays, Hits& hits) {
    for (int i = 0; i < rays.size; i += lanes) hits.primitive.set(i, 0U);
    if (frame.view.mode == DisplayMode::steps) hits.steps = {};
}

/// For any rays at all.
MINIRT_STAGE void find_hits(const Frame& frame, const NearestHit& goal, const Hub& hub = {}) {
    const Bundle& rays = goal.rays;
    forget_hits(frame, rays, goal.hits);
    const Search search(frame, goal, hub);
    search.meet_planes(frame.world.solids.planes);
    if (frame.world.solids.tree.empty()) return;
    Shafts shafts = shafts_around(frame, rays);
    search.meet_tree(shafts, rays.blocks());
}

MINIRT_KERNEL_END
