#ifndef MINIRT_RENDER_KERNEL_CORE_COLOUR_HPP
#define MINIRT_RENDER_KERNEL_CORE_COLOUR_HPP

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

/// For a value from 0 to 1, to within one part in 15,000. The power of 2.4 is x² times a polynomial in the root of x.
KERNEL Float linear_from_srgb(Float value) {
    const Float x = value * (1.0F / 1.055F) + 0.055F / 1.055F;
    const Float s = sqrt(x);
    const Float rest = 0.04296875F + s * (1.26833158F + s * (-0.55778945F + s * (0.34062557F - s * 0.09413644F)));
    return select(value > 0.04045F, x * x * rest, value * (1.0F / 12.92F));
}

KERNEL Vec3 linear_from_srgb(Vec3 colour) {
    return Vec3(linear_from_srgb(colour.x), linear_from_srgb(colour.y), linear_from_srgb(colour.z));
}

KERNEL Float srgb_from_linear(Float value) {
    return select(value > 0.0031308F, 1.055F * pow(value, 1.0F / 2.4F) - 0.055F, value * 12.92F);
}

KERNEL_NOINLINE Vec3 srgb_from_linear(Vec3 colour) {
    return Vec3(srgb_from_linear(colour.x), srgb_from_linear(colour.y), srgb_from_linear(colour.z));
}

/// Of a linear colour.
KERNEL Float luminance(Vec3 colour) { return dot(colour, Vec3(0.2126F, 0.7152F, 0.0722F)); }

KERNEL_NAMESPACE_END

#endif
