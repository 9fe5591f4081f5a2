#include "minirt/scene/smooth_normals.hpp"

#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <numbers>
#include <random>

#include "minirt/scene/vectors.hpp"
#include "support/catch.hpp"

using namespace minirt;

namespace {

constexpr double turn = 2 * std::numbers::pi;

/// Every triangle has vertices of its own, so the whole mesh is seams.
void add_face(TriangleMesh& mesh, const dvec3& a, const dvec3& b, const dvec3& c) {
    const auto first = std::int32_t(mesh.positions.size());
    for (const glm::vec3 position : {a, b, c}) {
        mesh.positions.push_back(position);
        mesh.low = min(mesh.low, position);
        mesh.high = max(mesh.high, position);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
}

TriangleMesh grid_mesh(int columns, int rows, const std::function<dvec3(int, int)>& at) {
    TriangleMesh mesh;
    for (int x = 0; x < columns; ++x) {
        for (int y = 0; y < rows; ++y) {
            add_face(mesh, at(x, y), at(x, y + 1), at(x + 1, y + 1));
            add_face(mesh, at(x, y), at(x + 1, y + 1), at(x + 1, y));
        }
    }
    return mesh;
}

/// The surface that a profile of radii and heights sweeps round the y axis.
TriangleMesh lathe(int sides, const std::vector<glm::dvec2>& profile) {
    return grid_mesh(sides, int(profile.size()) - 1, [&](int x, int y) {
        return dvec3(profile[y].x * std::cos(turn * x / sides), profile[y].y,
                     profile[y].x * std::sin(turn * x / sides));
    });
}

TriangleMesh can(int sides) { return lathe(sides, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}); }

dvec3 point_of(const TriangleMesh& mesh, std::size_t face, int n) {
    return mesh.positions[mesh.triangles[face][n % 3]];
}

dvec3 area_of(const TriangleMesh& mesh, std::size_t face) {
    return cross(point_of(mesh, face, 1) - point_of(mesh, face, 0), point_of(mesh, face, 2) - point_of(mesh, face, 0));
}

/// The largest distance of a corner's normal from `expected(its point, its face's normal)`.
double worst_error(const TriangleMesh& mesh, double degrees, const std::function<dvec3(dvec3, dvec3)>& expected) {
    const SmoothNormals smooth = smooth_normals(mesh, degrees);
    double worst = 0;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        if (length(area_of(mesh, face)) < 1e-12) continue;
        const dvec3 own = normalize(area_of(mesh, face));
        for (int n = 0; n < 3; ++n) {
            const std::int32_t index = smooth.indices.at(face)[n];
            const dvec3 normal = index < 0 ? own : dvec3(smooth.normals.at(index));
            const double error = distance(normal, normalize(expected(point_of(mesh, face, n), own)));
            worst = std::isnan(error) ? 2 : std::max(worst, error);
        }
    }
    return worst;
}

dvec3 faceted(const dvec3&, const dvec3& own) { return own; }

dvec3 round_side_and_flat_ends(const dvec3& point, const dvec3& own) {
    const dvec3 outwards(point.x, 0, point.z);
    return std::abs(own.y) > 0.5 ? own : outwards * dot(outwards, own);
}

void flip_at_random(TriangleMesh& mesh) {
    std::mt19937 random(1);
    for (auto& triangle : mesh.triangles) {
        if (random() % 2 == 0) std::swap(triangle[0], triangle[1]);
    }
}

}  // namespace

TEST_CASE("a can has a smooth side and sharp rims, across seams and however it is wound") {
    TriangleMesh mesh = can(GENERATE(12, 32, 1000));
    if (GENERATE(false, true)) flip_at_random(mesh);
    CHECK(worst_error(mesh, 30, round_side_and_flat_ends) < 1e-3);
    CHECK(worst_error(mesh, 0, faceted) < 1e-9);
}

TEST_CASE("edges sharper than the angle stay sharp") {
    CHECK(worst_error(can(11), 30, faceted) < 1e-5);
    CHECK(worst_error(can(11), 33, round_side_and_flat_ends) < 1e-3);
    TriangleMesh blade;
    add_face(blade, {0, 0, 0}, {0, 1, 0}, {1, 0, 0.1});
    add_face(blade, {0, 1, 0}, {0, 0, 0}, {1, 0, -0.1});
    CHECK(worst_error(blade, 30, faceted) < 1e-5);
}

TEST_CASE("at 180 degrees a cube's normals point from its centre, however its sides are split and wound") {
    const double radius = std::sqrt(2.0);
    TriangleMesh cube = lathe(4, {{0, -1}, {radius, -1}, {radius, 1}, {0, 1}});
    if (GENERATE(false, true)) flip_at_random(cube);
    CHECK(worst_error(cube, 180, [](const dvec3& point, const dvec3& own) { return point * dot(point, own); }) < 2e-3);
}

TEST_CASE("a rough surface's normals are those of a search through every face") {
    const TriangleMesh mesh = grid_mesh(19, 19, [](int x, int y) {
        return dvec3(x + 0.3 * std::sin(7 * y + x), 0.5 * std::sin(x * x + 3 * y * y), y + 0.3 * std::sin(5 * x + y));
    });
    const double degrees = GENERATE(20, 45, 180);
    const auto searched = [&](const dvec3& point, const dvec3& own) {
        dvec3 sum(0);
        for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
            for (int n = 0; n < 3; ++n) {
                if (point_of(mesh, face, n) != point) continue;
                const dvec3 normal = normalize(area_of(mesh, face));
                const auto edge = [&](int to) { return normalize(point_of(mesh, face, n + to) - point); };
                if (std::acos(std::min(dot(normal, own), 1.0)) <= (degrees + 0.05) * turn / 360)
                    sum += normal * std::acos(dot(edge(1), edge(2)));
            }
        }
        return sum;
    };
    CHECK(worst_error(mesh, degrees, searched) < 1e-3);
}

TEST_CASE("a cone of very many faces is round up to its apex") {
    TriangleMesh cone = lathe(5000, {{1, 0}, {0, 1}});
    flip_at_random(cone);
    // Normals 30 degrees apart are `arc` apart round the axis, and a mean over that arc is shorter across the axis.
    const double arc = std::acos(2 * std::cos(turn / 12) - 1);
    const auto expected = [&](const dvec3& point, const dvec3& own) {
        return point.y == 0 ? own : own * dvec3(std::sin(arc) / arc, 1, std::sin(arc) / arc);
    };
    CHECK(worst_error(cone, 30, expected) < 0.02);
    CHECK(worst_error(cone, 1, faceted) < 0.02);
}

TEST_CASE("the file's normals are kept where they are usable") {
    TriangleMesh mesh = can(32);
    mesh.normals.values = {{0, 0, 0}, {NAN, 0, 0}, {0, 3, 4}};
    mesh.normals.indices.assign(mesh.triangles.size(), {0, 1, -1});
    CHECK(worst_error(mesh, 30, round_side_and_flat_ends) < 1e-3);
    for (CornerIndices& triangle : mesh.normals.indices) triangle[2] = 2;
    const SmoothNormals smooth = smooth_normals(mesh, GENERATE(0, 30));
    for (const auto& triangle : smooth.indices) CHECK(smooth.normals.at(triangle[2]) == glm::vec3(0, 0.6F, 0.8F));
}
