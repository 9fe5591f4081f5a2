#include "scene/vertex_fan.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <optional>

namespace minirt {
namespace {

constexpr std::uint32_t no_wedge = UINT32_MAX;

/// In a closed fan that is wound one way, every edge is left once and entered once.
bool is_closed_and_consistent(std::span<const Wedge> fan) {
    const auto hash = [](std::uint64_t vertex) { return vertex * vertex * vertex + vertex; };
    std::uint64_t balance = 0;
    for (const Wedge& wedge : fan) balance += hash(wedge.next) - hash(wedge.previous);
    return balance == 0;
}

/// Wedge w has the sides 2w, towards `next`, and 2w + 1. Gives the side that each one lies against, where an edge has
/// exactly two.
std::vector<std::uint32_t> opposite_sides(std::span<const Wedge> fan) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> sides;  // The edge's far vertex, and the side.
    sides.reserve(2 * fan.size());
    for (const Wedge& wedge : fan) {
        for (const std::uint32_t vertex : {wedge.next, wedge.previous}) sides.emplace_back(vertex, sides.size());
    }
    std::sort(sides.begin(), sides.end());
    std::vector<std::uint32_t> opposite(sides.size(), no_wedge);
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
        while (end < sides.size() && sides[end].first == sides[first].first) ++end;
        if (end - first != 2) continue;
        opposite[sides[first].second] = sides[first + 1].second;
        opposite[sides[first + 1].second] = sides[first].second;
    }
    return opposite;
}

/// Each wedge joins the first cluster that began within `radius` of its normal. Nothing if that makes too many.
std::optional<std::vector<Wedge>> clustered_within(std::span<const Wedge> fan, float radius, std::size_t most) {
    std::vector<glm::vec3> seeds;
    std::vector<glm::vec3> sums;
    for (const Wedge& wedge : fan) {
        const auto is_near = [&](const glm::vec3& seed) {
            return dot(seed - wedge.normal, seed - wedge.normal) <= radius * radius;
        };
        const auto found = std::size_t(seeds.rend() - std::find_if(seeds.rbegin(), seeds.rend(), is_near));
        if (found > 0) {
            sums[found - 1] += wedge.normal * wedge.angle;
            continue;
        }
        if (seeds.size() == most) return std::nullopt;
        seeds.push_back(wedge.normal);
        sums.push_back(wedge.normal * wedge.angle);
    }
    std::vector<Wedge> clusters;
    for (const glm::vec3& sum : sums) {
        if (const float weight = length(sum); weight > 0) clusters.push_back({.normal = sum / weight, .angle = weight});
    }
    return clusters;
}

}  // namespace

void orient(std::span<Wedge> fan) {
    if (is_closed_and_consistent(fan)) return;
    const std::vector<std::uint32_t> opposite = opposite_sides(fan);
    std::vector<bool> visited(fan.size());
    const auto walk_out_of = [&](std::uint32_t side) {
        for (; opposite[side] != no_wedge && !visited[opposite[side] / 2]; side = opposite[side] ^ 1) {
            // Neighbours that are wound alike pass along their common edge in opposite directions.
            const bool wound_alike = side % 2 != opposite[side] % 2;
            Wedge& neighbour = fan[opposite[side] / 2];
            neighbour.flipped = fan[side / 2].flipped == wound_alike;
            if (neighbour.flipped) neighbour.normal = -neighbour.normal;
            visited[opposite[side] / 2] = true;
        }
    };
    for (std::uint32_t wedge = 0; wedge < fan.size(); ++wedge) {
        if (visited[wedge]) continue;
        visited[wedge] = true;
        walk_out_of(2 * wedge);
        walk_out_of(2 * wedge + 1);
    }
}

std::vector<Wedge> clustered(std::span<const Wedge> fan, std::size_t most) {
    float radius = 1.0F / 512;
    std::optional<std::vector<Wedge>> clusters;
    while (!clusters) {
        clusters = clustered_within(fan, radius, most);
        radius *= 2;
    }
    return *clusters;
}

}  // namespace minirt
