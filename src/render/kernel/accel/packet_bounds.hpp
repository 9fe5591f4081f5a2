#pragma once

#include "render/kernel/accel/frustum.hpp"

KERNEL_NAMESPACE_BEGIN

/// For each packet, the least x, y, -x and -y at which its rays cross some depth.
using CrossSections = std::array<PerPacket, 4>;

/// Where the rays of each packet cross two planes along their depth axis. Between the planes, the rays stay within the
/// straight lines from one rectangle to the other.
struct PacketBounds {
    DepthAxis axis;
    float near_depth;  ///< No ray starts before it. `length`, `start` and `end` are measured from it.
    float length;      ///< To the far plane.
    CrossSections near;
    CrossSections far;
    PerPacket start;
    PerPacket end;
    PacketMask bounded;    ///< The packets that all this holds for.
    PacketMask divergent;  ///< Those with a ray that runs too far from the depth axis to be bounded.
};

/// A ray whose cosine with the depth axis is below this is divergent.
inline constexpr float least_depth_cosine = 0.25F;

/// The least of `count` values over the active rays of each packet. `measure(i, note)` calls `note(n, value)` with each
/// for the vector at i.
template <int count, class Measure>
KERNEL std::array<PerPacket, count> min_by_packet(const RayStream& rays, PacketMask packets, const Measure& measure) {
    std::array<std::array<Float, packets_per_stream>, count> by_lane;
    for (int packet = 0; packet < packets_per_stream; ++packet) {
        if ((packets >> packet & 1) == 0) {
            for (int n = 0; n < count; ++n) by_lane[n][packet] = infinity;
            continue;
        }
#pragma GCC unroll 2
        for (int part = 0; part < packet_size; part += lanes) {
            const int i = packet * packet_size + part;
            const Mask active = rays.is_active(i);
            measure(i, [&](int n, Float measured) KERNEL_LAMBDA {
                const Float value = select(active, measured, infinity);
                by_lane[n][packet] = part == 0 ? value : min(by_lane[n][packet], value);
            });
        }
    }
    std::array<PerPacket, count> least;
    for (int n = 0; n < count; ++n) {
        for (int packet = 0; packet < packets_per_stream; packet += lanes)
            least[n].set(packet, min_of_each([&](int i) KERNEL_LAMBDA { return by_lane[n][i]; }, packet));
    }
    return least;
}

/// How far past `depth` the rays of each packet go.
KERNEL PerPacket packet_ends(const RayStream& rays, PacketMask packets, DepthAxis axis, float depth) {
    PerPacket ends = min_by_packet<1>(rays, packets, [&](int i, const auto& note) {
        note(0, depth - (axis.to_frustum(rays.origin, i).z + axis.to_frustum(rays.direction, i).z * rays.t_max[i]));
    })[0];
    for (int i = 0; i < packets_per_stream; i += lanes) ends.set(i, -ends[i]);
    return ends;
}

KERNEL CrossSections cross_sections(const RayStream& rays, PacketMask packets, DepthAxis axis, float depth) {
    return min_by_packet<4>(rays, packets, [&](int i, const auto& note) {
        const Vec3 origin = axis.to_frustum(rays.origin, i);
        const Vec3 direction = axis.to_frustum(rays.direction, i);
        const Vec3 crossing = origin + direction * ((depth - origin.z) / max(direction.z, least_depth_cosine));
        note(0, crossing.x), note(1, crossing.y), note(2, -crossing.x), note(3, -crossing.y);
    });
}

/// Rays that share an apex all head much the same way, so one packet is enough to tell.
KERNEL DepthAxis depth_axis_of(const RayStream& rays, PacketMask packets) {
    Vec3 sum(0.0F);
    const PacketMask sampled = rays.apex.kind == Apex::Kind::none ? packets : packets & -packets;
    for_each_vector(sampled, [&](int i) { sum = select(rays.is_active(i), sum + rays.direction[i], sum); });
    return DepthAxis::of({sum_of_lanes(sum.x), sum_of_lanes(sum.y), sum_of_lanes(sum.z)});
}

/// The depth of each ray's origin, or `-infinity` for a divergent ray.
KERNEL Float start_of(const RayStream& rays, int i, DepthAxis axis) {
    return select(axis.to_frustum(rays.direction, i).z < least_depth_cosine, -infinity,
                  axis.to_frustum(rays.origin, i).z);
}

/// From the least `start_of` each packet, finds the near plane and which packets are divergent.
KERNEL void set_starts(const PerPacket& start, PacketBounds& bounds) {
    bounds.divergent = test_each<packets_per_stream>([&](int i) { return start[i] <= -infinity; });
    bounds.bounded = test_each<packets_per_stream>([&](int i) { return abs(start[i]) < infinity; });
    Float least = infinity;
    for (int i = 0; i < packets_per_stream; i += lanes)
        least = select(start[i] > -infinity, min(least, start[i]), least);
    bounds.near_depth = min_of_lanes(least);
    for (int i = 0; i < packets_per_stream; i += lanes) bounds.start.set(i, start[i] - bounds.near_depth);
}

