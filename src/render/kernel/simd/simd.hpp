#ifndef MINIRT_RENDER_KERNEL_SIMD_SIMD_HPP
#define MINIRT_RENDER_KERNEL_SIMD_SIMD_HPP

// The types that `core/`, `shapes/`, `material/` and `light/` are written in. Those folders are both C++ and GLSL.
// In C++, `Float`, `Int`, `Mask` and `Vec3` hold one value for each of several rays; in GLSL they hold one. `float`,
// `uint`, `bool` and `vec3` are the same for every ray.

#include "render/world/records.hpp"

#ifdef __cplusplus

#include "render/kernel/simd/vec3.hpp"

#else

#define KERNEL
#define KERNEL_NOINLINE
#define KERNEL_NAMESPACE_BEGIN
#define KERNEL_NAMESPACE_END
#define Float float
#define Int uint
#define Mask bool
#define Vec3 vec3
#define select(mask, yes, no) ((mask) ? (yes) : (no))
#define any(mask) (mask)
#define min_of_lanes(a) (a)
#define max_of_lanes(a) (a)
#define inverse_sqrt inversesqrt
#define rough_inverse_sqrt inversesqrt
#define as_int floatBitsToUint
#define as_float uintBitsToFloat
#define signed_less(a, b) (int(a) < int(b))
#define to_int(a) uint(int(a))
#define to_float(a) float(int(a))
#define copy_sign(size, sign) as_float((as_int(size) & 0x7FFFFFFFU) | (as_int(sign) & 0x80000000U))

// GLSL leaves these undefined for falling edges, and for a base that is not positive.
float smoothstep_either_way(float from, float to, float a) { return smoothstep(0.0F, 1.0F, (a - from) / (to - from)); }
float pow_of_any(float base, float exponent) { return pow(max(base, 1e-37F), exponent); }
#define smoothstep smoothstep_either_way
#define pow pow_of_any
#define round(a) roundEven(a)

#endif
#endif
