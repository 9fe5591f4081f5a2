#pragma once

#include <hwy/highway.h>
// Highway's maths needs the header above first.
#include <hwy/contrib/math/math-inl.h>

#include <numbers>

#include "render/kernel/simd/lanes.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr float pi = std::numbers::pi_v<float>;

/// Farther than anything, yet finite, so that arithmetic on it gives no NaN.
inline constexpr float far_away = 1e30F;

MINIRT_INLINE Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
MINIRT_INLINE Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
MINIRT_INLINE Float abs(Float a) { return hn::Abs(a.raw); }
MINIRT_INLINE Float sqrt(Float a) { return hn::Sqrt(a.raw); }
MINIRT_INLINE Float floor(Float a) { return hn::Floor(a.raw); }
MINIRT_INLINE Float round(Float a) { return hn::Round(a.raw); }
MINIRT_INLINE Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }
MINIRT_INLINE Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
MINIRT_INLINE Float mix(Float a, Float b, Float share) { return a + (b - a) * share; }
MINIRT_INLINE Float square(Float a) { return a * a; }

/// A divisor that gives a huge quotient where zero would give infinity or NaN.
MINIRT_INLINE Float nonzero(Float a) { return copy_sign(max(abs(a), 1e-20F), a); }

/// For a positive argument.
MINIRT_INLINE Float inverse_sqrt(Float a) {
    if constexpr (lanes < 16) return 1.0F / sqrt(a);
    // Only AVX-512's estimate is good enough for one Newton step to reach full precision.
    const Float estimate = hn::ApproximateReciprocalSqrt(a.raw);
    return estimate + 0.5F * estimate * (1.0F - a * estimate * estimate);
}

/// Good enough for a colour.
MINIRT_INLINE Float rough_inverse_sqrt(Float a) {
    if constexpr (lanes < 8) return inverse_sqrt(a);
    return hn::ApproximateReciprocalSqrt(a.raw);
}

MINIRT_INLINE Float smoothstep(Float from, Float to, Float a) {
    const Float share = clamp((a - from) / (to - from), 0, 1);
    return share * share * (3.0F - 2.0F * share);
}

MINIRT_STAGE Float sin(Float a) { return hn::Sin(FloatTag(), a.raw); }
MINIRT_STAGE Float cos(Float a) { return hn::Cos(FloatTag(), a.raw); }
inline Float exp(Float a) { return hn::Exp(FloatTag(), clamp(a, -60, 80).raw); }
inline Float log(Float a) { return hn::Log(FloatTag(), max(a, 1e-37F).raw); }
inline Float pow(Float base, Float exponent) { return exp(exponent * log(base)); }

MINIRT_STAGE Float atan2(Float y, Float x) {
    const Float angle = hn::Atan(FloatTag(), (y / nonzero(x)).raw);
    return select(copy_sign(1, x) < 0.0F, angle + copy_sign(pi, y), angle);
}

/// Every input bit reaches every output bit. Integer arithmetic gives the same on every instruction set.
MINIRT_INLINE Int hash(Int a) {
    a = (a ^ (a >> 16)) * 0x7FEB352DU;
    a = (a ^ (a >> 15)) * 0x846CA68BU;
    return a ^ (a >> 16);
}

/// The top bits as a number from 0 up to 1.
MINIRT_INLINE Float fraction_of(Int a) { return to_float(a >> 8) * 0x1p-24F; }

MINIRT_KERNEL_END
