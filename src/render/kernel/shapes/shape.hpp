#pragma once

#include <algorithm>
#include <cmath>

#include "render/eye.hpp"
#include "render/kernel/shapes/chart.hpp"
#include "render/kernel/trace/beams.hpp"
#include "render/world/world.hpp"

// Each file here specialises `Geometry` for one shape, for camera, shadow, bounce and picking rays alike:
//
//   Geometry(record, eye)   works out, once and in double precision, what depends only on the shape and the eye
//   hit(ray)                the distance to the first surface ahead, or `missed`; a marched shape has none
//   distance(point)         how far a point is from the surface, on either side, or less; with `reach(ray)`, the span
//                           of a ray that is worth marching
//   might_meet(beam)        false if no ray within the beam can hit it; only worth having where the box fits badly
//   outwards(point)         the normal, at any length
//   chart(point, normal)    where a point, given in the shape's own axes, lies on its pattern

MINIRT_KERNEL_BEGIN

template <class Shape>
struct Geometry;

/// What a shape is unless it says otherwise.
struct Ordinary {
    bool thin = false;     ///< It has no inside, so as glass it bends no ray.
    float error = 0;       ///< Rounding in its hits, beyond that which grows with the way travelled.
    float blur = 1e-4F;    ///< A march ends this near, as a share of the way travelled.
    bool is_exact = true;  ///< `distance` is smooth and true near the surface, not only an estimate.

    /// Keeps `blur` within a pixel in a narrow view, as far as float32 allows, so that a far shape does not swell.
    void sharpen_for(const Eye& eye) { blur = std::max(std::min(blur, (is_exact ? 0.05F : 0.5F) * eye.pixel), 3e-7F); }
};

/// Flat shapes reach past their edges by this share of the way travelled.
inline constexpr float edge_slack = 4e-7F;

/// A small piece of surface, as shading needs it.
struct Patch {
    Vec3 point;
    Vec3 normal;  ///< The true one.
    Vec3 smooth;  ///< The one to shade by.
    Vec3 bulge;   ///< From a facet to the curved surface that it stands for.
    Vec3 colour;
    bool has_bulge = false;

    MINIRT_INLINE Patch(const Vec3& place, const Vec3& paint)
        : point(place), normal(0.0F), smooth(0.0F), bulge(0.0F), colour(paint) {}
};

/// The stretch of a ray that lies inside something. It is empty if it leaves before it enters.
struct Span {
    Float enter;
    Float leave;

    /// Between the roots of a quadratic. Where there are none, it lies far behind.
    MINIRT_INLINE static Span around(Float middle, Float discriminant) {
        const Float half = sqrt(max(discriminant, 0));
        const Float centre = select(discriminant < 0.0F, missed, middle);
        return {centre - half, centre + half};
    }

    MINIRT_INLINE Span operator&(const Span& other) const { return {max(enter, other.enter), min(leave, other.leave)}; }

    /// The first end that is farther than `near`, or else `leave`.
    MINIRT_INLINE Float first_past(Float near) const { return select(enter > near, enter, leave); }

    MINIRT_INLINE Float first_ahead() const { return select(enter <= leave, first_past(0), missed); }
    MINIRT_INLINE Float first_ahead(Float of) const {
        return select((enter <= leave) & (leave > of), first_past(of), missed);
    }
};

/// The space between two parallel planes, as heights above the eye.
struct Slab {
    float low;
    float high;
    float middle;

    MINIRT_INLINE Slab(double centre, double half, const Eye& eye)
        : low(eye.snap(centre - half, half)), high(eye.snap(centre + half, half)), middle(float(centre)) {}

    /// A ray that runs along the planes leans outwards, so that one that lies in either misses.
    MINIRT_INLINE Span span(Float origin, Float direction) const {
        const Float rate = 1.0F / (direction + copy_sign(1e-20F, origin - middle));
        const Float a = (low - origin) * rate;
        const Float b = (high - origin) * rate;
        return {min(a, b), max(a, b)};
    }

    /// Negative inside.
    MINIRT_INLINE Float beyond(Float height) const { return max(low - height, height - high); }
    MINIRT_INLINE Float side(Float height) const { return copy_sign(1, height - middle); }
};

/// A shape's own axes about its position.
struct Pose {
    glm::mat3 axes{};
    glm::vec3 centre{};  ///< Of the shape, from the eye.
    dvec3 place{};       ///< The same, in these axes.

    Pose() = default;
    MINIRT_INLINE Pose(const glm::dmat3& turn, const dvec3& position, const Eye& eye)
        : axes(turn), centre(position - eye.position), place((position - eye.position) * turn) {}

    MINIRT_INLINE Vec3 local(const Vec3& point) const { return into(axes, point) - place; }
};

/// The distance to a shape that is the overlap of two at right angles, from how far a point is beyond each.
MINIRT_INLINE Float corner_distance(Float a, Float b) { return length(max(a, 0), max(b, 0)) - min(max(a, b), 0); }

MINIRT_KERNEL_END
