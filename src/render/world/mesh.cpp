#include "render/world/mesh.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "minirt/scene/smooth_normals.hpp"
#include "render/world/parallel.hpp"

namespace minirt {
namespace {

Triangle face_of(const Aggregate& aggregate, std::uint32_t face) {
    const auto corner = [&](int n) {
        return aggregate.mesh_scale * dvec3(aggregate.mesh->positions[aggregate.mesh->triangles[face][n]]);
    };
    return {corner(0), corner(1), corner(2)};
}

dvec3 area_vector(const Triangle& triangle) { return cross(triangle.b - triangle.a, triangle.c - triangle.a); }

/// Leaves out the faces that have no area.
LargeVector<PrimRef> references_to_faces(const Aggregate& aggregate) {
    LargeVector<PrimRef> references(aggregate.mesh->triangles.size());
    parallel_for_each_index(references.size(), [&](std::uint32_t face) {
        const Triangle t = face_of(aggregate, face);
        const Aabb box = Aabb::around({min(t.a, min(t.b, t.c)), max(t.a, max(t.b, t.c))}, aggregate.bvh_origin);
        references[face] = PrimRef::of(box, face, area_vector(t) == dvec3(0) ? 0 : 1);
    });
    std::erase_if(references, [](const PrimRef& reference) { return reference.leaf_group() == 0; });
    return references;
}

struct PlacedFace {
    std::uint32_t face;
    Primitive primitive;
};

/// Returns where each face is to be stored. The builder's memory is given back before the faces take theirs.
LargeVector<PlacedFace> build_tree(Aggregate& aggregate, int width) {
    LargeVector<PrimRef> references = references_to_faces(aggregate);
    LargeVector<PlacedFace> faces;
    faces.reserve(references.size());
    aggregate.bvh = Bvh(width, references, [&](std::span<const PrimRef> members) {
        const Primitive leaf = aggregate.allocate(Primitive::triangles_tag, members.size());
        for (std::uint32_t n = 0; n < members.size(); ++n) faces.push_back({members[n].id(), leaf.member(n)});
        return leaf.ref;
    });
    return faces;
}

std::uint32_t octahedral(const glm::vec3& normal) {
    const glm::vec3 n = normal / (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z));
    const float fold = std::max(-n.z, 0.0F);
    const auto quantized = [&](float value) {
        return static_cast<std::uint32_t>((value + std::copysign(fold, value)) * 32767 + 32767.5F);
    };
    return quantized(n.x) << 16 | quantized(n.y);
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

    const LargeVector<PlacedFace> faces = build_tree(aggregate, width);
    aggregate.commit();
    parallel_for_each_index(faces.size(), [&](std::uint32_t n) {
        const auto [face, primitive] = faces[n];
        aggregate.store(primitive, face_of(aggregate, face), face | features[mesh.material_of(face)]);
    });
    return aggregate;
}

Blocks vertex_normals_of(const Aggregate& aggregate, double smoothing_degrees) {
    const SmoothNormals smooth = smooth_normals(*aggregate.mesh, smoothing_degrees);
    const auto is_flat = [](const std::array<std::int32_t, 3>& corners) { return std::ranges::max(corners) < 0; };
    if (std::ranges::all_of(smooth.indices, is_flat)) return {};

    const Blocks& triangles = aggregate.triangles;
    Blocks normals(triangles.width(), vertex_normal_rows);
    normals.commit(triangles.slot_count());
    parallel_for_each_index(triangles.slot_count(), [&](std::uint32_t slot) {
        const glm::vec3 flat =
            cross(triangles.vec3_at(slot, triangle_row::ab), triangles.vec3_at(slot, triangle_row::ac));
        if (flat == glm::vec3(0)) return;  // An unused slot.
        const std::uint32_t face = triangles.word(slot, triangle_row::id) & ~traversal_features;
        for (int corner = 0; corner < 3; ++corner) {
            const std::int32_t index = smooth.indices[face][corner];
            const glm::vec3 normal = index < 0 ? flat : smooth.normals[index];
            normals.set_word(slot, corner, octahedral(dot(normal, flat) < 0 ? -normal : normal));
        }
    });
    return normals;
}

}  // namespace minirt
