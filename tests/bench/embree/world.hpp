// A scene as Embree holds it: in its own primitives, or as vectorised user geometry, which is often faster.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <omp.h>

#include <cmath>

#include "plain_scene.hpp"

#define EACH _Pragma("omp simd") for (int i = 0; i < lanes; ++i)

// User geometry 0 is the spheres, 1 the cylinders. `rays` is Embree's structure-of-arrays packet.
template <bool shadow, bool cylinder, int lanes>
inline void hit_user(const vec4* points, unsigned id, const int* valid, float* __restrict rays) {
    const vec4 a = points[cylinder ? 2 * id : id];
    const vec3 c(a), along = cylinder ? vec3(points[2 * id + 1]) - c : vec3(0, 1, 0);
    const float height = length(along);
    const vec3 axis = along / height;
    EACH {
        float ox = rays[i] - c.x, oy = rays[lanes + i] - c.y, oz = rays[2 * lanes + i] - c.z;
        float dx = rays[4 * lanes + i], dy = rays[5 * lanes + i], dz = rays[6 * lanes + i];
        float enter = -1e30f, leave = 1e30f, inverse = 1;
        if constexpr (cylinder) {
            const float o = ox * axis.x + oy * axis.y + oz * axis.z, d = dx * axis.x + dy * axis.y + dz * axis.z;
            const float rate = 1 / (d == 0 ? 1e-20f : d), u = -o * rate, v = (height - o) * rate;
            enter = u < v ? u : v, leave = u < v ? v : u;
            ox -= o * axis.x, oy -= o * axis.y, oz -= o * axis.z, dx -= d * axis.x, dy -= d * axis.y, dz -= d * axis.z;
            inverse = 1 / (dx * dx + dy * dy + dz * dz + 1e-20f);
        }
        const float middle = -(ox * dx + oy * dy + oz * dz) * inverse;
        const float qx = ox + middle * dx, qy = oy + middle * dy, qz = oz + middle * dz;
        const float gap = a.w * a.w - (qx * qx + qy * qy + qz * qz), half = std::sqrt((gap > 0 ? gap : 0.f) * inverse);
        const float t0 = middle - half > enter ? middle - half : enter,
                    t1 = middle + half < leave ? middle + half : leave;
        const float t = t0 > 0 ? t0 : t1;
        if ((valid[i] != 0) & (gap > 0) & (t0 < t1) & (t > 0) & (t < rays[8 * lanes + i])) {
            rays[8 * lanes + i] = shadow ? -INFINITY : t;
            if constexpr (!shadow) {
                const bool cap = cylinder && ((t == enter) | (t == leave));
                rays[12 * lanes + i] = cap ? axis.x : ox + t * dx;
                rays[13 * lanes + i] = cap ? axis.y : oy + t * dy;
                rays[14 * lanes + i] = cap ? axis.z : oz + t * dz;
                reinterpret_cast<unsigned*>(rays)[17 * lanes + i] = id;
                reinterpret_cast<unsigned*>(rays)[18 * lanes + i] = cylinder;
            }
        }
    }
}

template <bool shadow, bool cylinder, class Arguments>
inline void user_callback(const Arguments* args) {
    float* rays;
    if constexpr (shadow)
        rays = reinterpret_cast<float*>(args->ray);
    else
        rays = reinterpret_cast<float*>(args->rayhit);
    const auto* points = static_cast<const vec4*>(args->geometryUserPtr);
    if (args->N == 8)
        hit_user<shadow, cylinder, 8>(points, args->primID, args->valid, rays);
    else if (args->N == 1)
        hit_user<shadow, cylinder, 1>(points, args->primID, args->valid, rays);
    else if (args->N == 4)
        hit_user<shadow, cylinder, 4>(points, args->primID, args->valid, rays);
    else
        hit_user<shadow, cylinder, 16>(points, args->primID, args->valid, rays);
}

template <bool cylinder>
inline void user_bounds(const RTCBoundsFunctionArguments* args) {
    const vec4* p = static_cast<const vec4*>(args->geometryUserPtr) + args->primID * (1 + cylinder);
    const vec3 a(p[0]), b(p[cylinder]), axis = cylinder ? normalize(b - a) : vec3(0);
    const vec3 reach = p->w * sqrt(max(1.f - axis * axis, 0.f)), lo = min(a, b) - reach, hi = max(a, b) + reach;
    *args->bounds_o = {lo.x, lo.y, lo.z, 0, hi.x, hi.y, hi.z, 0};
}

template <bool cylinder>
inline void attach(RTCDevice device, RTCScene world, const std::vector<vec4>& points, bool user) {
    const size_t count = points.size() / (1 + cylinder);
    if (!count) return;
    RTCGeometry geometry = rtcNewGeometry(device, user       ? RTC_GEOMETRY_TYPE_USER
                                                  : cylinder ? RTC_GEOMETRY_TYPE_CONE_LINEAR_CURVE
                                                             : RTC_GEOMETRY_TYPE_SPHERE_POINT);
    if (user) {
        rtcSetGeometryUserPrimitiveCount(geometry, count);
        rtcSetGeometryUserData(geometry, const_cast<vec4*>(points.data()));
        rtcSetGeometryBoundsFunction(geometry, user_bounds<cylinder>, nullptr);
        rtcSetGeometryIntersectFunction(geometry, user_callback<false, cylinder>);
        rtcSetGeometryOccludedFunction(geometry, user_callback<true, cylinder>);
    } else {
        std::copy(points.begin(), points.end(),
                  static_cast<vec4*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, 16,
                                                             points.size())));
        if (cylinder) {
            auto* first = static_cast<unsigned*>(
                rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT, 4, count));
            for (unsigned i = 0; i < count; ++i) first[i] = 2 * i;
        }
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(world, geometry, cylinder);
    rtcReleaseGeometry(geometry);
}

inline RTCScene build(RTCDevice device, const Scene& scene, RTCBuildQuality quality, bool user) {
    RTCScene world = rtcNewScene(device);
    rtcSetSceneBuildQuality(world, quality);
    attach<false>(device, world, scene.spheres, user);
    attach<true>(device, world, scene.cylinder_ends, user);
    if (const size_t count = scene.vertices.size()) {
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        std::copy_n(
            scene.vertices.begin(), count,
            static_cast<vec3*>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, count)));
        std::copy(scene.triangles.begin(), scene.triangles.end(),
                  static_cast<glm::uvec3*>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12,
                                                                   scene.triangles.size())));
        rtcCommitGeometry(mesh);
        rtcAttachGeometryByID(world, mesh, 3);
        rtcReleaseGeometry(mesh);
    }
    rtcCommitScene(world);
    return world;
}

inline double median_ms(int runs, const auto& work) {
    std::vector<double> times(runs);
    for (double& ms : times) {
        const double start = omp_get_wtime();
        work();
        ms = 1e3 * (omp_get_wtime() - start);
    }
    std::sort(times.begin(), times.end());
    return times[runs / 2];
}

/// At Embree's default quality, which builds faster than the high one that is traced.
inline double timed_build(RTCDevice device, const Scene& scene) {
    return median_ms(1, [&] { build(device, scene, RTC_BUILD_QUALITY_MEDIUM, false); });
}
