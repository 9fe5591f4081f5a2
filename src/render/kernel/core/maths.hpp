#ifndef MINIRT_RENDER_KERNEL_CORE_MATHS_HPP
#define MINIRT_RENDER_KERNEL_CORE_MATHS_HPP

#include "render/kernel/simd/simd.hpp"

KERNEL_NAMESPACE_BEGIN

const float pi = 3.14159265F;

/// Farther than anything, yet finite, so that arithmetic on it gives no NaN.
const float infinity = 1e30F;

KERNEL Float square(Float a) { return a * a; }
KERNEL Float hypot(Float a, Float b) { return sqrt(a * a + b * b); }
KERNEL Float safe_sqrt(Float a) { return sqrt(max(a, 0.0F)); }

/// A divisor that gives a huge quotient where zero would give infinity or NaN.
KERNEL Float nonzero(Float a) { return copy_sign(max(abs(a), 1e-20F), a); }

KERNEL_NOINLINE Float atan2(Float y, Float x) {
    const Float angle = atan(y / nonzero(x));
    return select(copy_sign(1.0F, x) < 0.0F, angle + copy_sign(pi, y), angle);
}

KERNEL Float max_component(Vec3 a) { return max(max(a.x, a.y), a.z); }
KERNEL Float min_component(Vec3 a) { return min(min(a.x, a.y), a.z); }

/// Positive even for the zero vector, so that it can be divided by.
KERNEL Float length_squared(Vec3 a) { return 1e-36F + a.x * a.x + a.y * a.y + a.z * a.z; }
KERNEL Vec3 safe_normalize(Vec3 a) { return a * inverse_sqrt(length_squared(a)); }

/// The part of `a` that is perpendicular to a unit vector.
KERNEL Vec3 perpendicular_part(Vec3 a, Vec3 axis) { return a - axis * dot(a, axis); }

/// The vector with these coordinates in the plane that is perpendicular to a unit vector.
/// Duff and others, "Building an orthonormal basis, revisited", 2017.
KERNEL Vec3 from_tangent_plane(Vec3 n, Float u, Float v) {
    const Float s = copy_sign(1.0F, n.y);
    const Float a = -1.0F / (s + n.y);
    const Float b = n.z * n.x * a;
    return Vec3(s * b, -s * n.z, 1.0F + s * n.z * n.z * a) * u + Vec3(s + n.x * n.x * a, -n.x, b) * v;
}

/// Every input bit reaches every output bit. Integer arithmetic gives the same on every processor.
KERNEL Int hash(Int a) {
    a = (a ^ (a >> 16)) * 0x7FEB352DU;
    a = (a ^ (a >> 15)) * 0x846CA68BU;
    return a ^ (a >> 16);
}

/// The top bits as a number from 0 up to 1.
KERNEL Float to_unit_float(Int a) { return to_float(a >> 8) * (1.0F / 16777216.0F); }

/// From 0x00RRGGBB to a colour from 0 to 1.
KERNEL Vec3 unpack_colour(Int pixel) {
    return Vec3(to_float((pixel >> 16) & 255U), to_float((pixel >> 8) & 255U), to_float(pixel & 255U)) *
           (1.0F / 255.0F);
}

/// The reverse, to the nearest level, for a colour that `scale` brings to 0 to 255.
KERNEL Int pack_colour(Vec3 colour, float scale) {
    // Adding 2^23 rounds to a whole number, and leaves it in the low bits.
    const Vec3 level = colour * scale + Vec3(8388608.0F);
    return as_int(level.x) << 16 | as_int(level.y) << 8 | (as_int(level.z) & 255U);
}

/// A vector of about unit length, from octahedral coordinates of 16 bits each.
KERNEL Vec3 unpack_direction(Int bits) {
    const Float x = to_float(bits >> 16) * (1.0F / 32767.0F) - 1.0F;
    const Float y = to_float(bits & 0xFFFFU) * (1.0F / 32767.0F) - 1.0F;
    const Float z = 1.0F - abs(x) - abs(y);
    const Float fold = min(z, 0.0F);
    const Vec3 direction = Vec3(x - copy_sign(fold, x), y - copy_sign(fold, y), z);
    return direction * rough_inverse_sqrt(length_squared(direction));
}

KERNEL_NAMESPACE_END

#endif
