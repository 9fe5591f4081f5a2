#pragma once

#include "render/kernel/shapes/mesh.hpp"
#include "render/kernel/trace/goals.hpp"
#include "render/kernel/trace/traversal.hpp"

MINIRT_KERNEL_BEGIN

/// Takes some of a goal's rays into a mesh's own space, and through its tree there.
template <class Goal>
class MeshSearch {
  public:
    static constexpr bool casts_shadow = Goal::casts_shadow;

    MeshSearch(const Geometry<Mesh>& mesh, const Goal& goal, const Found& found)
        : mesh_(mesh), goal_(goal), found_(found) {}

    MINIRT_INLINE void run(Selection selection) {
        const float shrink = 1 / mesh_.scale;
        Selection{selection.blocks}.for_each_vector([&](int i, Mask) {
            const Ray ray = goal_.aim(goal_.rays[i], i, found_);
            local_.set(i, {into(mesh_.axes, ray.origin) * shrink, into(mesh_.axes, ray.direction),
                           ray.travelled * shrink, ray.limit * shrink});
        });
        local_.from_eye = goal_.rays.from_eye;
        const Bvh& tree = mesh_.model.tree;
        const glm::vec3 eye = mesh_.eye.position - mesh_.model.tree_origin;
        Traversal traversal(tree, eye, local_, *this);
        if (selection.rays != all_sixteen) return traversal.walk_singly(selection);
        Shafts shafts(outline_of(local_, selection.blocks, tree, eye), eye);
        traversal.walk(shafts, selection.blocks);
    }

    void prefetch(Link link) const { prefetch_whole(mesh_.model.faces[link & ~leaf_bit]); }

    MINIRT_STAGE void meet(const Leaves& leaves) {
        const Goal goal = goal_;
        const float scale = mesh_.scale;
        const float shrink = 1 / scale;
        Found found = found_;
        const auto place = [&](Link link) {
            return Placed{{mesh_.model.faces[link & ~leaf_bit].facet, mesh_.eye}, link & ~leaf_bit};
        };
        hit_leaves<casts_shadow>(leaves, local_, leaves.all(), place,
                                 [&](const Placed& placed, int i, Mask mask, const Ray& ray) MINIRT_INLINE_LAMBDA {
                                     found.face = placed.face;
                                     goal.template take<true>(i, mask, placed.shape.hit(ray) * scale, found);
                                     local_.limit.set(i, goal.rays.limit[i] * shrink);
                                 });
    }

  private:
    struct Placed {
        Geometry<Triangle> shape;
        std::uint32_t face;
    };

    const Geometry<Mesh>& mesh_;
    const Goal& goal_;
    const Found& found_;
    Bundle local_;
};

MINIRT_KERNEL_END
