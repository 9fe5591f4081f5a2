#pragma once

// Numbers that hold one value for each of several rays. Only this folder names Highway: the kernels read as scalar
// maths, and are compiled once for each instruction set, at whatever width it has.

#include <hwy/highway.h>

#include <concepts>
#include <cstdint>
#include <type_traits>

/// Code between these two is compiled for this translation unit's instruction set, in a namespace of that set's own.
/// The pragmas come last, because GCC 14 drops what follows them in a macro.
#define MINIRT_KERNEL_BEGIN           \
    namespace minirt::HWY_NAMESPACE { \
    HWY_BEFORE_NAMESPACE();
#define MINIRT_KERNEL_END \
    }                     \
    HWY_AFTER_NAMESPACE();

#define MINIRT_INLINE [[gnu::always_inline]] inline
#define MINIRT_INLINE_LAMBDA __attribute__((always_inline))

/// A function that is compiled as one piece, with all that it calls but other stages, so vectors stay in registers.
#define MINIRT_STAGE [[gnu::noinline, gnu::flatten]] inline

MINIRT_KERNEL_BEGIN

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToUnsigned<FloatTag>;
using SignedTag = hn::RebindToSigned<FloatTag>;

inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));

/// One bit for each lane, or for each of some other few things.
using Bits = std::uint32_t;

struct Float {
    hn::Vec<FloatTag> raw;
    Float() = default;
    MINIRT_INLINE Float(hn::Vec<FloatTag> vector) : raw(vector) {}
    MINIRT_INLINE Float(float value) : raw(hn::Set(FloatTag(), value)) {}
};

/// Unsigned, and wraps around.
struct Int {
    hn::Vec<IntTag> raw;
    Int() = default;
    MINIRT_INLINE Int(hn::Vec<IntTag> vector) : raw(vector) {}
    template <std::same_as<std::uint32_t> Exactly>
    MINIRT_INLINE Int(Exactly value) : raw(hn::Set(IntTag(), value)) {}
};

struct Mask {
    hn::Mask<FloatTag> raw;
};

MINIRT_INLINE Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
MINIRT_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
MINIRT_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
MINIRT_INLINE Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
MINIRT_INLINE Float operator-(Float a) { return hn::Neg(a.raw); }
MINIRT_INLINE void operator+=(Float& a, Float b) { a = a + b; }
MINIRT_INLINE void operator*=(Float& a, Float b) { a = a * b; }
MINIRT_INLINE Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
MINIRT_INLINE Mask operator>(Float a, Float b) { return b < a; }
MINIRT_INLINE Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
MINIRT_INLINE Mask operator>=(Float a, Float b) { return b <= a; }

MINIRT_INLINE hn::Vec<SignedTag> as_signed(Int a) { return hn::BitCast(SignedTag(), a.raw); }
MINIRT_INLINE Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
MINIRT_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
MINIRT_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
MINIRT_INLINE Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
MINIRT_INLINE Int operator^(Int a, Int b) { return hn::Xor(a.raw, b.raw); }
MINIRT_INLINE Int operator<<(Int a, int count) { return hn::ShiftLeftSame(a.raw, count); }
MINIRT_INLINE Int operator>>(Int a, int count) { return hn::ShiftRightSame(a.raw, count); }
MINIRT_INLINE Int operator>>(Int a, Int counts) { return hn::Shr(a.raw, counts.raw); }
MINIRT_INLINE Mask operator==(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
/// Compares them as signed.
MINIRT_INLINE Mask operator<(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Lt(as_signed(a), as_signed(b)))}; }

MINIRT_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
MINIRT_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
MINIRT_INLINE Mask operator~(Mask a) { return {hn::Not(a.raw)}; }
MINIRT_INLINE bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
MINIRT_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask.raw); }

// Highway keeps mask bits as bytes, which on the little-endian processors that it vectorises for are an integer.
using MaskBytes = std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t>;

MINIRT_INLINE Bits bits_of(Mask mask) {
    MaskBytes bits = 0;
    hn::StoreMaskBits(FloatTag(), mask.raw, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

MINIRT_INLINE int count_of(Mask mask) { return __builtin_popcount(bits_of(mask)); }

MINIRT_INLINE Mask mask_of(Bits bits) {
    const auto bytes = static_cast<MaskBytes>(bits);
    return {hn::LoadMaskBits(FloatTag(), reinterpret_cast<const std::uint8_t*>(&bytes))};
}

inline constexpr Bits all_lanes = (1U << lanes) - 1;

MINIRT_INLINE Float select(Mask mask, Float yes, Float no) { return hn::IfThenElse(mask.raw, yes.raw, no.raw); }
MINIRT_INLINE Int select(Mask mask, Int yes, Int no) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), yes.raw, no.raw);
}

/// Both treat the integer as signed; `to_int` rounds towards zero.
MINIRT_INLINE Int to_int(Float a) { return hn::BitCast(IntTag(), hn::ConvertTo(SignedTag(), a.raw)); }
MINIRT_INLINE Int nearest_int(Float a) { return hn::BitCast(IntTag(), hn::NearestInt(a.raw)); }
MINIRT_INLINE Float to_float(Int a) { return hn::ConvertTo(FloatTag(), as_signed(a)); }

/// 0, 1, 2...
MINIRT_INLINE Int lane_numbers() { return hn::Iota(IntTag(), 0); }

MINIRT_KERNEL_END
