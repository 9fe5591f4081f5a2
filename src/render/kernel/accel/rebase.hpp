#pragma once

// From the world's records, in double precision, to the shapes' records in render space. This is done for each shape as
// it is tested, so the picture depends on neither the scene's scale nor how far the camera has flown.

#include <cmath>
#include <limits>
#include <type_traits>

#include "render/kernel/accel/space.hpp"
#include "render/kernel/shapes/bulb.hpp"
#include "render/kernel/shapes/cone.hpp"
#include "render/kernel/shapes/disk.hpp"
#include "render/kernel/shapes/rectangle.hpp"
#include "render/kernel/shapes/terrain.hpp"
#include "render/kernel/shapes/torus.hpp"
#include "render/kernel/shapes/triangle.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Frame rebase_frame(const glm::dmat3& axes, const dvec3& offset) { return {axes, offset, offset * axes}; }

KERNEL Slab rebase_slab(double centre, double size, const RenderOrigin& origin) {
    const double half = size / 2;
    return {origin.snap(centre - half, half), origin.snap(centre + half, half), float(centre)};
}

KERNEL SphereData rebase_sphere(const dvec3& offset, double radius, const RenderOrigin& origin) {
    const double squared = glm::dot(offset, offset);
    const bool is_near = squared < sphere_nearness * radius * radius;
    return {offset, float(radius), is_near,
            is_near ? float(origin.snap((squared - radius * radius) / radius, radius) * radius) : 0};
}

KERNEL PlaneData rebase_plane(const dvec3& point, const glm::dmat3& axes, const RenderOrigin& origin) {
    return {axes[1], origin.height_of(point, axes[1])};
}

/// A march ends within a small part of a pixel, as far as float32 allows, so that a far shape does not swell.
KERNEL MarchTolerance march_tolerance(const RenderOrigin& origin, float loosest, float absolute, bool is_exact) {
    const float relative = std::max(std::min(loosest, (is_exact ? 0.05F : 0.4F) * origin.pixel_angle), 3e-7F);
    return {relative, absolute + (is_exact ? 0 : relative * origin.eye_distance), is_exact};
}

KERNEL PlaneData rebase(const Plane& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    return rebase_plane(s.position, axes, origin);
}

KERNEL DiskData rebase(const Disk& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    return {rebase_plane(s.position, axes, origin), s.position - origin.position, float(s.diameter / 2)};
}

KERNEL RectangleData rebase(const Rectangle& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const dvec3 offset = s.position - origin.position;
    const dvec3 rotated = offset * axes;
    return {rebase_plane(s.position, axes, origin),
            rebase_frame(axes, offset),
            float(s.width),
            float(s.height),
            rebase_slab(rotated.x, s.width, origin),
            rebase_slab(rotated.z, s.height, origin)};
}

KERNEL TriangleData rebase(const Triangle& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const dvec3 ab = s.b - s.a;
    const dvec3 ac = s.c - s.a;
    const double size = std::sqrt(std::max({glm::dot(ab, ab), glm::dot(ac, ac), glm::dot(ac - ab, ac - ab)}));
    return {rebase_plane(s.a, axes, origin), s.a - origin.position, ab * (1 / size), ac * (1 / size), float(size)};
}

KERNEL BoxData rebase(const Box& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const dvec3 offset = s.position - origin.position;
    const dvec3 rotated = offset * axes;
    return {rebase_frame(axes, offset),
            dvec3(s.width, s.height, s.depth),
            rebase_slab(rotated.x, s.width, origin),
            rebase_slab(rotated.y, s.height, origin),
            rebase_slab(rotated.z, s.depth, origin),
            float(s.round)};
}

KERNEL CylinderData rebase(const Cylinder& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const dvec3 offset = s.position - origin.position;
    const dvec3 rotated = offset * axes;
    return {rebase_frame(axes, offset), rebase_slab(rotated.y, s.height, origin),
            rebase_sphere({rotated.x, 0, rotated.z}, s.diameter / 2, origin), s.caps, float(s.round)};
}

