#pragma once

// Numbers that hold one value for each of several rays. Only this folder names Highway: the kernels read as scalar
// maths, and are compiled once for each instruction set, at whatever width it has.

#include <hwy/highway.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <type_traits>

/// Code between these two is compiled for this translation unit's instruction set, in a namespace of that set's own.
/// The pragmas come last, because GCC 14 drops what follows them in a macro.
#define KERNEL_NAMESPACE_BEGIN        \
    namespace minirt::HWY_NAMESPACE { \
    HWY_BEFORE_NAMESPACE();
#define KERNEL_NAMESPACE_END \
    }                        \
    HWY_AFTER_NAMESPACE();

/// A function that is always inlined, so that vectors stay in registers.
#define KERNEL [[gnu::always_inline]] inline
#define KERNEL_LAMBDA __attribute__((always_inline))

/// A function that is compiled as one piece, with everything inlined but other such functions.
#define KERNEL_NOINLINE [[gnu::noinline, gnu::flatten]] inline

KERNEL_NAMESPACE_BEGIN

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
    KERNEL Float(hn::Vec<FloatTag> vector) : raw(vector) {}
    KERNEL Float(float value) : raw(hn::Set(FloatTag(), value)) {}
};

/// Unsigned, and wraps around.
struct Int {
    hn::Vec<IntTag> raw;
    Int() = default;
    KERNEL Int(hn::Vec<IntTag> vector) : raw(vector) {}
    template <std::same_as<std::uint32_t> Exactly>
    KERNEL Int(Exactly value) : raw(hn::Set(IntTag(), value)) {}
};

struct Mask {
    hn::Mask<FloatTag> raw;
    Mask() = default;
    KERNEL Mask(hn::Mask<FloatTag> mask) : raw(mask) {}
    KERNEL explicit Mask(bool value) : raw(hn::FirstN(FloatTag(), value ? lanes : 0)) {}
};

KERNEL Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
KERNEL Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
KERNEL Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
KERNEL Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
KERNEL Float operator-(Float a) { return hn::Neg(a.raw); }
KERNEL void operator+=(Float& a, Float b) { a = a + b; }
KERNEL void operator*=(Float& a, Float b) { a = a * b; }
KERNEL Mask operator<(Float a, Float b) { return {hn::Lt(a.raw, b.raw)}; }
KERNEL Mask operator>(Float a, Float b) { return b < a; }
KERNEL Mask operator<=(Float a, Float b) { return {hn::Le(a.raw, b.raw)}; }
KERNEL Mask operator>=(Float a, Float b) { return b <= a; }

KERNEL hn::Vec<SignedTag> as_signed(Int a) { return hn::BitCast(SignedTag(), a.raw); }
KERNEL Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
KERNEL Int operator-(Int a, Int b) { return hn::Sub(a.raw, b.raw); }
KERNEL Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
KERNEL Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
KERNEL Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
KERNEL Int operator^(Int a, Int b) { return hn::Xor(a.raw, b.raw); }
KERNEL Int operator<<(Int a, int count) { return hn::ShiftLeftSame(a.raw, count); }
KERNEL Int operator>>(Int a, int count) { return hn::ShiftRightSame(a.raw, count); }
KERNEL Int operator<<(Int a, Int counts) { return hn::Shl(a.raw, counts.raw); }
KERNEL Int operator>>(Int a, Int counts) { return hn::Shr(a.raw, counts.raw); }
KERNEL Mask operator==(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
KERNEL Mask operator!=(Int a, Int b) { return {hn::Not((a == b).raw)}; }
/// Reads both as signed, since most processors compare nothing else.
KERNEL Mask signed_less(Int a, Int b) { return {hn::RebindMask(FloatTag(), hn::Lt(as_signed(a), as_signed(b)))}; }

// Unlike those of `bool`, these evaluate both sides.
KERNEL Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
KERNEL Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
KERNEL Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
KERNEL bool any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
KERNEL bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask.raw); }

// Highway keeps mask bits as bytes, which on the little-endian processors that it vectorises for are an integer.
using MaskBytes = std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t>;

KERNEL Bits bits_of(Mask mask) {
    MaskBytes bits = 0;
    hn::StoreMaskBits(FloatTag(), mask.raw, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

KERNEL int count_of(Mask mask) { return __builtin_popcount(bits_of(mask)); }

KERNEL Mask mask_of(Bits bits) {
    const auto bytes = static_cast<MaskBytes>(bits);
    return {hn::LoadMaskBits(FloatTag(), reinterpret_cast<const std::uint8_t*>(&bytes))};
}

inline constexpr Bits all_lanes = (1U << lanes) - 1;

KERNEL Float select(Mask mask, Float yes, Float no) { return hn::IfThenElse(mask.raw, yes.raw, no.raw); }
KERNEL Int select(Mask mask, Int yes, Int no) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), yes.raw, no.raw);
}

/// Both treat the integer as signed; `to_int` rounds towards zero.
KERNEL Int to_int(Float a) { return hn::BitCast(IntTag(), hn::ConvertTo(SignedTag(), a.raw)); }
KERNEL Float to_float(Int a) { return hn::ConvertTo(FloatTag(), as_signed(a)); }

/// 0, 1, 2...
KERNEL Int lane_numbers() {
    alignas(64) static constexpr std::array<std::uint32_t, 16> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                                       8, 9, 10, 11, 12, 13, 14, 15};
    return hn::Load(IntTag(), numbers.data());
}

/// The first `count` lanes. It may be negative, or more than there are.
KERNEL Mask first_lanes(int count) { return signed_less(lane_numbers(), static_cast<std::uint32_t>(count)); }

KERNEL Int as_int(Float a) { return hn::BitCast(IntTag(), a.raw); }
KERNEL Float as_float(Int a) { return hn::BitCast(FloatTag(), a.raw); }

KERNEL_NAMESPACE_END
