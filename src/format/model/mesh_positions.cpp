#include "format/model/mesh_positions.hpp"

#include <glm/common.hpp>

#include "format/model/imported_model.hpp"

namespace minirt {
namespace {

Bounds bounds_of_faces(const TriangleMesh& mesh, std::span<const dvec3> points) {
    const dvec3 first = points[mesh.triangles.front()[0]];
    Bounds box{first, first};
    for (const auto& triangle : mesh.triangles) {
        for (const std::int32_t corner : triangle) box = {min(box.low, points[corner]), max(box.high, points[corner])};
    }
    return box;
}

}  // namespace

dvec3 set_positions(TriangleMesh& mesh, std::span<const dvec3> points) {
    const Bounds box = bounds_of_faces(mesh, points);
    const dvec3 origin = origin_for(box);
    mesh.low = box.low - origin;
    mesh.high = box.high - origin;
    mesh.positions.reserve(points.size());
    for (const dvec3& point : points) mesh.positions.emplace_back(clamp(point, box.low, box.high) - origin);
    return origin;
}

}  // namespace minirt
