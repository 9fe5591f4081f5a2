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

/// Stores past the caches, to an aligned address. Only a fence makes it visible to other threads.
MINIRT_INLINE void stream(std::uint32_t* to, Int value) { hn::Stream(value.raw, IntTag(), to); }

/// Loads runs of four that start `stride` apart.
template <class Tag = IntTag>
MINIRT_INLINE hn::Vec<Tag> load_fours(const std::uint32_t* from, [[maybe_unused]] int stride) {
    constexpr int width = static_cast<int>(hn::MaxLanes(Tag()));
    if constexpr (width <= 4) return hn::LoadU(Tag(), from);
#if HWY_TARGET != HWY_SCALAR
    if constexpr (width > 4) {
        using Half = hn::Half<Tag>;
        return hn::Combine(Tag(), load_fours<Half>(from + std::ptrdiff_t{width / 8} * stride, stride),
                           load_fours<Half>(from, stride));
    }
#endif
}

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

MINIRT_INLINE Int reversed(Int a) { return hn::Reverse(IntTag(), a.raw); }

/// Moves the lanes of a mask to the front, in their order.
MINIRT_INLINE Int packed(Mask mask, Int a) { return hn::Compress(a.raw, hn::RebindMask(IntTag(), mask.raw)); }

/// Does the same for many vectors with one mask.
class Packer {
  public:
    MINIRT_INLINE explicit Packer(Mask mask)
        : order_(hn::IndicesFromVec(FloatTag(), packed(mask, lane_numbers()).raw)) {}

    MINIRT_INLINE Float operator()(Float a) const { return hn::TableLookupLanes(a.raw, order_); }

  private:
    decltype(hn::IndicesFromVec(FloatTag(), hn::Vec<IntTag>())) order_;
};

template <class T>
MINIRT_INLINE void prefetch_whole(const T& thing) {
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < sizeof(T); byte += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(&thing) + byte);
}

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
