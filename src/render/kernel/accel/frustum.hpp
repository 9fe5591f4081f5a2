#pragma once

#include <glm/common.hpp>

#include "render/kernel/accel/slab_ray.hpp"

KERNEL_NAMESPACE_BEGIN

/// The axis along which some rays mostly travel. Frusta measure depth along it, and x and y along the other two.
struct DepthAxis {
    int x = 0;
    int y = 1;
    int depth = 2;
    float sign = 1;

    static DepthAxis of(const vec3& direction) {
        const vec3 size = glm::abs(direction);
        if (size.x > size.y && size.x > size.z) return {1, 2, 0, std::copysign(1.0F, direction.x)};
        if (size.y > size.z) return {2, 0, 1, std::copysign(1.0F, direction.y)};
        return {0, 1, 2, std::copysign(1.0F, direction.z)};
    }

    /// The same vector with z as the depth, and back.
    KERNEL vec3 to_frustum(const vec3& v) const { return {v[x], v[y], sign * v[depth]}; }
    KERNEL Vec3 to_frustum(const Vec3Column& v, int i) const {
        return {v.axis[x][i], v.axis[y][i], sign * v.axis[depth][i]};
    }
    KERNEL Vec3 from_frustum(const Vec3& v) const {
        const Float z = sign * v.z;
        if (depth == 0) return {z, v.x, v.y};
        return depth == 1 ? Vec3(v.y, z, v.x) : Vec3(v.x, v.y, z);
    }
};

/// Reads boxes with their axes in a frustum's order. In depth, `low` is the nearer face, and its sign is as stored.
class FrustumBoxReader {
  public:
    explicit FrustumBoxReader(DepthAxis axis = {})
        : x_(node_row::low(axis.x)),
          y_(node_row::low(axis.y)),
          near_(axis.sign > 0 ? node_row::low(axis.depth) : node_row::high(axis.depth)) {}

    /// A node's children, one to a lane.
    KERNEL Boxes children(BlockRows node) const {
        return {{node.row(x_), node.row(y_), node.row(near_)},
                {node.row(x_ + 1), node.row(y_ + 1), node.row(near_ ^ 1)}};
    }

    /// One child, in every lane.
    KERNEL Boxes child(BlockRows slot) const {
        return {{slot.value(x_), slot.value(y_), slot.value(near_)},
                {slot.value(x_ + 1), slot.value(y_ + 1), slot.value(near_ ^ 1)}};
    }

    /// The boxes around a block of spheres, one to a lane.
    KERNEL Boxes spheres(BlockRows block) const {
        const Vec3 centre(block.row(x_ / 2), block.row(y_ / 2), block.row(near_ / 2));
        const Float radius = block.row(sphere_row::radius) + culling_epsilon * max_component(abs(centre));
        const Vec3 half_size(radius, radius, near_ % 2 == 0 ? radius : -radius);
        return {centre - half_size, centre + half_size};
    }

  private:
    std::size_t x_;
    std::size_t y_;
    std::size_t near_;
};

/// Four planes and two depths that enclose some rays. Each side is a line `base + slope * depth` that the rays stay
/// above: in x, y, -x and -y. A frustum may widen, as from the eye, or narrow, as towards a light.
struct Frustum {
    std::array<Float, 4> base;
    std::array<Float, 4> slope;
    Float start;
    Float end;

    /// Its width plus its height.
    KERNEL Float girth(Float depth) const {
        return -(base[0] + base[1] + base[2] + base[3] + (slope[0] + slope[1] + slope[2] + slope[3]) * depth);
    }
};

/// A frustum made ready to test many boxes from a `FrustumBoxReader`.
class FrustumTest {
  public:
    FrustumTest() = default;

    /// `sign` and `shift` take a coordinate in the tree to a depth along the frustum.
    KERNEL FrustumTest(const Frustum& frustum, float sign, float shift)
        : left_(frustum.base[0], frustum.slope[0]),
          bottom_(frustum.base[1], frustum.slope[1]),
          right_(frustum.base[2], frustum.slope[2]),
          top_(frustum.base[3], frustum.slope[3]),
          start_(frustum.start),
          end_(frustum.end),
          sign_(sign),
          shift_(shift) {}

    KERNEL Mask overlaps(const Boxes& box) const {
        const Float from = max(box.low.z * sign_ - shift_, start_);
        const Float to = min(box.high.z * sign_ - shift_, end_);
        const Float gap_x = max(left_.least(from, to) - box.high.x, right_.least(from, to) + box.low.x);
        const Float gap_y = max(bottom_.least(from, to) - box.high.y, top_.least(from, to) + box.low.y);
        return from <= to && max(gap_x, gap_y) <= 0.0F;
    }

  private:
    struct Side {
        Float base;
        Float rising;
        Float falling;

        Side() = default;
        KERNEL Side(Float at_zero, Float slope) : base(at_zero), rising(max(slope, 0)), falling(min(slope, 0)) {}

        KERNEL Float least(Float from, Float to) const { return base + rising * from + falling * to; }
    };

    Side left_;
    Side bottom_;
    Side right_;
    Side top_;
    Float start_;
    Float end_;
    Float sign_;
    Float shift_;
};

KERNEL_NAMESPACE_END
