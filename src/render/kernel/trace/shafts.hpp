#pragma once

#include <array>

#include "render/kernel/trace/beams.hpp"
#include "render/kernel/trace/outline.hpp"
#include "render/kernel/trace/sieve.hpp"

MINIRT_KERNEL_BEGIN

/// A shaft around each block of a bundle, and one around them all. The one tests a node's sixteen children at once;
/// the sixteen then test each child that passed at once.
class Shafts {
  public:
    /// `eye` is where the eye is in the tree's space.
    MINIRT_INLINE Shafts(const Outline& outline, const glm::vec3& eye)
        : heading(outline.heading), wild(outline.wild), near_depth_(outline.near_depth), length_(outline.length) {
        const glm::vec3 shift = heading.turn(eye);
        shifts_ = {shift.x, shift.y, -shift.x, -shift.y};
        depth_shift_ = shift.z + near_depth_;
        margin_ = culling_margin * (std::abs(shift.x) + std::abs(shift.y) + std::abs(shift.z) + std::abs(near_depth_));
        for (int i = 0; i < bundle_blocks; i += lanes) {
#pragma GCC unroll 4
            for (int side = 0; side < 4; ++side) {
                const Float near = outline.near[side][i];
                base_[side].set(i, base_of(near, side));
                slope_[side].set(i, (outline.far[side][i] - near) * (1 / length_) - 2 * culling_margin);
            }
            start_.set(i, outline.start[i] * (1 - culling_margin) - margin_);
        }
        set_ends(outline.end);
    }

    /// Fits the shaft around them all to these blocks.
    MINIRT_INLINE void enclose(Bits blocks) {
#pragma GCC unroll 4
        for (int side = 0; side < 4; ++side) {
            Float near = far_away;
            Float far = far_away;
            for (int i = 0; i < bundle_blocks; i += lanes) {
                const Mask chosen = mask_of((blocks & ~wild) >> i);
                near = select(chosen, min(near, base_[side][i]), near);
                far = select(chosen, min(far, base_[side][i] + slope_[side][i] * length_), far);
            }
            hull_.base[side] = lowest(near) - margin_;
            hull_.slope[side] = (lowest(far) - lowest(near)) * (1 / length_) - culling_margin;
        }
        hull_.start = -margin_;
        wild &= blocks;
    }

    MINIRT_INLINE NodeSieve node_sieve() const {
        return {{hull_, heading.sign, depth_shift_}, BoxReader(heading), wild != 0 ? all_sixteen : 0};
    }

    MINIRT_INLINE BlockSieve block_sieve() const {
        BlockSieve sieve;
        for (int i = 0; i < bundle_blocks; i += lanes) sieve.blocks[i / lanes] = {block(i), heading.sign, depth_shift_};
        sieve.wild = wild;
        return sieve;
    }

    /// Whether any block is wider than this anywhere in a tree.
    MINIRT_INLINE bool ever_wider_than(float size, const Aabb& bounds, Bits blocks) const {
        const float depth =
            std::max(bounds.low[heading.depth] * heading.sign, bounds.high[heading.depth] * heading.sign) -
            depth_shift_;
        const Bits wide =
            test_sixteen([&](int i) { return max(girth(block(i), 0), girth(block(i), min(end_[i], depth))) > size; });
        return ((wild | wide) & blocks) != 0;
    }

    /// The blocks that are wider than a box where they pass it, so that their shafts would cull little inside it.
    MINIRT_INLINE Bits too_wide_for(const Boxes& box) const {
        const Float depth = (box.low.z + box.high.z) * (0.5F * heading.sign) - depth_shift_;
        const Float size = (box.high.x - box.low.x) + (box.high.y - box.low.y);
        return wild | test_sixteen([&](int i) { return girth(block(i), depth) > 1.25F * size; });
    }

    /// The blocks whose width and height, where their rays start, add up to more than this.
    MINIRT_INLINE Bits wider_than(float size) const {
        return wild | test_sixteen([&](int i) { return girth(block(i), start_[i]) > size; });
    }

