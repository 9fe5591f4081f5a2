#pragma once

#include "render/world/aggregate.hpp"

namespace minirt {

/// What the builder sorts for a mesh. Where most faces share an edge with the next one, as the halves of quads and the
/// faces of strips do, one reference stands for both. That halves the builder's work and memory.
struct FaceReferences {
    LargeVector<PrimRef> references;
    int most_faces = 1;  ///< In one reference.

    static std::uint32_t first_face(const PrimRef& reference) { return reference.id() / 2; }
    static std::uint32_t face_count(const PrimRef& reference) { return reference.id() % 2 + 1; }
};

/// For the aggregate's mesh, in the space of its tree. Faces that have no area are left out.
FaceReferences references_to_faces(const Aggregate& aggregate);

}  // namespace minirt
