#pragma once

// Moving values between memory and lanes, and between one lane and another.

#include <array>
#include <bit>

#include "render/kernel/simd/maths.hpp"

MINIRT_KERNEL_BEGIN

MINIRT_INLINE Float load(const float* from) { return hn::LoadU(FloatTag(), from); }
MINIRT_INLINE Int load(const std::uint32_t* from) { return hn::LoadU(IntTag(), from); }
MINIRT_INLINE Int load(const std::uint8_t* from) {
    return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), from));
}
MINIRT_INLINE void store(float* to, Float value) { hn::StoreU(value.raw, FloatTag(), to); }
MINIRT_INLINE void store(std::uint32_t* to, Int value) { hn::StoreU(value.raw, IntTag(), to); }

/// Leaves the other lanes as they are. Only AVX-512 does that faster than by reading them first.
template <class Scalar, class Vector>
MINIRT_INLINE void store(Scalar* to, Mask mask, Vector value) {
    if constexpr (lanes < 16) return store(to, select(mask, value, load(to)));
    const hn::DFromV<decltype(value.raw)> tag;
    hn::BlendedStore(value.raw, hn::RebindMask(tag, mask.raw), tag, to);
}

MINIRT_INLINE Float gather(const float* table, Int at) { return hn::GatherIndex(FloatTag(), table, as_signed(at)); }
MINIRT_INLINE Int gather(const std::uint32_t* table, Int at) { return hn::GatherIndex(IntTag(), table, as_signed(at)); }

MINIRT_INLINE Int as_int(Float a) { return hn::BitCast(IntTag(), a.raw); }
MINIRT_INLINE Float as_float(Int a) { return hn::BitCast(FloatTag(), a.raw); }

MINIRT_INLINE float first_lane(Float a) { return hn::GetLane(a.raw); }
MINIRT_INLINE float lowest(Float a) { return hn::GetLane(hn::MinOfLanes(FloatTag(), a.raw)); }
MINIRT_INLINE float highest(Float a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }
MINIRT_INLINE float total(Float a) { return hn::GetLane(hn::SumOfLanes(FloatTag(), a.raw)); }

/// Lane i of the result is the lowest lane of `vectors[i]`, at a fraction of the cost of `lowest` on each.
template <int count = lanes>
MINIRT_INLINE Float lowest_of_each(const Float* vectors) {
    if constexpr (count == 1) return vectors[0];
#if HWY_TARGET != HWY_SCALAR
    if constexpr (count > 1) {
        const Float first = lowest_of_each<count / 2>(vectors);
        const Float second = lowest_of_each<count / 2>(vectors + count / 2);
        return min(hn::ConcatEven(FloatTag(), second.raw, first.raw), hn::ConcatOdd(FloatTag(), second.raw, first.raw));
    }
#endif
}

/// Moves the lanes of a mask to the front of any vector, in their order.
class Packer {
  public:
    MINIRT_INLINE explicit Packer(Mask mask)
        : order_(hn::IndicesFromVec(FloatTag(), hn::Compress(lane_numbers().raw, hn::RebindMask(IntTag(), mask.raw)))) {
    }

    MINIRT_INLINE Float operator()(Float a) const { return hn::TableLookupLanes(a.raw, order_); }

  private:
    decltype(hn::IndicesFromVec(FloatTag(), hn::Vec<IntTag>())) order_;
};

/// The positions of the set bits, lowest first, for a range-based `for`.
struct EachBit {
    Bits bits;

    EachBit begin() const { return *this; }
    static EachBit end() { return {0}; }
    bool operator!=(const EachBit& other) const { return bits != other.bits; }
    MINIRT_INLINE int operator*() const { return __builtin_ctz(bits); }
    MINIRT_INLINE void operator++() { bits &= bits - 1; }
};

MINIRT_KERNEL_END
