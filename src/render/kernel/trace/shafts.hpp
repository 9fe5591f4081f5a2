#pragma once

#include <array>

#include "render/kernel/trace/outline.hpp"

MINIRT_KERNEL_BEGIN

/// Four planes and two depths that enclose some rays, along a heading. Each side is a line `base + slope * depth` that
/// the rays stay above: x, y, and then -x and -y. A shaft may widen, as from the eye, or narrow, as towards a light.
struct Shaft {
    std::array<Float, 4> base;
    std::array<Float, 4> slope;
    Float start;
    Float end;
};

/// A shaft around each block of a bundle, and one around them all. The one tests a node's sixteen children at once;
/// the sixteen then test each child that passed at once.
class Shafts {
  public:
    /// `eye` is where the eye is in the tree's space.
    MINIRT_INLINE Shafts(const Outline& outline, const glm::vec3& eye)
        : heading(outline.heading), wild(outline.wild), near_depth_(outline.near_depth), start_(outline.start) {
        const glm::vec3 shift = heading.turn(eye);
        const std::array<float, 4> shifts{shift.x, shift.y, -shift.x, -shift.y};
        const float scale = std::abs(shift.x) + std::abs(shift.y) + std::abs(shift.z) + std::abs(near_depth_);
        const float per_length = 1 / outline.length;
        depth_shift_ = shift.z + near_depth_;
        margin_ = culling_margin * scale;
#pragma GCC unroll 4
        for (int side = 0; side < 4; ++side) {
            const auto fit = [&](Float near, Float far, Float& base, Float& slope) {
                base = near + shifts[side] - (4 * margin_ + culling_margin * abs(near));
                slope = (far - near) * per_length - 2 * culling_margin;
            };
            Float nearest = far_away;
            Float farthest = far_away;
            for (int i = 0; i < bundle_blocks; i += lanes) {
                Float base;
                Float slope;
                fit(outline.near[side][i], outline.far[side][i], base, slope);
                base_[side].set(i, base);
                slope_[side].set(i, slope);
                nearest = min(nearest, outline.near[side][i]);
                farthest = min(farthest, outline.far[side][i]);
            }
            fit(lowest(nearest), lowest(farthest), hull_.base[side], hull_.slope[side]);
        }
        hull_.start = -margin_;
        for (int i = 0; i < bundle_blocks; i += lanes) start_.set(i, start_[i] * (1 - culling_margin) - margin_);
        set_ends(outline.end);
    }

    /// The children that any ray might meet.
    MINIRT_INLINE Bits meets(const Node& node) const {
        if (wild != 0) return used_slots(node);
        return used_slots(node) & test_sixteen([&](int i) { return overlap(hull_, children(node, i, heading)); });
    }

    /// The blocks whose rays might meet one child.
    MINIRT_INLINE Bits meets(const Node& node, int slot) const {
        return wild | test_sixteen([&](int i) { return overlap(block(i), child(node, slot, heading)); });
    }

    /// The blocks that are so wide at a child that their shafts would cull little inside it.
    MINIRT_INLINE Bits too_wide_for(const Node& node, int slot) const {
        const Boxes box = child(node, slot, heading);
        const Float depth = (box.low.z + box.high.z) * (0.5F * heading.sign) - depth_shift_;
        const Float size = (box.high.x - box.low.x) + (box.high.y - box.low.y);
        return wild | test_sixteen([&](int i) { return girth(block(i), depth) > 0.5F * size; });
    }

    /// The blocks whose width and height, where their rays start, add up to more than this.
    MINIRT_INLINE Bits wider_than(float size) const {
        return wild | test_sixteen([&](int i) { return girth(block(i), start_[i]) > size; });
    }

    /// Shortens the shafts to rays whose limits have come nearer.
    MINIRT_INLINE void shorten(const Bundle& rays, Bits blocks) {
        set_ends(ends_of(rays, blocks, heading, near_depth_));
    }

    Heading heading;
    Bits wild;

  private:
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

    MINIRT_INLINE Mask overlap(const Shaft& shaft, const Boxes& box) const {
        const Float a = box.low.z * heading.sign - depth_shift_;
        const Float b = box.high.z * heading.sign - depth_shift_;
        const Float from = max(min(a, b), shaft.start);
        const Float to = min(max(a, b), shaft.end);
        const auto side = [&](int n) {
            return min(shaft.base[n] + shaft.slope[n] * from, shaft.base[n] + shaft.slope[n] * to);
        };
        return (from <= to) & (side(0) <= box.high.x) & (side(1) <= box.high.y) & (side(2) <= -box.low.x) &
               (side(3) <= -box.low.y);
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
    float depth_shift_;
    float margin_;
    Shaft hull_;
    Sides base_;
    Sides slope_;
    PerBlock start_;
    PerBlock end_;
};

MINIRT_KERNEL_END
