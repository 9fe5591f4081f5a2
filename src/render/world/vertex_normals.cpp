#include <algorithm>
#include <cmath>
#include <cstring>

#include "minirt/scene/smooth_normals.hpp"
#include "render/world/mesh.hpp"

namespace minirt {
namespace {

using Words = std::uint32_t __attribute__((vector_size(16)));

/// The vectors of four slots in a row. A block's width is a multiple of four.
struct FourVectors {
    Float4 x;
    Float4 y;
    Float4 z;
};

FourVectors vectors_at(const Blocks& blocks, std::uint32_t slot, int first_row) {
    const auto row = [&](int axis) {
        Float4 values;
        std::memcpy(&values, &blocks.at(slot, first_row + axis), sizeof values);
        return values;
    };
    return {row(0), row(1), row(2)};
}

Float4 manhattan_length(const FourVectors& v) {
    const auto magnitude = [](Float4 value) { return value > -value ? value : -value; };
    return magnitude(v.x) + magnitude(v.y) + magnitude(v.z);
}

/// Of the vector or its opposite, whichever is on the side of `front`.
Words octahedral(const FourVectors& v, const FourVectors& front) {
    const Float4 size = 32767 / manhattan_length(v);
    const Float4 scale = v.x * front.x + v.y * front.y + v.z * front.z < 0 ? -size : size;
    const Float4 fold = v.z * scale < 0 ? -v.z * scale : Float4{};
    const auto quantized = [&](Float4 value) {
        return __builtin_convertvector(__builtin_convertvector(value + (value < 0 ? -fold : fold) + 32767.5F, Int4),
                                       Words);
    };
    return quantized(v.x * scale) << 16 | quantized(v.y * scale);
}

/// The faces' own, of about unit length. An unused slot gets +z.
FourVectors face_normals(const Blocks& triangles, std::uint32_t slot) {
    const FourVectors ab = vectors_at(triangles, slot, triangle_row::ab);
    const FourVectors ac = vectors_at(triangles, slot, triangle_row::ac);
    const FourVectors normal{ab.y * ac.z - ab.z * ac.y, ab.z * ac.x - ab.x * ac.z, ab.x * ac.y - ab.y * ac.x};
    const Float4 size = manhattan_length(normal);
    const Float4 divisor = size > 0 ? size : Float4{} + 1;
    return {normal.x / divisor, normal.y / divisor, size > 0 ? normal.z / divisor : divisor};
}

/// `indices` has -1 for a corner that takes its face's normal.
Blocks encoded_normals(const Blocks& triangles, std::span<const glm::vec3> normals,
                       std::span<const CornerIndices> indices) {
    Blocks encoded(triangles.width(), vertex_normal_rows);
    encoded.commit(triangles.slot_count(), [&](std::uint32_t first, std::uint32_t end) {
        const auto face_in = [&](std::uint32_t slot) {
            return slot < end ? triangles.word(slot, triangle_row::id) & ~traversal_features : 0;
        };
        for (std::uint32_t slot = first; slot < end; slot += 4) {
            for (const std::uint32_t n : {0, 2}) prefetch_corners(slot + n, face_in, indices, normals);
            const FourVectors flat = face_normals(triangles, slot);
            const std::array faces{indices[face_in(slot)], indices[face_in(slot + 1)], indices[face_in(slot + 2)],
                                   indices[face_in(slot + 3)]};
            for (int corner = 0; corner < 3; ++corner) {
                const auto at = [&](int n) {
                    return faces[n][corner] < 0 ? glm::vec3(flat.x[n], flat.y[n], flat.z[n])
                                                : normals[faces[n][corner]];
                };
                const std::array<glm::vec3, 4> given{at(0), at(1), at(2), at(3)};
                const auto along = [&](int axis) {
                    return Float4{given[0][axis], given[1][axis], given[2][axis], given[3][axis]};
                };
                const Words words = octahedral({along(0), along(1), along(2)}, flat);
                std::memcpy(&encoded.at(slot, corner), &words, sizeof words);
            }
        }
    });
    return encoded;
}

/// Whether the file gives every corner a normal that floats can work with as it is.
bool has_all_normals(const TriangleMesh& mesh) {
    const auto is_usable = [](const glm::vec3& normal) { return std::isnormal(dot(normal, normal)); };
    const auto is_whole = [](const CornerIndices& corners) { return std::ranges::min(corners) >= 0; };
    return !mesh.normals.values.empty() && std::ranges::all_of(mesh.normals.values, is_usable) &&
           std::ranges::all_of(mesh.normals.indices, is_whole);
}

}  // namespace

Blocks vertex_normals_of(const Aggregate& aggregate, double smoothing_degrees) {
    const TriangleMesh& mesh = *aggregate.mesh;
    if (has_all_normals(mesh)) {
        return encoded_normals(aggregate.triangles, mesh.normals.values,
                               mesh.normals.indices.empty() ? mesh.triangles : mesh.normals.indices);
    }
    const SmoothNormals smooth = smooth_normals(mesh, smoothing_degrees);
    const auto is_flat = [](const CornerIndices& corners) { return std::ranges::max(corners) < 0; };
    if (std::ranges::all_of(smooth.indices, is_flat)) return {};
    return encoded_normals(aggregate.triangles, smooth.normals, smooth.indices);
}

}  // namespace minirt
