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
        const Vec3 centre = in_order(block, sphere_row::centre);
        const Vec3 half_size(block.row(sphere_row::radius) + culling_epsilon * max_component(abs(centre)));
        return nearer_first(centre - half_size, centre + half_size);
    }

    /// The boxes around a block of triangles, one to a lane. A frustum's own margin covers their rounding.
    KERNEL Boxes triangles(BlockRows block) const {
        const Vec3 a = in_order(block, triangle_row::a);
        const Vec3 ab = in_order(block, triangle_row::ab);
        const Vec3 ac = in_order(block, triangle_row::ac);
        const Vec3 padding(culling_epsilon * block.row(triangle_row::size));
        return nearer_first(a + min(min(ab, ac), Vec3(0.0F)) - padding, a + max(max(ab, ac), Vec3(0.0F)) + padding);
    }

  private:
    KERNEL Vec3 in_order(BlockRows block, std::size_t row) const {
        return {block.row(row + x_ / 2), block.row(row + y_ / 2), block.row(row + near_ / 2)};
    }

    KERNEL Boxes nearer_first(const Vec3& low, const Vec3& high) const {
        return {{low.x, low.y, near_ % 2 == 0 ? low.z : high.z}, {high.x, high.y, near_ % 2 == 0 ? high.z : low.z}};
    }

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
    float sign;  ///< With `shift`, takes a coordinate in the tree to a depth along the frustum.
    float shift;

    /// Its width plus its height.
    KERNEL Float half_perimeter(Float depth) const {
        return -(base[0] + base[1] + base[2] + base[3] + (slope[0] + slope[1] + slope[2] + slope[3]) * depth);
    }

    /// For boxes from a `FrustumBoxReader`.
    KERNEL Mask overlaps(const Boxes& box) const {
        const Float from = max(box.low.z * sign - shift, start);
        const Float to = min(box.high.z * sign - shift, end);
        const auto least = [&](int side) KERNEL_LAMBDA {
            return min(base[side] + slope[side] * from, base[side] + slope[side] * to);
        };
        const Float gap_x = max(least(0) - box.high.x, least(2) + box.low.x);
        const Float gap_y = max(least(1) - box.high.y, least(3) + box.low.y);
        return from <= to && max(gap_x, gap_y) <= 0.0F;
    }
};

KERNEL_NAMESPACE_END
