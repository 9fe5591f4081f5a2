#include "render/world/face_references.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "minirt/platform/prefault.hpp"

namespace minirt {
namespace {

constexpr std::size_t faces_per_task = 4096;

/// With more references than this for each face, pairs would leave the leaves too empty.
constexpr double most_references_per_face = 0.6;

bool share_an_edge(const CornerIndices& one, const CornerIndices& other) {
    int shared = 0;
    for (const std::int32_t index : one)
        shared += int(index == other[0]) | int(index == other[1]) | int(index == other[2]);
    return shared >= 2;
}

/// Calls `visit(first_face, count)` for the faces of one task, singly or in pairs.
void for_each_run(const TriangleMesh& mesh, std::size_t task, bool in_pairs, const auto& visit) {
    const std::size_t end = std::min((task + 1) * faces_per_task, mesh.triangles.size());
    for (auto face = static_cast<std::uint32_t>(task * faces_per_task); face < end; ++face) {
        if (in_pairs && face + 1 < end && share_an_edge(mesh.triangles[face], mesh.triangles[face + 1])) {
            visit(face++, 2U);
        } else {
            visit(face, 1U);
        }
    }
}

bool has_area(const TriangleMesh& mesh, std::uint32_t face) {
    const auto corner = [&](int n) { return dvec3(mesh.positions[mesh.triangles[face][n]]); };
    return cross(corner(1) - corner(0), corner(2) - corner(0)) != dvec3(0);
}

/// Its leaf group is zero if none of the faces has an area.
PrimRef reference_to(const Aggregate& aggregate, std::uint32_t first, std::uint32_t count) {
    const TriangleMesh& mesh = *aggregate.mesh;
    std::uint32_t last = first + count - 1;
    if (count == 2 && !has_area(mesh, last)) --last;
    if (!has_area(mesh, first) && first++ == last) return PrimRef::of({}, 0, 0);
    Aabb own;
    for (const std::uint32_t face : {first, last}) {
        for (const std::int32_t index : mesh.triangles[face]) {
            const Float4 corner = to_float4(mesh.positions[index]);
            own.grow({corner, corner});
        }
    }
    const Bounds scaled{own.bounds().low * aggregate.mesh_scale, own.bounds().high * aggregate.mesh_scale};
    return PrimRef::of(Aabb::around(scaled, aggregate.bvh_origin), 2 * first + (last - first), 1);
}

}  // namespace

FaceReferences references_to_faces(const Aggregate& aggregate) {
    const TriangleMesh& mesh = *aggregate.mesh;
    const std::size_t tasks = (mesh.triangles.size() + faces_per_task - 1) / faces_per_task;
    std::vector<std::size_t> starts(tasks + 1);
    tbb::parallel_for(std::size_t{0}, tasks, [&](std::size_t task) {
        std::size_t runs = 0;
        for_each_run(mesh, task, true, [&](std::uint32_t, std::uint32_t) { ++runs; });
        starts[task + 1] = runs;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const bool in_pairs = double(starts.back()) <= most_references_per_face * double(mesh.triangles.size());

    LargeVector<PrimRef> references(in_pairs ? starts.back() : mesh.triangles.size());
    const auto is_left_out = [](const PrimRef& reference) { return reference.leaf_group() == 0; };
    std::atomic<bool> any_left_out = false;
    tbb::parallel_for(std::size_t{0}, tasks, [&](std::size_t task) {
        PrimRef* next = &references[in_pairs ? starts[task] : task * faces_per_task];
        prefault(next, starts[task + 1] - starts[task]);
        for_each_run(mesh, task, in_pairs, [&](std::uint32_t first, std::uint32_t count) {
            if (is_left_out(*next++ = reference_to(aggregate, first, count))) any_left_out = true;
        });
    });
    if (any_left_out) std::erase_if(references, is_left_out);
    return {std::move(references), in_pairs ? 2 : 1};
}

}  // namespace minirt
