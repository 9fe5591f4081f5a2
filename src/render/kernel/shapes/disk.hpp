#pragma once

#include "render/kernel/shapes/flat.hpp"

MINIRT_KERNEL_BEGIN

template <>
struct Geometry<Disk> : Flat {
    glm::vec3 centre;
    float radius;

    MINIRT_INLINE Geometry(const Posed& posed, const Eye& eye)
        : Flat(posed.as<Disk>().position, posed.axes[1], eye),
          centre(posed.as<Disk>().position - eye.position),
          radius(float(posed.as<Disk>().diameter / 2)) {}

    MINIRT_INLINE Float hit(const Ray& ray) const {
        const Float distance = crossing(ray);
        const Vec3 aside = ray.at(distance) - centre;
        return select(dot(aside, aside) <= radius * radius, distance, missed);
    }

    MINIRT_INLINE Float distance(const Vec3& point) const {
        return length(max(length(across(point - centre, up)) - radius, 0), below(point));
    }

    MINIRT_INLINE Span reach(const Ray& ray) const { return span_around(centre, radius, ray); }

    Chart chart(const Vec3& point, const Vec3& /*normal*/) const {
        return flat_chart(point, 2 * radius, 2 * radius, radius / 4);
    }
};

MINIRT_KERNEL_END
