#pragma once

#include <array>

#include "render/kernel/trace/boxes.hpp"

MINIRT_KERNEL_BEGIN

using PerBlock = Column<float, Float, bundle_blocks>;

/// For each block, the least x, y, -x and -y at which its rays cross some depth.
using Sides = std::array<PerBlock, 4>;

/// Where the rays of each block cross two planes along their heading. Between the planes, the rays stay within the
/// straight lines from one rectangle to the other. A block with no rays has `far_away` for its sides.
struct Outline {
    Heading heading;
    float near_depth;  ///< No ray starts before it. `length`, `start` and `end` are measured from it.
    float length;
    Sides near;
    Sides far;
    PerBlock start;
    PerBlock end;
    Bits wild;  ///< Blocks with rays that stray too far from the heading to be outlined.
};

/// A ray whose cosine with its heading is below this is wild.
inline constexpr float least_advance = 0.25F;

/// The least of `count` measures over the live rays of each block. `measure(i, note)` calls `note(n, value)` with each
/// for the vector at i.
template <int count, class Measure>
MINIRT_INLINE std::array<PerBlock, count> least_by_block(const Bundle& rays, Bits blocks, const Measure& measure) {
    std::array<std::array<Float, bundle_blocks>, count> by_lane;
    for (int block = 0; block < bundle_blocks; ++block) {
        if ((blocks >> block & 1) == 0) {
            for (int n = 0; n < count; ++n) by_lane[n][block] = far_away;
            continue;
        }
        for (int part = 0; part < block_size; part += lanes) {
            const int i = block * block_size + part;
            const Mask live = rays.limit[i] > 0.0F;
            measure(i, [&](int n, Float measured) {
                const Float value = select(live, measured, far_away);
                by_lane[n][block] = part == 0 ? value : min(by_lane[n][block], value);
            });
        }
    }
    std::array<PerBlock, count> least;
    for (int n = 0; n < count; ++n) {
        for (int block = 0; block < bundle_blocks; block += lanes)
            least[n].set(block, lowest_of_each(&by_lane[n][block]));
    }
    return least;
}

MINIRT_INLINE float least_of(const PerBlock& values) {
    Float least = far_away;
    for (int i = 0; i < bundle_blocks; i += lanes) least = min(least, values[i]);
    return lowest(least);
}

/// How far past `depth` the rays of each block reach.
MINIRT_INLINE PerBlock ends_of(const Bundle& rays, Bits blocks, Heading heading, float depth) {
    PerBlock ends = least_by_block<1>(rays, blocks, [&](int i, const auto& note) {
        note(0, depth - (heading.turn(rays.origin, i).z + heading.turn(rays.direction, i).z * rays.limit[i]));
    })[0];
    for (int i = 0; i < bundle_blocks; i += lanes) ends.set(i, -ends[i]);
    return ends;
}

MINIRT_INLINE Sides sides_at(const Bundle& rays, Bits blocks, Heading heading, float depth) {
    return least_by_block<4>(rays, blocks, [&](int i, const auto& note) {
        const Vec3 origin = heading.turn(rays.origin, i);
        const Vec3 direction = heading.turn(rays.direction, i);
        const Vec3 crossing = origin + direction * ((depth - origin.z) / max(direction.z, least_advance));
        note(0, crossing.x), note(1, crossing.y), note(2, -crossing.x), note(3, -crossing.y);
    });
}

/// Everything but the far plane and the ends.
MINIRT_INLINE void outline_near_plane(const Bundle& rays, Bits blocks, Heading heading, Outline& outline) {
    // A wild ray is told by a start that no other could have.
    const PerBlock start = least_by_block<1>(rays, blocks, [&](int i, const auto& note) {
        note(0, select(heading.turn(rays.direction, i).z < least_advance, -far_away, heading.turn(rays.origin, i).z));
    })[0];
    outline.heading = heading;
    outline.wild = test_sixteen([&](int i) { return start[i] <= -far_away; });
    for (int i = 0; i < bundle_blocks; i += lanes)
        outline.start.set(i, select(start[i] <= -far_away, far_away, start[i]));
    const float least = least_of(outline.start);
    outline.near_depth = least < far_away ? least : 0;
    for (int i = 0; i < bundle_blocks; i += lanes) outline.start.set(i, outline.start[i] - outline.near_depth);
    outline.near = sides_at(rays, blocks & ~outline.wild, heading, outline.near_depth);
}

/// For any rays, as far as the back of a tree. `eye` is where the eye is in the tree's space.
MINIRT_STAGE Outline outline_of(const Bundle& rays, Bits blocks, const Bvh& tree, const glm::vec3& eye) {
    Vec3 sum(0.0F);
    Selection{blocks}.for_each_vector(
        [&](int i, Mask) { sum = select(rays.limit[i] > 0.0F, sum + rays.direction[i], sum); });
    const Heading heading = Heading::of({total(sum.x), total(sum.y), total(sum.z)});
    Outline outline;
    outline_near_plane(rays, blocks, heading, outline);
    const Float4 back = heading.sign > 0 ? tree.bounds().high : -tree.bounds().low;
    const float scale = std::abs(back[heading.depth]) + std::abs(eye[heading.depth]) + std::abs(outline.near_depth);
    outline.length =
        std::max(back[heading.depth] - heading.turn(eye).z - outline.near_depth, 0.0F) + 1e-3F * scale + 1e-20F;
    outline.far = sides_at(rays, blocks & ~outline.wild, heading, outline.near_depth + outline.length);
    outline.end = ends_of(rays, blocks, heading, outline.near_depth);
    return outline;
}

/// For rays that all end at one point, which is half the work. `heading` points towards it.
MINIRT_STAGE Outline outline_towards(const Bundle& rays, Heading heading, const glm::vec3& point) {
    Outline outline;
    outline_near_plane(rays, rays.blocks(), heading, outline);
    const glm::vec3 apex = heading.turn(point);
    const std::array<float, 4> sides{apex.x, apex.y, -apex.x, -apex.y};
    outline.length = std::max(apex.z - outline.near_depth, 1e-20F);
    for (int i = 0; i < bundle_blocks; i += lanes) {
        for (int side = 0; side < 4; ++side) outline.far[side].set(i, sides[side]);
        outline.end.set(i, outline.length);
    }
    return outline;
}

MINIRT_KERNEL_END
