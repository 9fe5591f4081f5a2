#include "minirt/scene/smooth_normals.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <memory>
#include <numbers>
#include <optional>

#include "minirt/platform/prefault.hpp"
#include "minirt/scene/vectors.hpp"
#include "scene/vertex_corners.hpp"
#include "scene/vertex_fan.hpp"

namespace minirt {
namespace {

constexpr std::size_t chunk_size = 4096;        ///< The vertices or triangles of one parallel task.
constexpr std::size_t largest_exact_fan = 256;  ///< Comparing all pairs is quadratic, so larger fans are clustered.
constexpr double angle_slack = 0.05;            ///< Degrees. An edge of exactly the given angle is smoothed.

std::size_t chunks_in(std::size_t count) { return (count + chunk_size - 1) / chunk_size; }

/// Calls `work(chunk, begin, end)` in parallel, on ranges that do not depend on the number of threads.
void for_each_chunk(std::size_t count, const auto& work) {
    tbb::parallel_for(std::size_t{0}, chunks_in(count), [&](std::size_t chunk) {
        work(chunk, chunk * chunk_size, std::min(count, (chunk + 1) * chunk_size));
    });
}

/// Fills in the normals that the file gives. Returns whether any corner is left without one.
bool keep_given_normals(const TriangleMesh& mesh, SmoothNormals& result) {
    result.normals.resize(mesh.normals.values.size());
    reserve_to_fill(result.indices, mesh.triangles.size());
    result.indices.assign(mesh.triangles.size(), {-1, -1, -1});
    if (mesh.normals.values.empty()) return true;
    std::transform(mesh.normals.values.begin(), mesh.normals.values.end(), result.normals.begin(),
                   [](const dvec3& normal) {
                       const double size = length(normal);
                       return std::isnormal(size) ? glm::vec3(normal / size) : glm::vec3(0);
                   });
    std::atomic<bool> any_missing = false;
    for_each_chunk(mesh.triangles.size(), [&](std::size_t, std::size_t begin, std::size_t end) {
        bool missing = false;
        for (std::size_t triangle = begin; triangle < end; ++triangle) {
            for (int n = 0; n < 3; ++n) {
                const std::int32_t given = mesh.indices_of(mesh.normals, triangle)[n];
                const bool usable = given >= 0 && result.normals[given] != glm::vec3(0);
                result.indices[triangle][n] = usable ? given : -1;
                missing |= !usable;
            }
        }
        if (missing) any_missing = true;
    });
    return any_missing;
}

/// atan2 for y > 0, to about 0.1%, which is ample for a weight. It has no branch, and a tenth of the exact one's cost.
float rough_atan2(double y, double x) {
    constexpr double quarter_turn = std::numbers::pi / 2;
    const double ratio = std::min(y, std::abs(x)) / std::max(y, std::abs(x));
    const double square = ratio * ratio;
    const double octant = ratio * (0.9992150 + square * (-0.3211819 + square * (0.1462766 - square * 0.0389929)));
    const double from_vertical = quarter_turn / 2 + std::copysign(quarter_turn / 2 - octant, std::abs(x) - y);
    return float(quarter_turn - std::copysign(from_vertical, x));
}

struct FaceShape {
    glm::vec3 normal;  ///< Zero if the face has no area.
    std::array<float, 3> angles;
};

FaceShape face_shape(const TriangleMesh& mesh, std::size_t triangle) {
    const auto corner = [&](int n) { return dvec3(mesh.positions[mesh.triangles[triangle][n]]); };
    const dvec3 ab = corner(1) - corner(0);
    const dvec3 bc = corner(2) - corner(1);
    const dvec3 ca = corner(0) - corner(2);
    const dvec3 area = cross(ab, bc);
    const double size = length(area);
    if (size == 0) return {glm::vec3(0), {}};
    return {area * (1 / size),
            {rough_atan2(size, -dot(ca, ab)), rough_atan2(size, -dot(ab, bc)), rough_atan2(size, -dot(bc, ca))}};
}

/// Computes the missing normals of one chunk of vertices, and numbers them as if they came right after the file's.
class VertexSmoother {
  public:
    VertexSmoother(const TriangleMesh& mesh, const VertexCorners& corners, const FaceShape* faces, double degrees,
                   SmoothNormals& result)
        : mesh_(mesh),
          corners_(corners),
          faces_(faces),
          result_(result),
          cos_angle_(degrees >= 180 ? -2 : float(std::cos(glm::radians(degrees + angle_slack)))),
          cos_half_angle_(float(std::cos(glm::radians(std::min(degrees, 60.0) / 2)))) {}

    std::vector<glm::vec3> smooth(std::size_t begin, std::size_t end) {
        normals_.reserve(end - begin);
        for (std::size_t vertex = begin; vertex < end; ++vertex) {
            const std::span<const std::uint32_t> corners = corners_.at(vertex);
            if (!smooth_as_one(corners)) smooth_each(gather(corners));
        }
        return std::move(normals_);
    }

  private:
    std::span<Wedge> gather(std::span<const std::uint32_t> corners) {
        if (wedges_.size() < corners.size()) wedges_.resize(corners.size());
        std::size_t count = 0;
        for (const std::uint32_t corner : corners) {
            const FaceShape& face = faces_[corner / 3];
            wedges_[count] = {.normal = face.normal, .angle = face.angles[corner % 3], .corner = corner};
            count += face.angles[corner % 3] > 0 ? 1 : 0;
        }
        return {wedges_.data(), count};
    }

