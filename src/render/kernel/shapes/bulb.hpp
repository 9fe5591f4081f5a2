#pragma once

#include "render/kernel/shapes/round.hpp"

MINIRT_KERNEL_BEGIN

/// The cosine and sine of an angle.
struct Turn {
    Float cosine;
    Float sine;

    MINIRT_INLINE Turn operator+(const Turn& other) const {
        return {cosine * other.cosine - sine * other.sine, cosine * other.sine + sine * other.cosine};
    }
};

/// White and Nylander's Mandelbulb: the points whose orbit under z -> z^power + point stays bounded, where a power
/// raises the length and multiplies both spherical angles.
template <>
struct Geometry<Bulb> : Ordinary {
    static constexpr int iterations = 12;  ///< Only a close look needs them all: other orbits escape sooner.
    Pose own;
    float radius;
    float power;
    float bound;  ///< Every orbit that starts farther out escapes.

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye) : Geometry(posed.axes, posed.as<Bulb>(), eye) {}
    MINIRT_INLINE Geometry(const glm::dmat3& axes, const Bulb& shape, const Eye& eye)
        : own(axes, shape.position, eye),
          radius(float(shape.diameter / 2)),
          power(float(std::max(shape.power, 2.0))),
          bound(1.02F * std::exp2(1 / (power - 1))) {
        is_exact = false;
        error = 2e-6F * radius;
        blur = std::min(0.4F * eye.pixel, 1e-3F);
    }

    /// Hubbard and Douady's estimate, from how fast the orbit escapes and how fast neighbouring orbits part.
    MINIRT_STAGE Float distance(const Vec3& point) const {
        const Vec3 start = own.local(point) * (bound / radius);
        Vec3 z = start;
        Float squared = squared_length(z);
        Float stretch = 1;
        for (int i = 0; i < iterations; ++i) {
            const Mask bounded = squared < 2 * std::max(bound * bound, 2.25F);
            if (!any(bounded)) break;
            const Float inverse = inverse_sqrt(squared);
            Float grown;
            z = select(bounded, raised(z, squared * inverse, inverse, grown) + start, z);
            stretch = select(bounded, power * grown * inverse * stretch + 1.0F, stretch);
            squared = min(squared_length(z), 1e36F);
        }
        const Float size = sqrt(squared);
        return max(0.5F * log(size) * size / stretch, 0) * (radius / bound);
    }

    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(own.centre, 0.995F * radius, ray); }

    /// The slope of the distance, over about a pixel, from the four corners of a tetrahedron.
    Vec3 normal(const Vec3& point) const {
        const Float step = 0.5F * blur * length(point) + error;
        Vec3 slope(0.0F);
        for (const glm::vec3 corner :
             {glm::vec3(1, -1, -1), glm::vec3(-1, -1, 1), glm::vec3(-1, 1, -1), glm::vec3(1, 1, 1)}) {
            slope = slope + Vec3(corner) * (distance(point + Vec3(corner) * step) / step);
        }
        return unit(slope - unit(point) * 1e-6F);
    }

    /// Hollows are darker and deeper in colour, as if light had bounced into them. A point is in a hollow where
    /// stepping away along the normal gains less room than it would over a plane.
    MINIRT_STAGE void describe(Patch& patch) const {
        patch.normal = patch.smooth = normal(patch.point);
        Float openness = 0;
        for (const float step : {0.012F * radius, 0.04F * radius, 0.12F * radius})
            openness += min(distance(patch.point + patch.normal * step) * (0.65F / step), 1.0F / 3);
        patch.colour =
            patch.colour * mix(patch.colour * patch.colour * 0.25F, Vec3(1.0F), smoothstep(0.1F, 1, openness));
    }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const { return globe_chart(point, radius); }

  private:
    /// z to the power; `grown` becomes its length. A whole power needs no trigonometry, only doubling and adding.
    MINIRT_INLINE Vec3 raised(const Vec3& z, Float size, Float inverse, Float& grown) const {
        const Float aside_squared = z.x * z.x + z.z * z.z + 1e-30F;
        const Float per_aside = inverse_sqrt(aside_squared);
        const Turn polar_once{z.y * inverse, aside_squared * per_aside * inverse};
        const Turn around_once{z.z * per_aside, z.x * per_aside};
        Turn polar = polar_once;
        Turn around = around_once;
        grown = size;
        if (const auto whole = static_cast<unsigned>(power); static_cast<float>(whole) == power) {
            for (unsigned bit = std::bit_floor(whole) / 2; bit != 0; bit /= 2) {
                polar = polar + polar, around = around + around, grown *= grown;
                if ((whole & bit) != 0) polar = polar + polar_once, around = around + around_once, grown *= size;
            }
        } else {
            polar = multiplied(polar_once), around = multiplied(around_once), grown = pow(size, power);
        }
        return Vec3(polar.sine * around.sine, polar.cosine, polar.sine * around.cosine) * grown;
    }

    Turn multiplied(const Turn& turn) const {
        const Float angle = power * atan2(turn.sine, turn.cosine);
        return {cos(angle), sin(angle)};
    }
};

MINIRT_KERNEL_END
