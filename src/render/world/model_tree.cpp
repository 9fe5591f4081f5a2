#include "render/world/model_tree.hpp"

#include <tbb/parallel_for.h>

namespace minirt {

ModelTree::ModelTree(const TriangleMesh& mesh) : tree_origin(Bounds{mesh.low, mesh.high}.centre()) {
    const auto triangle = [&](std::uint32_t index) {
        const auto& [a, b, c] = mesh.triangles[index];
        return Triangle{mesh.positions[a.position], mesh.positions[b.position], mesh.positions[c.position]};
    };
    LargeVector<Bvh::Item> items;
    items.reserve(mesh.triangles.size());
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const auto [a, b, c] = triangle(index);
        if (cross(b - a, c - a) == dvec3(0)) continue;
        items.push_back({Aabb::around({min(a, min(b, c)), max(a, max(b, c))}, tree_origin), index});
    }
    faces.reserve(items.size());
    tree = Bvh(items, [&](std::uint32_t index) {
        faces.emplace_back().triangle = index;
        return leaf_bit | static_cast<Link>(faces.size() - 1);
    });
    tbb::parallel_for(std::size_t{0}, faces.size(),
                      [&](std::size_t i) { faces[i].facet = facet_of(triangle(faces[i].triangle)); });
}

}  // namespace minirt
