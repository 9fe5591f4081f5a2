#pragma once

#include <array>

#include "render/kernel/trace/boxes.hpp"

MINIRT_KERNEL_BEGIN

/// Four planes and two depths that enclose some rays, along a heading. Each side is a line `base + slope * depth` that
/// the rays stay above: x, y, and then -x and -y. A shaft may widen, as from the eye, or narrow, as towards a light.
struct Shaft {
    std::array<Float, 4> base;
    std::array<Float, 4> slope;
    Float start;
    Float end;
};

/// A shaft made ready to test many boxes, whose axes are in the heading's order. A copy stays in registers.
class Sieve {
  public:
    Sieve() = default;
    /// `sign` and `shift` take a depth in the tree to one along the shaft.
    MINIRT_INLINE Sieve(const Shaft& shaft, float sign, float shift)
        : left_(shaft.base[0], shaft.slope[0]),
          bottom_(shaft.base[1], shaft.slope[1]),
          right_(shaft.base[2], shaft.slope[2]),
          top_(shaft.base[3], shaft.slope[3]),
          start_(shaft.start),
          end_(shaft.end),
          sign_(sign),
          shift_(shift) {}

    MINIRT_INLINE Mask meets(const Boxes& box) const {
        const Float from = max(box.low.z * sign_ - shift_, start_);
        const Float to = min(box.high.z * sign_ - shift_, end_);
        const Float along_x = max(left_.least(from, to) - box.high.x, right_.least(from, to) + box.low.x);
        const Float along_y = max(bottom_.least(from, to) - box.high.y, top_.least(from, to) + box.low.y);
        return (from <= to) & (max(along_x, along_y) <= 0.0F);
    }

  private:
    struct Side {
        Float base;
        Float rising;
        Float falling;

        Side() = default;
        MINIRT_INLINE Side(Float at_zero, Float slope) : base(at_zero), rising(max(slope, 0)), falling(min(slope, 0)) {}

        MINIRT_INLINE Float least(Float from, Float to) const { return base + rising * from + falling * to; }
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

/// Tests a node's sixteen children at once against the shaft around a whole bundle.
struct NodeSieve {
    Sieve hull;
    BoxReader reader;
    Bits wild;  ///< Every slot if some block is wild, or else none.

    MINIRT_INLINE Bits meets(const Node& node) const {
        return used_slots(node) & (wild | test_sixteen([&](int i) { return hull.meets(reader.children(node, i)); }));
    }
};

/// Tests one box at once against the shafts of sixteen blocks.
struct BlockSieve {
    std::array<Sieve, bundle_blocks / lanes> blocks;
    Bits wild;

    MINIRT_INLINE Bits meets(const Boxes& box) const {
        return wild | test_sixteen([&](int i) { return blocks[i / lanes].meets(box); });
    }
};

MINIRT_KERNEL_END
