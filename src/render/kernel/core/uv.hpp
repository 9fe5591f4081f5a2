#ifndef MINIRT_RENDER_KERNEL_CORE_UV_HPP
#define MINIRT_RENDER_KERNEL_CORE_UV_HPP

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// A place on a pattern, as lengths right of and below the corner of an image that covers the shape once.
struct UV {
    Float u;
    Float v;
    Float width;
    Float height;
    Float check_size;  ///< Unless the material gives one.
    bool has_seam;     ///< u and v jump by the width and height somewhere.
    bool has_border;   ///< The surface ends where the image does, except at a seam in u.
};

/// For a flat face in x and z, upright and not mirrored as seen from above.
KERNEL UV planar_uv(Float x, Float z, float width, float height, float check_size) {
    const UV uv = {0.5F * width - x, 0.5F * height - z, width, height, check_size, false, true};
    return uv;
}

/// For a shape that is round about y, with its seam at the back. `down` is measured along its side.
KERNEL UV cylindrical_uv(Float x, Float z, float radius, Float down, float height) {
    const UV uv = {(atan2(x, z) + pi) * radius, down, 2.0F * pi * radius, height, pi * radius / 4.0F, true, true};
    return uv;
}

KERNEL UV spherical_uv(Vec3 point, float radius) {
    return cylindrical_uv(point.x, point.z, radius, atan2(hypot(point.x, point.z), point.y) * radius, pi * radius);
}

/// For the round end of a cylinder or cone.
KERNEL UV cap_uv(Vec3 point, Vec3 normal, float radius) {
    return planar_uv(-point.x * normal.y, -point.z, 2.0F * radius, 2.0F * radius, pi * radius / 4.0F);
}

KERNEL UV select_uv(Mask mask, UV yes, UV no) {
    const UV uv = {select(mask, yes.u, no.u),
                   select(mask, yes.v, no.v),
                   select(mask, yes.width, no.width),
                   select(mask, yes.height, no.height),
                   yes.check_size,
                   yes.has_seam || no.has_seam,
                   yes.has_border};
    return uv;
}

KERNEL_NAMESPACE_END

#endif
