#pragma once

// Moving values between memory and lanes, and between one lane and another.

#include <array>
#include <bit>

#include "render/kernel/simd/maths.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Float load(const float* from) { return hn::LoadU(FloatTag(), from); }
KERNEL Int load(const std::uint32_t* from) { return hn::LoadU(IntTag(), from); }
KERNEL void store(float* to, Float value) { hn::StoreU(value.raw, FloatTag(), to); }
KERNEL void store(std::uint32_t* to, Int value) { hn::StoreU(value.raw, IntTag(), to); }

/// Stores past the caches, to an aligned address. Only a fence makes it visible to other threads.
KERNEL void store_uncached(std::uint32_t* to, Int value) { hn::Stream(value.raw, IntTag(), to); }

/// Loads runs of four that start `stride` apart.
template <class Tag = IntTag>
KERNEL hn::Vec<Tag> load_fours(const std::uint32_t* from, [[maybe_unused]] int stride) {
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
KERNEL void store(Scalar* to, Mask mask, Vector value) {
    if constexpr (lanes < 16) return store(to, select(mask, value, load(to)));
    const hn::DFromV<decltype(value.raw)> tag;
    hn::BlendedStore(value.raw, hn::RebindMask(tag, mask.raw), tag, to);
}

KERNEL Float gather(const float* table, Int at) { return hn::GatherIndex(FloatTag(), table, as_signed(at)); }
KERNEL Int gather(const std::uint32_t* table, Int at) { return hn::GatherIndex(IntTag(), table, as_signed(at)); }

/// Runs of four for every fourth lane, from `first` on.
template <class Tag = FloatTag, class Address>
KERNEL hn::Vec<Tag> load_fours_at(const Address& address_of, int first) {
    constexpr int width = static_cast<int>(hn::MaxLanes(Tag()));
    if constexpr (width <= 4) return hn::LoadU(Tag(), address_of(first));
#if HWY_TARGET != HWY_SCALAR
    if constexpr (width > 4) {
        using Half = hn::Half<Tag>;
        return hn::Combine(Tag(), load_fours_at<Half>(address_of, first + width / 2),
                           load_fours_at<Half>(address_of, first));
    }
#endif
}

/// The four floats at `address_of(lane)`, for each lane. It is several times faster than four gathers.
template <class Address>
KERNEL std::array<Float, 4> gather_fours(const Address& address_of) {
#if HWY_TARGET == HWY_SCALAR
    return {address_of(0)[0], address_of(0)[1], address_of(0)[2], address_of(0)[3]};
#else
    const auto interleave = [](Float a, Float b) KERNEL_LAMBDA {
        return std::array<Float, 2>{hn::InterleaveLower(a.raw, b.raw), hn::InterleaveUpper(FloatTag(), a.raw, b.raw)};
    };
    const auto even = interleave(load_fours_at(address_of, 0), load_fours_at(address_of, 2));
    const auto odd = interleave(load_fours_at(address_of, 1), load_fours_at(address_of, 3));
    const auto low = interleave(even[0], odd[0]);
    const auto high = interleave(even[1], odd[1]);
    return {low[0], low[1], high[0], high[1]};
#endif
}

/// Lane i of the result is lane `from[i]` of `a`.
KERNEL Float permute(Float a, Int from) {
    return hn::TableLookupLanes(a.raw, hn::IndicesFromVec(FloatTag(), from.raw));
}
KERNEL Int permute(Int a, Int from) { return as_int(permute(as_float(a), from)); }

/// Lane i of the result is the sum of lanes 0 to i.
KERNEL Float running_sum(Float a) {
#pragma GCC unroll 4
    for (std::uint32_t step = 1; step < lanes; step *= 2)
        a = select(first_lanes(static_cast<int>(step)), a, a + permute(a, (lane_numbers() - step) & (lanes - 1U)));
    return a;
}

/// Moves the lanes of a mask to the front of any number of vectors, in their order.
class Compressor {
  public:
    KERNEL explicit Compressor(Mask mask) : mask_(mask), bits_(bits_of(mask)) {}

    KERNEL int count() const { return __builtin_popcount(bits_); }
    KERNEL Int operator()(Int a) const { return as_int((*this)(as_float(a))); }
    KERNEL Float operator()(Float a) const {
        if constexpr (lanes == 1) return a;
        if constexpr (lanes == 16) return hn::Compress(a.raw, mask_.raw);
        // With Highway 1.0's own table, GCC copies the whole of it to the stack at each call.
        return permute(a, load(orders[bits_].data()));
    }

  private:
    static constexpr int table_lanes = lanes < 16 ? lanes : 1;
    alignas(64) static constexpr auto orders = [] {
        std::array<std::array<std::uint32_t, table_lanes>, 1 << table_lanes> table{};
        for (std::size_t bits = 0; bits < table.size(); ++bits) {
            for (int lane = 0, count = 0; lane < table_lanes; ++lane) {
                if ((bits >> lane & 1) != 0) table[bits][count++] = lane;
            }
        }
        return table;
    }();

    Mask mask_;
    Bits bits_;
};

KERNEL void prefetch(const void* start, std::size_t bytes) {
#pragma GCC unroll 12
    for (std::size_t byte = 0; byte < bytes; byte += 64) __builtin_prefetch(static_cast<const char*>(start) + byte);
}

KERNEL int lowest_bit(Bits bits) { return __builtin_ctz(bits); }

/// The positions of the set bits, lowest first, for a range-based `for`.
struct EachBit {
    Bits bits;

    EachBit begin() const { return *this; }
    static EachBit end() { return {0}; }
    bool operator!=(const EachBit& other) const { return bits != other.bits; }
    KERNEL int operator*() const { return lowest_bit(bits); }
    KERNEL void operator++() { bits &= bits - 1; }
};

/// Runs `test(i)` on `count` things, a vector at a time, and gives a bit for each that passes.
template <int count, class Test>
KERNEL Bits test_each(const Test& test) {
    Bits passed = 0;
#pragma GCC unroll 4
    for (int i = 0; i < count; i += lanes) passed |= bits_of(test(i)) << i;
    return passed;
}

/// Calls `use(value, same)` once for each distinct value among the lanes of a mask, with the lanes that hold it.
template <class Use>
KERNEL void for_each_distinct(Int values, Mask mask, const Use& use) {
    alignas(64) std::array<std::uint32_t, lanes> stored;
    store(stored.data(), values);
    for (Bits pending = bits_of(mask); pending != 0;) {
        const std::uint32_t value = stored[lowest_bit(pending)];
        const Mask same = mask && values == value;
        use(value, same);
        pending &= ~bits_of(same);
    }
}

KERNEL_NAMESPACE_END
