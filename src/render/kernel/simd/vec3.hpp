#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "render/kernel/simd/memory.hpp"

MINIRT_KERNEL_BEGIN

/// A point, direction or colour in each lane.
struct Vec3 {
    Float x;
    Float y;
    Float z;

    Vec3() = default;
    MINIRT_INLINE Vec3(Float first, Float second, Float third) : x(first), y(second), z(third) {}
    MINIRT_INLINE explicit Vec3(Float each) : x(each), y(each), z(each) {}
    MINIRT_INLINE Vec3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}
    MINIRT_INLINE Vec3(const glm::dvec3& v) : Vec3(glm::vec3(v)) {}
};

MINIRT_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
MINIRT_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
MINIRT_INLINE Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
MINIRT_INLINE Vec3 operator*(const Vec3& a, Float b) { return a * Vec3(b); }
MINIRT_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
MINIRT_INLINE Vec3 min(const Vec3& a, const Vec3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
MINIRT_INLINE Vec3 max(const Vec3& a, const Vec3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
MINIRT_INLINE Vec3 abs(const Vec3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
MINIRT_INLINE Vec3 mix(const Vec3& a, const Vec3& b, Float share) { return a + (b - a) * share; }
MINIRT_INLINE Float largest(const Vec3& a) { return max(max(a.x, a.y), a.z); }
MINIRT_INLINE Float smallest(const Vec3& a) { return min(min(a.x, a.y), a.z); }

/// Over all lanes.
MINIRT_INLINE glm::vec3 lowest(const Vec3& a) { return {lowest(a.x), lowest(a.y), lowest(a.z)}; }
MINIRT_INLINE glm::vec3 highest(const Vec3& a) { return {highest(a.x), highest(a.y), highest(a.z)}; }

MINIRT_INLINE Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
MINIRT_INLINE Float length(const Vec3& a) { return sqrt(dot(a, a)); }
MINIRT_INLINE Float length(Float a, Float b) { return sqrt(a * a + b * b); }

/// Positive even for the zero vector, so that it can be divided by.
MINIRT_INLINE Float squared_length(const Vec3& a) { return 1e-36F + a.x * a.x + a.y * a.y + a.z * a.z; }
MINIRT_INLINE Vec3 unit(const Vec3& a) { return a * inverse_sqrt(squared_length(a)); }

MINIRT_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

MINIRT_INLINE Vec3 select(Mask mask, const Vec3& yes, const Vec3& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

/// What is left of `a` across a unit vector.
MINIRT_INLINE Vec3 across(const Vec3& a, const Vec3& axis) { return a - axis * dot(a, axis); }
MINIRT_INLINE Vec3 mirrored(const Vec3& a, const Vec3& normal) { return a - normal * (2.0F * dot(a, normal)); }

/// From the axes that are the matrix's columns to the space around them, and back.
MINIRT_INLINE Vec3 out_of(const glm::mat3& axes, const Vec3& a) {
    return Vec3(axes[0]) * a.x + Vec3(axes[1]) * a.y + Vec3(axes[2]) * a.z;
}
MINIRT_INLINE Vec3 into(const glm::mat3& axes, const Vec3& a) {
    return {dot(a, axes[0]), dot(a, axes[1]), dot(a, axes[2])};
}

/// The vector with these coordinates in the plane across a unit vector.
/// Duff and others, "Building an orthonormal basis, revisited", 2017.
MINIRT_INLINE Vec3 sideways(const Vec3& n, Float u, Float v) {
    const Float sign = copy_sign(1, n.y);
    const Float a = -1.0F / (sign + n.y);
    const Float b = n.z * n.x * a;
    return Vec3(sign * b, -sign * n.z, 1.0F + sign * n.z * n.z * a) * u + Vec3(sign + n.x * n.x * a, -n.x, b) * v;
}

/// From 0x00RRGGBB to a colour from 0 to 1; and back, to the nearest, once scaled to run to 255.
MINIRT_INLINE Vec3 unpack_colour(Int pixel) {
    return Vec3(to_float((pixel >> 16) & 255U), to_float((pixel >> 8) & 255U), to_float(pixel & 255U)) * (1.0F / 255);
}
MINIRT_INLINE Int pack_colour(const Vec3& colour, float scale) {
    // Adding 2^23 rounds to a whole number, and leaves it in the low bits.
    const Vec3 level = colour * scale + Vec3(0x1p23F);
    return as_int(level.x) << 16 | as_int(level.y) << 8 | (as_int(level.z) & 255U);
}

MINIRT_KERNEL_END
