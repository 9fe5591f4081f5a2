#pragma once

#include <vector>

#include "minirt/scene/triangle_mesh.hpp"

namespace minirt {

/// A mesh's shading normals.
struct SmoothNormals {
    std::vector<glm::vec3> normals;      ///< Every one that `indices` names has length 1.
    std::vector<CornerIndices> indices;  ///< One entry a triangle; -1 means the face's own normal.
};

/// Keeps the file's normal where a corner has a usable one. Any other corner gets the mean normal of the faces round
/// its vertex that are within `degrees` of its own face, each weighted by its angle there (Thürmer and Wüthrich, 1998).
/// Vertices in the same place count as one, and faces may be wound either way: a computed normal is turned to agree
/// with its own triangle's winding. The result does not depend on the number of threads.
SmoothNormals smooth_normals(const TriangleMesh& mesh, double degrees);

}  // namespace minirt