/// For rays that all end at their apex. Their slopes alone then say where they cross any plane.
KERNEL void bound_towards_apex(const RayStream& rays, PacketMask packets, PacketBounds& bounds) {
    const DepthAxis axis = bounds.axis;
    const std::array<PerPacket, 5> least = min_by_packet<5>(rays, packets, [&](int i, const auto& note) {
        const Vec3 direction = axis.to_frustum(rays.direction, i);
        const Vec3 slope = direction * (1.0F / max(direction.z, least_depth_cosine));
        note(0, -slope.x), note(1, -slope.y), note(2, slope.x), note(3, slope.y), note(4, start_of(rays, i, axis));
    });
    set_starts(least[4], bounds);
    const vec3 apex = axis.to_frustum(rays.apex.point);
    const std::array<float, 4> sides{apex.x, apex.y, -apex.x, -apex.y};
    bounds.length = std::max(apex.z - bounds.near_depth, 1e-20F);
    for (int i = 0; i < packets_per_stream; i += lanes) {
#pragma GCC unroll 4
        for (int side = 0; side < 4; ++side) {
            bounds.near[side].set(i, sides[side] + (least[side][i] - 0.25F * culling_epsilon) * bounds.length);
            bounds.far[side].set(i, sides[side]);
        }
        bounds.end.set(i, bounds.length);
    }
}

/// Whether rays may be measured from their apex. From one that is much farther away than the tree, float32 is too
/// coarse.
KERNEL bool has_usable_apex(const RayStream& rays, const Aabb& tree, const vec3& offset) {
    constexpr float farthest = 16;
    return rays.apex.kind == Apex::Kind::start ||
           (rays.apex.kind == Apex::Kind::end &&
            glm::dot(glm::abs(rays.apex.point), vec3(1)) < farthest * tree.max_distance_from(offset));
}

/// For any rays, as far as the back of a tree. `offset` is where the render origin is in the tree's space.
KERNEL_NOINLINE PacketBounds bound_packets(const RayStream& rays, PacketMask packets, const Aabb& tree,
                                           const vec3& offset) {
    PacketBounds bounds;
    const DepthAxis axis = bounds.axis = depth_axis_of(rays, packets);
    if (rays.apex.kind == Apex::Kind::end && has_usable_apex(rays, tree, offset)) {
        bound_towards_apex(rays, packets, bounds);
        return bounds;
    }
    set_starts(min_by_packet<1>(rays, packets, [&](int i, const auto& note) { note(0, start_of(rays, i, axis)); })[0],
               bounds);
    if (bounds.bounded == 0) return bounds;
    const float back = axis.sign > 0 ? tree.high[axis.depth] : -tree.low[axis.depth];
    const float scale = std::abs(back) + std::abs(offset[axis.depth]) + std::abs(bounds.near_depth);
    bounds.length = std::max(back - axis.to_frustum(offset).z - bounds.near_depth, 0.0F) + 1e-3F * scale + 1e-20F;
    bounds.near = cross_sections(rays, bounds.bounded, axis, bounds.near_depth);
    bounds.far = cross_sections(rays, bounds.bounded, axis, bounds.near_depth + bounds.length);
    bounds.end = packet_ends(rays, bounds.bounded, axis, bounds.near_depth);
    return bounds;
}

/// The directions from the origin through a square of pixels: `first + right * column + down * row`.
struct RayGrid {
    vec3 first;
    vec3 right;
    vec3 down;
    float side;  ///< In pixels.

    RayGrid transformed(const mat3& map) const { return {map * first, map * right, map * down, side}; }
};

/// For the 4x4 smaller squares of a grid. A square's rays lie between those at its corners, so the rest need no look.
KERNEL_NOINLINE PacketBounds bound_packets(const RayGrid& grid) {
    constexpr float steepest_slope = 4;
    const float size = grid.side / squares_per_side;
    PacketBounds bounds;
    bounds.axis = DepthAxis::of(grid.first + (grid.right + grid.down) * (2 * size));
    bounds.near_depth = 0;
    bounds.length = 1e16F;  // Past everything, so that the slopes are not lost in the rounding of the origin's place.
    const Vec3 start = bounds.axis.to_frustum(grid.first);
    const Vec3 right = bounds.axis.to_frustum(grid.right);
    const Vec3 down = bounds.axis.to_frustum(grid.down);
    bounds.divergent = test_each<packets_per_stream>([&](int i) {
        const Int square = lane_numbers() + static_cast<std::uint32_t>(i);
        const Vec3 first = start + (right * to_float(square & 3U) + down * to_float(square >> 2)) * size;
        const Vec3 next = first + right * (size - 1);
        const std::array<Vec3, 4> corners{first, next, first + down * (size - 1), next + down * (size - 1)};
        Boxes crossings = Boxes::empty();
        Mask divergent(false);
#pragma GCC unroll 4
        for (const Vec3& ray : corners) {
            const Vec3 crossing = ray * (1.0F / max(ray.z, 1e-30F));
            divergent = divergent || max(abs(ray.x), abs(ray.y)) > steepest_slope * ray.z;
            crossings = crossings.grown(crossing);
        }
        const std::array<Float, 4> sides{crossings.low.x, crossings.low.y, -crossings.high.x, -crossings.high.y};
#pragma GCC unroll 4
        for (int n = 0; n < 4; ++n) {
            bounds.near[n].set(i, 0.0F);
            bounds.far[n].set(i, sides[n] * bounds.length);
        }
        bounds.start.set(i, 0.0F);
        bounds.end.set(i, infinity);
        return divergent;
    });
    bounds.bounded = all_packets & ~bounds.divergent;
    return bounds;
}

KERNEL_NAMESPACE_END
