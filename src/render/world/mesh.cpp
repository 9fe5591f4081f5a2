#include "render/world/mesh.hpp"

#include <algorithm>
#include <cmath>

#include "render/world/face_references.hpp"

namespace minirt {
namespace {

constexpr std::uint32_t no_face = UINT32_MAX;

/// Returns the face that each slot is to hold. The builder's memory is given back before the faces take theirs.
LargeVector<std::uint32_t> build_tree(Aggregate& aggregate, int width) {
    auto [references, most_faces] = references_to_faces(aggregate);
    LargeVector<std::uint32_t> faces;
    faces.reserve(2 * aggregate.mesh->triangles.size());
    aggregate.bvh = Bvh(width, width / most_faces, references, [&](std::span<const PrimRef> members) {
        std::uint32_t count = 0;
        for (const PrimRef& member : members) count += FaceReferences::face_count(member);
        const Primitive leaf = aggregate.allocate(Primitive::triangles_tag, count);
        faces.resize(leaf.index() + count, no_face);
        std::uint32_t* next = &faces[leaf.index()];
        for (const PrimRef& member : members) {
            for (std::uint32_t n = 0; n < FaceReferences::face_count(member); ++n)
                *next++ = FaceReferences::first_face(member) + n;
        }
        return leaf.ref;
    });
    return faces;
}

}  // namespace

double unit_scale(const glm::vec3& low, const glm::vec3& high) {
    const double size = distance(dvec3(low), dvec3(high));
    return size > 0 ? std::exp2(-std::ilogb(size)) : 1;
}

Aggregate aggregate_of(const TriangleMesh& mesh, int width, std::span<const uint> features) {
    Aggregate aggregate(width);
    aggregate.mesh = &mesh;
    aggregate.mesh_scale = unit_scale(mesh.low, mesh.high);
    aggregate.bvh_origin = aggregate.mesh_scale * Bounds{mesh.low, mesh.high}.centre();

    const LargeVector<std::uint32_t> faces = build_tree(aggregate, width);
    aggregate.triangles.commit(aggregate.triangles.slot_count(), [&](std::uint32_t first, std::uint32_t end) {
        const auto face_in = [&](std::uint32_t slot) { return slot < end && faces[slot] != no_face ? faces[slot] : 0; };
        for (std::uint32_t slot = first; slot < end; ++slot) {
            prefetch_corners(slot, face_in, mesh.triangles, mesh.positions);
            const std::uint32_t face = faces[slot];
            if (face == no_face) continue;
            const auto corner = [&](int n) {
                return aggregate.mesh_scale * dvec3(mesh.positions[mesh.triangles[face][n]]);
            };
            aggregate.store(Primitive::of(Primitive::triangles_tag, slot), {corner(0), corner(1), corner(2)},
                            face | features[mesh.material_of(face)]);
        }
    });
    return aggregate;
}

}  // namespace minirt
