#pragma once

// GLSL's built-in functions, for lanes.

#include <hwy/highway.h>
// Highway's maths needs the header above first.
#include <hwy/contrib/math/math-inl.h>

#include "render/kernel/simd/lanes.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
KERNEL Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
KERNEL Float abs(Float a) { return hn::Abs(a.raw); }
KERNEL Float sqrt(Float a) { return hn::Sqrt(a.raw); }
KERNEL Float floor(Float a) { return hn::Floor(a.raw); }
KERNEL Float round(Float a) { return hn::Round(a.raw); }
KERNEL Float copy_sign(Float size, Float sign) { return hn::CopySign(size.raw, sign.raw); }
KERNEL Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
KERNEL Float mix(Float a, Float b, Float weight) { return a + (b - a) * weight; }

/// For a positive argument.
KERNEL Float inverse_sqrt(Float a) {
    if constexpr (lanes < 8) return 1.0F / sqrt(a);
    const Float estimate = hn::ApproximateReciprocalSqrt(a.raw);
    return estimate + 0.5F * estimate * (1.0F - a * estimate * estimate);  // One step of Newton's method.
}

/// Good enough for a colour.
KERNEL Float rough_inverse_sqrt(Float a) {
    if constexpr (lanes < 8) return inverse_sqrt(a);
    return hn::ApproximateReciprocalSqrt(a.raw);
}

KERNEL Float smoothstep(Float from, Float to, Float a) {
    const Float x = clamp((a - from) / (to - from), 0, 1);
    return x * x * (3.0F - 2.0F * x);
}

KERNEL_NOINLINE Float sin(Float a) { return hn::Sin(FloatTag(), a.raw); }
KERNEL_NOINLINE Float cos(Float a) { return hn::Cos(FloatTag(), a.raw); }
inline Float atan(Float a) { return hn::Atan(FloatTag(), a.raw); }
inline Float exp(Float a) { return hn::Exp(FloatTag(), clamp(a, -60, 80).raw); }
inline Float log(Float a) { return hn::Log(FloatTag(), max(a, 1e-37F).raw); }
inline Float pow(Float base, Float exponent) { return exp(exponent * log(base)); }

/// Over all lanes.
KERNEL float min_of_lanes(Float a) { return hn::GetLane(hn::MinOfLanes(FloatTag(), a.raw)); }
KERNEL float max_of_lanes(Float a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }
KERNEL float sum_of_lanes(Float a) { return hn::GetLane(hn::SumOfLanes(FloatTag(), a.raw)); }
KERNEL float first_lane(Float a) { return hn::GetLane(a.raw); }

/// The least lane's value, in every lane.
KERNEL Float broadcast_min(Float a) {
    if constexpr (lanes < 16) return hn::MinOfLanes(FloatTag(), a.raw);
#if HWY_TARGET == HWY_AVX3
    a = min(a, hn::ConcatLowerUpper(FloatTag(), a.raw, a.raw));
    a = min(a, hn::SwapAdjacentBlocks(a.raw));
    a = min(a, hn::Shuffle1032(a.raw));
    return min(a, hn::Shuffle2301(a.raw));
#endif
}

/// Lane i of the result is the least lane of `vector(i)`, at a fraction of the cost of `min_of_lanes` on each.
template <int count = lanes, class Vector>
KERNEL Float min_of_each(const Vector& vector, int start = 0) {
    if constexpr (count == 1) return vector(start);
#if HWY_TARGET != HWY_SCALAR
    if constexpr (count > 1) {
        const Float first = min_of_each<count / 2>(vector, start);
        const Float second = min_of_each<count / 2>(vector, start + count / 2);
        return min(hn::ConcatEven(FloatTag(), second.raw, first.raw), hn::ConcatOdd(FloatTag(), second.raw, first.raw));
    }
#endif
}

/// Lane i of the result is the sum of run i of `count` numbers. `vector_at(i)` gives the numbers from i on.
template <int count, class VectorAt>
KERNEL Float sum_of_runs(const VectorAt& vector_at, int start) {
    if constexpr (count == 1) return vector_at(start);
    if constexpr (count > 1) {
        const Float first = sum_of_runs<count / 2>(vector_at, start);
        const Float second = sum_of_runs<count / 2>(vector_at, start + count / 2 * lanes);
#if HWY_TARGET == HWY_SCALAR
        return first + second;
#else
        return hn::Add(hn::ConcatEven(FloatTag(), second.raw, first.raw),
                       hn::ConcatOdd(FloatTag(), second.raw, first.raw));
#endif
    }
}

KERNEL_NAMESPACE_END
