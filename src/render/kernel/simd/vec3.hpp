#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "render/kernel/simd/memory.hpp"

KERNEL_NAMESPACE_BEGIN

/// A point, direction or colour in each lane. A `vec3` is one that is the same in all of them.
struct Vec3 {
    Float x;
    Float y;
    Float z;

    Vec3() = default;
    KERNEL Vec3(Float first, Float second, Float third) : x(first), y(second), z(third) {}
    KERNEL explicit Vec3(Float each) : x(each), y(each), z(each) {}
    KERNEL Vec3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}
};

KERNEL Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
KERNEL Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
KERNEL Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
KERNEL Vec3 operator*(const Vec3& a, Float b) { return a * Vec3(b); }
KERNEL Vec3 operator*(const Vec3& a, float b) { return a * Float(b); }  // Or GLM 1.0 offers to make b a matrix.
KERNEL Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
KERNEL Vec3 min(const Vec3& a, const Vec3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
KERNEL Vec3 max(const Vec3& a, const Vec3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
KERNEL Vec3 abs(const Vec3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
KERNEL Vec3 floor(const Vec3& a) { return {floor(a.x), floor(a.y), floor(a.z)}; }
KERNEL Vec3 mix(const Vec3& a, const Vec3& b, Float weight) { return a + (b - a) * weight; }

KERNEL Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KERNEL Float length(const Vec3& a) { return sqrt(dot(a, a)); }
KERNEL Vec3 reflect(const Vec3& a, const Vec3& normal) { return a - normal * (2.0F * dot(a, normal)); }

KERNEL Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KERNEL Vec3 select(Mask mask, const Vec3& yes, const Vec3& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

/// With axes as the columns, `axes * a` leads from them to the space around them, and `a * axes` back.
KERNEL Vec3 operator*(const glm::mat3& m, const Vec3& a) {
    return Vec3(m[0]) * a.x + Vec3(m[1]) * a.y + Vec3(m[2]) * a.z;
}
KERNEL Vec3 operator*(const Vec3& a, const glm::mat3& m) { return {dot(a, m[0]), dot(a, m[1]), dot(a, m[2])}; }

KERNEL Vec3 compressed(const Compressor& compress, const Vec3& a) {
    return {compress(a.x), compress(a.y), compress(a.z)};
}

KERNEL glm::vec3 min_of_lanes(const Vec3& a) { return {min_of_lanes(a.x), min_of_lanes(a.y), min_of_lanes(a.z)}; }
KERNEL glm::vec3 max_of_lanes(const Vec3& a) { return {max_of_lanes(a.x), max_of_lanes(a.y), max_of_lanes(a.z)}; }
KERNEL glm::vec3 first_lane(const Vec3& a) { return {first_lane(a.x), first_lane(a.y), first_lane(a.z)}; }

KERNEL_NAMESPACE_END
