#include "minirt/scene/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace minirt {
namespace {

/// Whole coordinates of up to 30 bits, so that `turn` is exact and its answers never contradict each other.
using Point = glm::vec<2, std::int64_t>;

/// Positive if the path a, b, c turns left; zero if the three are in line.
std::int64_t turn(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The polygon as seen along the world axis nearest to its normal, from the side where it runs anticlockwise.
std::vector<Point> flattened(std::span<const dvec3> polygon) {
    dvec3 normal(0);
    double radius = 0;
    for (std::size_t i = 1; i < polygon.size(); ++i) {
        normal += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
        radius = std::max(radius, distance(polygon[i], polygon[0]));
    }
    const dvec3 size = abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const int across = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const int up = 3 - axis - across;
    const double scale = radius > 0 ? (1 << 29) / radius : 0;
    std::vector<Point> points;
    points.reserve(polygon.size());
    for (const dvec3& corner : polygon) {
        const dvec3 offset = round((corner - polygon[0]) * scale);
        points.emplace_back(offset[across], offset[up]);
    }
    return points;
}

/// Cuts off one ear after another: a convex corner whose triangle holds no other corner. Meisters, 1975.
class EarClipper {
  public:
    explicit EarClipper(const std::vector<Point>& points) {
        const auto count = std::uint32_t(points.size());
        for (std::uint32_t i = 0; i < count; ++i)
            ring_.push_back({points[i], (i + count - 1) % count, (i + 1) % count});
        for (std::uint32_t i = 0; i < count; ++i) {
            enqueue(i);
            if (turn_at(i) <= 0) concave_.push_back(i);
        }
        std::ranges::sort(concave_, {}, [&](std::uint32_t i) { return x_of(i); });
    }

    void clip_all(std::vector<CornerTriple>& triangles) {
        std::uint32_t survivor = 0;
        for (std::size_t left = ring_.size(); left >= 3; --left) {
            const std::uint32_t ear = next_ear(survivor);
            Corner& corner = ring_[ear];
            triangles.push_back({corner.previous, ear, corner.next});
            corner.clipped = true;
            ring_[corner.previous].next = corner.next;
            ring_[corner.next].previous = corner.previous;
            enqueue(corner.previous);
            enqueue(corner.next);
            survivor = corner.next;
        }
    }

  private:
    struct Corner {
        Point point;
        std::uint32_t previous;
        std::uint32_t next;
        std::size_t place_in_queue = 0;
        bool clipped = false;
    };

    std::int64_t x_of(std::uint32_t i) const { return ring_[i].point.x; }

    std::int64_t turn_at(std::uint32_t i) const {
        return turn(ring_[ring_[i].previous].point, ring_[i].point, ring_[ring_[i].next].point);
    }

    /// An ear's neighbours go to the back, so the polygon shrinks from all sides rather than as a fan of slivers.
    void enqueue(std::uint32_t i) {
        ring_[i].place_in_queue = queue_.size();
        queue_.push_back(i);
    }

    /// A polygon that crosses itself may have no ear, and then loses `fallback`.
    std::uint32_t next_ear(std::uint32_t fallback) {
        while (front_ < queue_.size()) {
            const std::uint32_t i = queue_[front_];
            if (ring_[i].place_in_queue == front_++ && !ring_[i].clipped && is_ear(i)) return i;
        }
        return fallback;
    }

    bool is_ear(std::uint32_t i) const {
        const Point a = ring_[ring_[i].previous].point;
        const Point b = ring_[i].point;
        const Point c = ring_[ring_[i].next].point;
        if (turn_at(i) < 0) return false;
        // A repeated corner or a spike can go. A straight corner stays, or the face next to it would show a crack.
        if (turn_at(i) == 0) return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
        const auto by_x = [&](std::uint32_t other) { return x_of(other); };
        const auto first = std::ranges::lower_bound(concave_, std::min({a.x, b.x, c.x}), {}, by_x);
        const auto last = std::ranges::upper_bound(concave_, std::max({a.x, b.x, c.x}), {}, by_x);
        return std::none_of(first, last, [&](std::uint32_t other) {
            const Point p = ring_[other].point;
            return !ring_[other].clipped && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a &&
                   p != b && p != c;
        });
    }

    std::vector<Corner> ring_;
    std::vector<std::uint32_t> concave_;  ///< By x. A triangle that holds any corner holds one of these.
    std::vector<std::uint32_t> queue_;    ///< Corners to test. Only a corner's latest entry counts.
    std::size_t front_ = 0;
};

/// Along the shorter diagonal, unless only the other one lies inside.
void split_quad(std::span<const dvec3> quad, std::vector<CornerTriple>& triangles) {
    const auto is_inside = [&](int from) {
        const dvec3 diagonal = quad[from + 2] - quad[from];
        return dot(cross(quad[from + 1] - quad[from], diagonal), cross(diagonal, quad[(from + 3) % 4] - quad[from])) >
               0;
    };
    const bool first_is_shorter = distance(quad[0], quad[2]) < distance(quad[1], quad[3]);
    if (is_inside(0) == is_inside(1) ? first_is_shorter : is_inside(0)) {
        triangles = {{0, 1, 2}, {0, 2, 3}};
    } else {
        triangles = {{0, 1, 3}, {1, 2, 3}};
    }
}

}  // namespace

void triangulate(std::span<const dvec3> polygon, std::vector<CornerTriple>& triangles) {
    triangles.clear();
    if (polygon.size() == 3) return triangles.push_back({0, 1, 2});
    if (polygon.size() == 4) return split_quad(polygon, triangles);
    EarClipper(flattened(polygon)).clip_all(triangles);
}

}  // namespace minirt
