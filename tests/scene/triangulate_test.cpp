#include "minirt/scene/triangulate.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <random>

#include "support/catch.hpp"

using namespace minirt;

namespace {

using Outline = std::vector<glm::dvec2>;

double wedge(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

/// By the shoelace formula.
double signed_area(const Outline& outline) {
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) area += wedge(outline[i], outline[(i + 1) % outline.size()]) / 2;
    return area;
}

/// Random points, joined in any order and then untangled: reversing a stretch of the path removes a crossing.
Outline random_simple_outline(std::mt19937& random) {
    std::uniform_real_distribution<double> place(-1, 1);
    Outline p(4 + random() % (random() % 2 == 0 ? 3 : 40));
    for (glm::dvec2& point : p) point = {place(random), place(random)};
    const auto parts = [&](std::size_t edge, std::size_t other) {
        const glm::dvec2 along = p[(edge + 1) % p.size()] - p[edge];
        return wedge(along, p[other] - p[edge]) * wedge(along, p[(other + 1) % p.size()] - p[edge]) < -1e-15;
    };
    for (bool tangled = true; std::exchange(tangled, false);) {
        for (std::size_t i = 0; i < p.size(); ++i) {
            for (std::size_t j = i + 2; j < p.size(); ++j) {
                if (!parts(i, j) || !parts(j, i)) continue;
                std::reverse(&p[i + 1], &p[j] + 1);
                tangled = true;
            }
        }
    }
    return p;
}

/// Columns of whole heights, as in a floor plan: many corners are in line, and some are repeated.
Outline random_skyline(std::mt19937& random) {
    const int columns = 2 + int(random() % 12);
    Outline outline{{0, 0}, {columns, 0}};
    for (int x = columns; x > 0; --x) {
        const auto height = 1 + random() % 4;
        outline.insert(outline.end(), {{x, height}, {x - 1, height}});
    }
    return outline;
}

/// A wall with a row of windows, each joined to the bottom edge by a cut.
Outline random_wall(std::mt19937& random) {
    const int windows = 1 + int(random() % 4);
    Outline outline{{0, 0}};
    for (int x = 1; x < 2 * windows; x += 2) {
        const auto low = 1 + random() % 2;
        const auto high = low + 1 + random() % 2;
        outline.insert(outline.end(), {{x, 0}, {x, low}, {x, high}, {x + 1, high}, {x + 1, low}, {x, low}, {x, 0}});
    }
    outline.insert(outline.end(), {{2 * windows + 1, 0}, {2 * windows + 1, 5}, {0, 5}});
    return outline;
}

/// At any size and place, and in any plane; half the time, in one of the world's.
std::vector<dvec3> placed_at_random(const Outline& outline, std::mt19937& random) {
    std::normal_distribution<double> normal;
    const glm::dquat any_turn = normalize(glm::dquat{normal(random), normal(random), normal(random), normal(random)});
    const glm::dquat rotation =
        random() % 2 == 0 ? any_turn : glm::dquat(dvec3(random() % 4, random() % 4, 0) * glm::half_pi<double>());
    const double scale = std::pow(10, 2 * normal(random));
    const dvec3 place = dvec3{normal(random), normal(random), normal(random)} * std::pow(10, random() % 7);
    std::vector<dvec3> polygon;
    for (const glm::dvec2& point : outline) polygon.push_back(scale * (place + rotation * dvec3(point, 0)));
    return polygon;
}

}  // namespace

TEST_CASE("a polygon's triangles have its area and its winding, in any plane and place") {
    const int kind = GENERATE(0, 1, 2);
    std::mt19937 random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        Outline outline = std::array{random_simple_outline, random_skyline, random_wall}[kind](random);
        std::rotate(outline.begin(), outline.begin() + int(random() % outline.size()), outline.end());
        if (random() % 2 == 0) std::reverse(outline.begin(), outline.end());
        std::vector<CornerTriple> triangles;
        triangulate(placed_at_random(outline, random), triangles);
        double covered = 0;
        double wound = 0;
        for (const auto& [a, b, c] : triangles) {
            const double area = signed_area({outline.at(a), outline.at(b), outline.at(c)});
            covered += std::abs(area);
            wound += area;
        }
        CAPTURE(kind, trial);
        REQUIRE(triangles.size() == outline.size() - 2);
        REQUIRE(covered == Approx(std::abs(signed_area(outline))));
        REQUIRE(wound == Approx(signed_area(outline)));
    }
}

TEST_CASE("a polygon that crosses itself, or has no area, still gives all its triangles") {
    std::mt19937 random(2);
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<dvec3> polygon(3 + random() % 20);
        for (dvec3& point : polygon) point = dvec3{random() % 3, random() % 3, random() % 3} * double(trial % 3);
        std::vector<CornerTriple> triangles;
        triangulate(polygon, triangles);
        REQUIRE(triangles.size() == polygon.size() - 2);
    }
}
