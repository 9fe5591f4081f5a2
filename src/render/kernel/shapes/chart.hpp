#pragma once

#include "render/kernel/simd/vec3.hpp"

MINIRT_KERNEL_BEGIN

/// A place on a pattern, as lengths right of and below the corner of an image that covers the shape once.
struct Chart {
    Float u;
    Float v;
    Float width;
    Float height;
    float check;         ///< The size of a check, unless the material gives one.
    bool wraps = false;  ///< u and v jump by the width and height at a seam.
    bool ends = false;   ///< The surface ends where the image does, except at a seam in u.
};

/// The chart of a flat face in x and z, upright and not mirrored as seen from above.
MINIRT_INLINE Chart flat_chart(const Vec3& point, float width, float height, float check) {
    return {0.5F * width - point.x, 0.5F * height - point.z, width, height, check, false, true};
}

/// The chart of a shape that is round about y, with its seam at the back. `down` is measured along its side.
inline Chart round_chart(const Vec3& point, float radius, Float down, float height) {
    return {(atan2(point.x, point.z) + pi) * radius, down, 2 * pi * radius, height, pi * radius / 4, true, true};
}

inline Chart globe_chart(const Vec3& point, float radius) {
    return round_chart(point, radius, atan2(length(point.x, point.z), point.y) * radius, pi * radius);
}

MINIRT_INLINE Chart cap_chart(const Vec3& point, const Vec3& normal, float radius) {
    return {radius + point.x * normal.y, radius + point.z, 2 * radius, 2 * radius, pi * radius / 4, false, true};
}

MINIRT_INLINE Chart select(Mask mask, const Chart& yes, const Chart& no) {
    return {select(mask, yes.u, no.u),
            select(mask, yes.v, no.v),
            select(mask, yes.width, no.width),
            select(mask, yes.height, no.height),
            yes.check,
            yes.wraps || no.wraps,
            yes.ends};
}

MINIRT_KERNEL_END
