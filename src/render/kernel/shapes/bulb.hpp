#ifndef MINIRT_RENDER_KERNEL_SHAPES_BULB_HPP
#define MINIRT_RENDER_KERNEL_SHAPES_BULB_HPP

#include "render/kernel/shapes/sphere.hpp"
#include "render/kernel/shapes/sphere_tracing.hpp"

KERNEL_NAMESPACE_BEGIN

/// White and Nylander's Mandelbulb: the points whose orbit under z -> z^power + point stays bounded, where a power
/// raises the length and multiplies both spherical angles.
struct BulbData {
    Frame frame;
    float radius;
    float power;
    uint whole_power;  ///< Zero if the power has a fraction.
    uint top_bit;      ///< The highest bit of `whole_power`.
    float bound;       ///< Every orbit that starts farther out escapes.
    MarchTolerance tolerance;
};

/// The cosine and sine of an angle.
struct Angle {
    Float cosine;
    Float sine;
};

KERNEL Angle add_angles(Angle a, Angle b) {
    const Angle sum = {a.cosine * b.cosine - a.sine * b.sine, a.cosine * b.sine + a.sine * b.cosine};
    return sum;
}

KERNEL Angle scale_angle(Angle angle, float factor) {
    const Float scaled = factor * atan2(angle.sine, angle.cosine);
    const Angle result = {cos(scaled), sin(scaled)};
    return result;
}

struct Spherical {
    Float radius;
    Angle polar;
    Angle azimuth;
};

KERNEL Spherical multiply(Spherical a, Spherical b) {
    const Spherical product = {a.radius * b.radius, add_angles(a.polar, b.polar), add_angles(a.azimuth, b.azimuth)};
    return product;
}

/// A whole power needs no trigonometry, only squaring and multiplying.
KERNEL Spherical raise(BulbData bulb, Spherical z) {
    if (bulb.whole_power == 0U) {
        const Spherical result = {pow(z.radius, bulb.power), scale_angle(z.polar, bulb.power),
                                  scale_angle(z.azimuth, bulb.power)};
        return result;
    }
    Spherical result = z;
    for (uint bit = bulb.top_bit / 2U; bit != 0U; bit /= 2U) {
        result = multiply(result, result);
        if ((bulb.whole_power & bit) != 0U) result = multiply(result, z);
    }
    return result;
}

/// Hubbard and Douady's estimate, from how fast the orbit escapes and how fast neighbouring orbits part. Zero inside.
KERNEL_NOINLINE Float signed_distance(BulbData bulb, Vec3 point) {
    const int iterations = 12;  // Only a close look needs them all: other orbits escape sooner.
    const Float escape = 2.0F * max(bulb.bound * bulb.bound, 2.25F);
    const Vec3 start = to_local(bulb.frame, point) * (bulb.bound / bulb.radius);
    Vec3 z = start;
    Float squared = length_squared(z);
    Float derivative = 1.0F;
    for (int i = 0; i < iterations && any(squared < escape); ++i) {
        const Mask bounded = squared < escape;
        const Float inverse = inverse_sqrt(squared);
        const Float aside_squared = z.x * z.x + z.z * z.z + 1e-30F;
        const Float per_aside = inverse_sqrt(aside_squared);
        const Spherical once = {squared * inverse,
                                {z.y * inverse, aside_squared * per_aside * inverse},
                                {z.z * per_aside, z.x * per_aside}};
        const Spherical raised = raise(bulb, once);
        const Vec3 direction = Vec3(raised.polar.sine * raised.azimuth.sine, raised.polar.cosine,
                                    raised.polar.sine * raised.azimuth.cosine);
        z = select(bounded, direction * raised.radius + start, z);
        derivative = select(bounded, bulb.power * raised.radius * inverse * derivative + 1.0F, derivative);
        squared = min(length_squared(z), 1e36F);
    }
    const Float size = sqrt(squared);
    return max(0.5F * log(size) * size / derivative, 0.0F) * (bulb.radius / bulb.bound);
}

KERNEL Interval march_interval(BulbData bulb, Ray ray) {
    return bounding_interval(Vec3(bulb.frame.centre), 0.995F * bulb.radius, ray);
}

/// The gradient of the distance, over about a pixel, from the four corners of a tetrahedron.
KERNEL Vec3 normal_at(BulbData bulb, Vec3 point) {
    const Float h = 0.5F * bulb.tolerance.relative * length(point) + bulb.tolerance.absolute;
    Vec3 gradient = safe_normalize(point) * -1e-6F;
    for (int n = 0; n < 4; ++n) {
        const float x = n == 0 || n == 3 ? 1.0F : -1.0F;
        const float y = n < 2 ? -1.0F : 1.0F;
        const Vec3 corner = Vec3(x, y, x * y);
        gradient = gradient + corner * (signed_distance(bulb, point + corner * h) / h);
    }
    return gradient;
}

/// Hollows are darker and deeper in colour, as if light had bounced into them. A point is in a hollow where stepping
/// away along the normal gains less room than it would over a plane.
KERNEL_NOINLINE SurfaceInteraction interaction_at(BulbData bulb, Vec3 point, Vec3 colour) {
    const Vec3 normal = safe_normalize(normal_at(bulb, point));
    Float openness = 0.0F;
    for (int n = 0; n < 3; ++n) {
        const float h = bulb.radius * (n == 0 ? 0.012F : (n == 1 ? 0.04F : 0.12F));
        openness += min(signed_distance(bulb, point + normal * h) * (0.65F / h), 1.0F / 3.0F);
    }
    return make_interaction(point, normal,
                            colour * mix(colour * colour * 0.25F, Vec3(1.0F), smoothstep(0.1F, 1.0F, openness)));
}

KERNEL UV uv_at(BulbData bulb, Vec3 point, Vec3 /*normal*/) { return spherical_uv(point, bulb.radius); }

KERNEL_NAMESPACE_END

#endif
