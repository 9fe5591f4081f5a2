#ifndef MINIRT_RENDER_KERNEL_CORE_SAMPLER_HPP
#define MINIRT_RENDER_KERNEL_CORE_SAMPLER_HPP

#include "render/kernel/core/maths.hpp"

KERNEL_NAMESPACE_BEGIN

struct Point2 {
    Float u;
    Float v;
};

/// A pixel's own point, uniform over the square from -1 to 1.
KERNEL Point2 sample_square(SampleData point, Int pixel) {
    const Int noise = hash(pixel + point.seed);
    const Point2 result = {2.0F * to_unit_float((noise & point.jitter_bits) ^ point.x) - 1.0F,
                           2.0F * to_unit_float((hash(noise) & point.jitter_bits) ^ point.y) - 1.0F};
    return result;
}

/// From that square to the unit disk, keeping areas in proportion.
/// Shirley and Chiu, "A low distortion map between disk and square", 1997.
KERNEL Point2 square_to_disk(Point2 p) {
    const Mask wide = abs(p.u) > abs(p.v);
    const Float radius = select(wide, p.u, p.v);
    const Float angle = (pi / 4.0F) * select(wide, p.v, p.u) / nonzero(radius);
    // Within an eighth of a turn, three terms of the sine are plenty.
    const Float sine = angle * (1.0F - angle * angle * (1.0F / 6.0F - angle * angle * (1.0F / 120.0F)));
    const Float cosine = sqrt(1.0F - sine * sine);
    const Point2 result = {radius * select(wide, cosine, sine), radius * select(wide, sine, cosine)};
    return result;
}

KERNEL Point2 sample_disk(SampleData point, Int pixel) { return square_to_disk(sample_square(point, pixel)); }

KERNEL_NAMESPACE_END

#endif