    /// The usual case: every face is within half the angle of the mean, and so within the angle of every other.
    bool smooth_as_one(std::span<const std::uint32_t> corners) {
        glm::vec3 sum(0);
        for (const std::uint32_t corner : corners)
            sum += faces_[corner / 3].normal * faces_[corner / 3].angles[corner % 3];
        const glm::vec3 mean = unit_or_zero(sum);
        for (const std::uint32_t corner : corners) {
            const FaceShape& face = faces_[corner / 3];
            if (dot(face.normal, mean) < cos_half_angle_ && face.angles[corner % 3] > 0) return false;
        }
        const auto index = std::int32_t(mesh_.normals.values.size() + normals_.size());
        bool is_used = false;
        for (const std::uint32_t corner : corners) {
            const FaceShape& face = faces_[corner / 3];
            if (!(face.angles[corner % 3] > 0) || !takes_normal(corner, face.normal, mean)) continue;
            index_at(corner) = index;
            is_used = true;
        }
        if (is_used) normals_.push_back(mean);
        return true;
    }

    void smooth_each(std::span<Wedge> fan) {
        for (Wedge& wedge : fan) {
            const auto& triangle = mesh_.triangles[wedge.corner / 3];
            wedge.next = corners_.vertex_of(triangle[(wedge.corner + 1) % 3]);
            wedge.previous = corners_.vertex_of(triangle[(wedge.corner + 2) % 3]);
        }
        orient(fan);
        std::vector<Wedge> clusters;
        if (fan.size() > largest_exact_fan) clusters = clustered(fan, largest_exact_fan);
        const std::span<const Wedge> neighbours = clusters.empty() ? fan : std::span(clusters);
        for (const Wedge& wedge : fan) assign(wedge, mean_within(neighbours, wedge.normal, cos_angle_));
    }

    /// Zero where the normals of a sum have cancelled.
    static glm::vec3 unit_or_zero(const glm::vec3& sum) {
        const float square = dot(sum, sum);
        return square > 1e-12F ? sum * (1 / std::sqrt(square)) : glm::vec3(0);
    }

    static glm::vec3 mean_within(std::span<const Wedge> fan, const glm::vec3& centre, float least_cosine) {
        glm::vec3 sum(0);
        for (const Wedge& wedge : fan)
            sum += wedge.normal * (wedge.angle * float(dot(wedge.normal, centre) >= least_cosine));
        return unit_or_zero(sum);
    }

    std::int32_t& index_at(std::uint32_t corner) { return result_.indices[corner / 3][corner % 3]; }

    /// Not if the file gave the corner one, or if the face's own will do.
    bool takes_normal(std::uint32_t corner, const glm::vec3& face_normal, const glm::vec3& mean) {
        const glm::vec3 change = mean - face_normal;
        return index_at(corner) < 0 && dot(change, change) >= 1e-11F;
    }

    void assign(const Wedge& wedge, const glm::vec3& mean) {
        if (mean == glm::vec3(0) || !takes_normal(wedge.corner, wedge.normal, mean)) return;
        const glm::vec3 normal = wedge.flipped ? -mean : mean;
        if (normals_.empty() || normals_.back() != normal) normals_.push_back(normal);
        index_at(wedge.corner) = std::int32_t(mesh_.normals.values.size() + normals_.size() - 1);
    }

    const TriangleMesh& mesh_;
    const VertexCorners& corners_;
    const FaceShape* faces_;
    SmoothNormals& result_;
    float cos_angle_;
    float cos_half_angle_;
    std::vector<Wedge> wedges_;
    std::vector<glm::vec3> normals_;
};

/// Appends each chunk's normals to the file's, and moves the chunk's indices along with them.
void join_chunks(const std::vector<std::vector<glm::vec3>>& chunks, const TriangleMesh& mesh,
                 const VertexCorners& corners, SmoothNormals& result) {
    std::vector<std::int32_t> offsets{0};
    for (const std::vector<glm::vec3>& chunk : chunks) offsets.push_back(offsets.back() + std::int32_t(chunk.size()));
    const auto given = std::int32_t(mesh.normals.values.size());
    reserve_to_fill(result.normals, mesh.normals.values.size() + offsets.back());
    for (const auto& chunk : chunks) result.normals.insert(result.normals.end(), chunk.begin(), chunk.end());
    for_each_chunk(mesh.triangles.size(), [&](std::size_t, std::size_t begin, std::size_t end) {
        for (std::size_t triangle = begin; triangle < end; ++triangle) {
            for (int n = 0; n < 3; ++n) {
                std::int32_t& index = result.indices[triangle][n];
                if (index >= given) index += offsets[corners.vertex_of(mesh.triangles[triangle][n]) / chunk_size];
            }
        }
    });
}

}  // namespace

SmoothNormals smooth_normals(const TriangleMesh& mesh, double degrees) {
    SmoothNormals result;
    if (!keep_given_normals(mesh, result) || degrees <= 0) return result;

    std::optional<VertexCorners> corners;
    // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would first be zeroed, by one thread.
    const auto faces = std::make_unique_for_overwrite<FaceShape[]>(mesh.triangles.size());
    const auto shape_faces = [&](std::size_t, std::size_t begin, std::size_t end) {
        prefault(&faces[begin], end - begin);
        for (std::size_t triangle = begin; triangle < end; ++triangle) faces[triangle] = face_shape(mesh, triangle);
    };
    tbb::parallel_invoke([&] { corners.emplace(mesh); }, [&] { for_each_chunk(mesh.triangles.size(), shape_faces); });

    std::vector<std::vector<glm::vec3>> chunks(chunks_in(mesh.positions.size()));
    for_each_chunk(mesh.positions.size(), [&](std::size_t chunk, std::size_t begin, std::size_t end) {
        chunks[chunk] = VertexSmoother(mesh, *corners, faces.get(), degrees, result).smooth(begin, end);
    });
    join_chunks(chunks, mesh, *corners, result);
    return result;
}

}  // namespace minirt
