#include "format/model/mesh_positions.hpp"

#include <glm/common.hpp>

namespace minirt {
namespace {

/// Calls `visit(index, is_used)` for each of the `count` positions.
void for_each_position(const TriangleMesh& mesh, std::size_t count, const auto& visit) {
    std::vector<std::uint8_t> is_used(count);
    for (const CornerIndices& triangle : mesh.triangles) {
        for (const std::int32_t index : triangle) is_used[index] = 1;
    }
    for (std::size_t i = 0; i < count; ++i) visit(i, is_used[i] != 0);
}

}  // namespace

void set_box(TriangleMesh& mesh) {
    const glm::vec3 used = mesh.positions[mesh.triangles[0][0]];
    glm::vec3 low = used;
    glm::vec3 high = used;
    for_each_position(mesh, mesh.positions.size(), [&](std::size_t i, bool is_used) {
        if (!is_used) mesh.positions[i] = used;
        low = min(low, mesh.positions[i]);
        high = max(high, mesh.positions[i]);
    });
    mesh.low = low;
    mesh.high = high;
}

ImportedModel model_of(TriangleMesh mesh) {
    set_box(mesh);
    ImportedModel imported;
    imported.model.low = mesh.low;
    imported.model.high = mesh.high;
    imported.model.materials = {default_material(!mesh.colours.values.empty())};
    imported.model.instances.emplace_back();
    imported.model.meshes.push_back(std::move(mesh));
    return imported;
}

ImportedModel model_of(TriangleMesh mesh, std::span<const dvec3> points) {
    Bounds box = empty_bounds;
    for_each_position(mesh, points.size(), [&](std::size_t i, bool is_used) {
        if (is_used) extend(box, points[i]);
    });
    const dvec3 origin = origin_for(box);
    mesh.positions.reserve(points.size());
    for (const dvec3& point : points) mesh.positions.emplace_back(point - origin);
    ImportedModel imported = model_of(std::move(mesh));
    imported.model.origin = origin;
    return imported;
}

}  // namespace minirt