    /// The round beams that hold the shafts, measured from the eye.
    MINIRT_INLINE void fit_beams(Beams& beams) const {
        glm::vec3 along{};
        along[heading.depth] = heading.sign;
        for (int i = 0; i < bundle_blocks; i += lanes) {
            const Shaft shaft = block(i);
            const std::array<Float, 4>& base = shaft.base;
            const std::array<Float, 4>& slope = shaft.slope;
            const Vec3 origin(0.5F * (base[0] - base[2]) - shifts_[0], 0.5F * (base[1] - base[3]) - shifts_[1],
                              near_depth_);
            // A wild block's slopes may be infinite, and a beam with a NaN in it would meet nothing.
            const Mask unbounded = mask_of(wild >> i);
            const Vec3 direction =
                select(unbounded, {0, 0, 1}, unit({0.5F * (slope[0] - slope[2]), 0.5F * (slope[1] - slope[3]), 1}));
            const auto radius_at = [&](float depth) {
                return 0.5F * length(base[0] + base[2] + (slope[0] + slope[2]) * depth,
                                     base[1] + base[3] + (slope[1] + slope[3]) * depth);
            };
            const Float radius = select(unbounded, far_away, radius_at(0));
            const Float spread = select(unbounded, 0, (radius_at(length_) - radius) * (1 / length_) + culling_margin);
            Beam& beam = beams[i / lanes];  // Filled in place, since GCC would copy a whole one through memory.
            beam.origin = heading.turn_back(origin);
            beam.direction = heading.turn_back(direction);
            beam.radius = radius + margin_;
            beam.spread = spread;
            beam.heading = along;
        }
    }

    /// Shortens the shafts to rays whose limits have come nearer.
    MINIRT_STAGE void shorten(const Bundle& rays, Bits blocks) {
        set_ends(ends_of(rays, blocks, heading, near_depth_));
    }

    /// Narrows the shafts to the rays that are not yet spent, and returns the blocks that have any.
    MINIRT_STAGE Bits narrow(const Bundle& rays, Bits blocks) {
        const Sides near = sides_at(rays, blocks, heading, near_depth_);
        const Bits live = test_sixteen([&](int i) {
            const Mask any_live = near[0][i] < far_away;
#pragma GCC unroll 4
            for (int side = 0; side < 4; ++side) {
                const Float base = select(any_live, base_of(near[side][i], side), base_[side][i]);
                slope_[side].set(i, slope_[side][i] + (base_[side][i] - base) * (1 / length_));
                base_[side].set(i, base);
            }
            return any_live;
        });
        if (live != 0) enclose(live);
        return live;
    }

    Heading heading;
    Bits wild;

  private:
    MINIRT_INLINE Float base_of(Float near, int side) const {
        return near + (shifts_[side] - 4 * margin_) - culling_margin * abs(near);
    }
    MINIRT_INLINE Shaft block(int i) const {
        return {{base_[0][i], base_[1][i], base_[2][i], base_[3][i]},
                {slope_[0][i], slope_[1][i], slope_[2][i], slope_[3][i]},
                start_[i],
                end_[i]};
    }

    MINIRT_INLINE static Float girth(const Shaft& s, Float depth) {
        return -(s.base[0] + s.base[1] + s.base[2] + s.base[3] +
                 (s.slope[0] + s.slope[1] + s.slope[2] + s.slope[3]) * depth);
    }

    MINIRT_INLINE void set_ends(const PerBlock& ends) {
        Float farthest = -far_away;
        for (int i = 0; i < bundle_blocks; i += lanes) {
            end_.set(i, ends[i] * (1 + 2 * culling_margin) + margin_);
            farthest = max(farthest, end_[i]);
        }
        hull_.end = highest(farthest);
    }

    float near_depth_;
    float length_;
    std::array<float, 4> shifts_;  ///< With `depth_shift_`, from the eye's space to the tree's.
    float depth_shift_;
    float margin_;
    Shaft hull_;
    Sides base_;
    Sides slope_;
    PerBlock start_;
    PerBlock end_;
};

MINIRT_KERNEL_END
