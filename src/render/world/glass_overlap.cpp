#include "render/world/glass_overlap.hpp"

namespace minirt {
namespace {

bool has_glass(const ItemCompiler& compiler, const Aggregate& aggregate, Primitive primitive) {
    uint features = compiler.materials[aggregate.attributes_of(primitive).material].features;
    if (primitive.is_instance()) {
        const InstanceRecord& instance = aggregate.instances[primitive.index()];
        const Aggregate& child = compiler.models.aggregates[instance.aggregate];
        if (child.is_group) features = child.features;
        if (instance.palette != InstanceRecord::none) features = compiler.models.palettes[instance.palette].features;
    }
    return (features & feature_transmission) != 0;
}

/// Only spheres are worth telling from the others in their leaf. One that has been erased overlaps nothing.
Aabb box_within_leaf(const Aggregate& aggregate, Primitive primitive, const Aabb& leaf_box) {
    if (!primitive.is_spheres()) return leaf_box;
    const SphereRecord& sphere = aggregate.spheres[primitive.index()];
    return Aabb::around({sphere.centre - sphere.radius, sphere.centre + sphere.radius}, aggregate.bvh_origin);
}

}  // namespace

bool overlaps_other_glass(const ItemCompiler& compiler, const Aggregate& aggregate, Primitive own,
                          const Bounds& bounds) {
    const Aabb own_box = Aabb::around(bounds, aggregate.bvh_origin);
    bool found = false;
    aggregate.bvh.walk([&](NodeRef ref, const Aabb& box) {
        if (found || !box.overlaps(own_box)) return false;
        const Primitive leaf{ref};
        if (!is_leaf(ref) || (leaf.is_triangles() && own.is_triangles())) return true;
        for (std::uint32_t n = 0; n < leaf.count() && !found; ++n) {
            const Primitive other = leaf.member(n);
            found = other != own && has_glass(compiler, aggregate, other) &&
                    box_within_leaf(aggregate, other, box).overlaps(own_box);
        }
        return true;
    });
    return found;
}

}  // namespace minirt