KERNEL ConeData rebase(const Cone& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const dvec3 offset = s.position - origin.position;
    const dvec3 rotated = offset * axes;
    const auto radius = float(s.diameter / 2);
    const auto height = float(s.height);
    const auto top = float(s.top / 2);
    const float slant = std::sqrt((radius - top) * (radius - top) + height * height);
    return {rebase_frame(axes, offset),
            radius,
            height,
            slant,
            2e-6F * std::max(radius, top) * height / slant,
            rebase_slab(rotated.y + s.height / 2, s.height, origin),
            rebase_sphere({rotated.x, 0, rotated.z}, 0.51 * std::max(s.diameter, s.top), origin),
            top,
            s.caps};
}

KERNEL TorusData rebase(const Torus& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    return {rebase_frame(axes, s.position - origin.position), float(s.diameter / 2), float(s.thickness / 2),
            float(1e-6 * (s.diameter + s.thickness))};
}

KERNEL BulbData rebase(const Bulb& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const auto power = float(std::max(s.power, 2.0));
    const uint whole = std::floor(power) == power ? static_cast<uint>(power) : 0;
    return {rebase_frame(axes, s.position - origin.position),
            float(s.diameter / 2),
            power,
            whole,
            std::bit_floor(whole),
            1.02F * std::exp2(1 / (power - 1)),
            march_tolerance(origin, 1e-3F, float(1e-6 * s.diameter), false)};
}

KERNEL TerrainData rebase(const Terrain& s, const glm::dmat3& axes, const RenderOrigin& origin) {
    const BoxData box = rebase(Box{s.position, world_up, s.width, s.height, s.width}, axes, origin);
    const float pixel = std::clamp(origin.pixel_angle, 2e-4F, 2e-3F);
    const float absolute = float(1e-6 * (s.width + s.height)) + 0.05F * pixel * origin.eye_distance;
    return {box,
            box.frame.centre - vec3(0, box.size.y / 2, 0),
            origin.eye,
            s.peak / 255.0F,
            terrain_ranges_across / float(s.width),
            pixel,
            static_cast<uint>(s.seed) * 0x85EBCA6BU + 0x27D4EB2FU,
            s.octaves,
            march_tolerance(origin, 0.5F * pixel, absolute, true)};
}

/// The record of one primitive, whose shape is S.
template <class S>
KERNEL const auto& record_of(const Space& space, Primitive primitive) {
    if constexpr (std::is_same_v<S, Sphere>) {
        return space.aggregate->spheres[primitive.index()];
    } else {
        return space.aggregate->shapes[primitive.index()];
    }
}

template <class S>
KERNEL auto shape_of(const Space& space, Primitive primitive) {
    const auto& record = record_of<S>(space, primitive);
    if constexpr (std::is_same_v<S, Sphere>) {
        return rebase_sphere(record.centre - space.origin.position, record.radius, space.origin);
    } else {
        return rebase(record.template as<S>(), record.axes, space.origin);
    }
}

/// If the shape is flat and passes through the apex, every distance to it becomes NaN, which no ray takes for a hit.
template <class Data>
KERNEL void hide_if_through(Data& shape, const Apex& apex) {
    if constexpr (std::is_same_v<Data, PlaneData>) {
        const float rounding = 3e-7F * (std::abs(apex.point.x) + std::abs(apex.point.y) + std::abs(apex.point.z));
        if (apex.kind != Apex::Kind::none && std::abs(shape.height - glm::dot(apex.point, shape.normal)) <= rounding)
            [[unlikely]]
            shape.height = std::numeric_limits<float>::quiet_NaN();
    } else if constexpr (requires { shape.plane; }) {
        hide_if_through(shape.plane, apex);
    }
}

/// The same for packed triangles, which shrink to points. Rays that end at their apex stop short of these anyway.
KERNEL Triangles hidden_if_through(Triangles triangles, const Apex& apex) {
    if (apex.kind == Apex::Kind::start || apex.kind == Apex::Kind::wide) {
        const Mask is_hidden = is_coplanar(triangles, apex.point);
        triangles.ab = select(is_hidden, Vec3(0.0F), triangles.ab);
        triangles.ac = select(is_hidden, Vec3(0.0F), triangles.ac);
    }
    return triangles;
}

KERNEL_NAMESPACE_END
