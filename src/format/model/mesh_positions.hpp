#pragma once

#include <span>

#include "format/model/imported_model.hpp"

namespace minirt {

/// False for a point that is past the limit on numbers, or is not finite.
inline bool is_within_limit(const dvec3& point) {
    return dot(point, point) < 3 * limits::magnitude * limits::magnitude;
}

/// Gives a mesh that has its triangles and positions its box. A position that no triangle uses takes the place of one
/// that is used, so that a stray one costs no precision.
void set_box(TriangleMesh& mesh);

/// A model of one mesh, which has its triangles and its positions.
ImportedModel model_of(TriangleMesh mesh);

/// The same for a mesh whose positions are `points`. They become floats, measured from the model's origin.
ImportedModel model_of(TriangleMesh mesh, std::span<const dvec3> points);

}  // namespace minirt
