#pragma once

#include <span>

#include "import/materials.hpp"

namespace minirt {

struct MeshPart {
    const MeshGeometry* mesh;
    MeshStyle style;
    glm::dmat4 transform;
};

/// Once its polygons are cut up.
std::size_t triangles_in(const MeshGeometry& mesh);

/// The parts as one mesh, each under its transform. Points, lines and faces with a corner that is not finite are left
/// out. Throws `std::runtime_error` for a face that names a vertex which is not there.
TriangleMesh build_mesh(std::span<const MeshPart> parts, const AssimpScene& source);

}  // namespace minirt
