#pragma once

#include "trace.hpp"

/// The rays of a block of pixels, 4 wide, and the stages that take them from the eye to a colour.
template <int lanes, int bounces>
struct Packet {
    const Scene& scene;
    // What Embree sees lives outside, so that the compiler knows that its calls leave the other members alone.
    Rays<lanes>&rays, &shadows;
    int (&alive)[lanes], (&lit)[lanes];
    const vec3 eye = scene.eye, light = scene.light, ambient = scene.ambient, lamp = scene.light_colour;
    alignas(64) float r[lanes], g[lanes], b[lanes], reflect[lanes], cosine[lanes];
    alignas(64) float red[lanes], green[lanes], blue[lanes], weight[lanes];

    void aim(vec3 corner, vec3 right, vec3 down, int x, int y) {
        auto& ray = rays.ray;
        EACH {
            const float u = x + (i & 3), v = y + (i >> 2);
            const float dx = corner.x + right.x * u + down.x * v, dy = corner.y + right.y * u + down.y * v,
                        dz = corner.z + right.z * u + down.z * v;
            const float unit = 1 / std::sqrt(dx * dx + dy * dy + dz * dz);  // Embree's cones need it
            ray.dir_x[i] = dx * unit, ray.dir_y[i] = dy * unit, ray.dir_z[i] = dz * unit;
            ray.org_x[i] = eye.x, ray.org_y[i] = eye.y, ray.org_z[i] = eye.z;
            alive[i] = -1;
            red[i] = green[i] = blue[i] = 0, weight[i] = 1;
        }
    }

    void intersect_planes() {
        auto& ray = rays.ray;
        auto& hit = rays.hit;
        EACH ray.tfar[i] = 1e30f, hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        for (unsigned p = 0; p < scene.planes.size(); ++p) {
            const vec3 n = scene.planes[p].normal;
            const float offset = dot(scene.planes[p].point, n);
            EACH {
                const float t = (offset - n.x * ray.org_x[i] - n.y * ray.org_y[i] - n.z * ray.org_z[i]) /
                                (n.x * ray.dir_x[i] + n.y * ray.dir_y[i] + n.z * ray.dir_z[i]);
                if ((t > 0) & (t < ray.tfar[i])) {
                    ray.tfar[i] = t, hit.geomID[i] = 2, hit.primID[i] = p;
                    hit.Ng_x[i] = n.x, hit.Ng_y[i] = n.y, hit.Ng_z[i] = n.z;
                }
            }
        }
    }

    void fetch_colours() {
        const auto& hit = rays.hit;
        for (int i = 0; i < lanes; ++i) {
            const unsigned id = hit.geomID[i];
            const vec4 c = id < 4 ? scene.colours[id][hit.primID[i] & scene.colour_mask[id]] : vec4(0);
            r[i] = c.r, g[i] = c.g, b[i] = c.b, reflect[i] = c.a;
        }
    }

    /// Also turns the rays into their reflections. Returns whether any surface faces the light.
    bool aim_at_light() {
        auto& ray = rays.ray;
        auto& shadow = shadows.ray;
        const auto& hit = rays.hit;
        int any_lit = 0;
#pragma omp simd reduction(| : any_lit)
        for (int i = 0; i < lanes; ++i) {
            const int found = (hit.geomID[i] < 4) & (alive[i] != 0);
            const float t = found ? ray.tfar[i] : 0.f;
            const float dx = ray.dir_x[i], dy = ray.dir_y[i], dz = ray.dir_z[i];
            float nx = hit.Ng_x[i], ny = hit.Ng_y[i], nz = hit.Ng_z[i];
            const float scale =
                (nx * dx + ny * dy + nz * dz > 0 ? -1.f : 1.f) / std::sqrt(nx * nx + ny * ny + nz * nz + 1e-30f);
            nx *= scale, ny *= scale, nz *= scale;
            const float lift = (t + 1) * 1e-5f;
            const float px = ray.org_x[i] + dx * t + nx * lift, py = ray.org_y[i] + dy * t + ny * lift,
                        pz = ray.org_z[i] + dz * t + nz * lift;
            const float lx = light.x - px, ly = light.y - py, lz = light.z - pz;
            const float squared = lx * lx + ly * ly + lz * lz + 1e-30f, unit = 1 / std::sqrt(squared);
            cosine[i] = (nx * lx + ny * ly + nz * lz) * unit;
            shadow.org_x[i] = px, shadow.org_y[i] = py, shadow.org_z[i] = pz;
            shadow.dir_x[i] = lx * unit, shadow.dir_y[i] = ly * unit, shadow.dir_z[i] = lz * unit;
            shadow.tfar[i] = squared * unit;
            any_lit |= lit[i] = -(found & (cosine[i] > 0));
            if constexpr (bounces > 0) {
                const float twice = 2 * (nx * dx + ny * dy + nz * dz);
                ray.org_x[i] = px, ray.org_y[i] = py, ray.org_z[i] = pz;
                ray.dir_x[i] = dx - twice * nx, ray.dir_y[i] = dy - twice * ny, ray.dir_z[i] = dz - twice * nz;
            }
        }
        return any_lit;
    }

    void shade_by_planes() {
        const auto& shadow = shadows.ray;
        for (const Plane& plane : scene.planes) {
            const vec3 n = plane.normal;
            const float offset = dot(plane.point, n), light_side = dot(light, n) - offset;
            EACH lit[i] &=
                -((n.x * shadow.org_x[i] + n.y * shadow.org_y[i] + n.z * shadow.org_z[i] - offset) * light_side >= 0);
        }
    }

    /// Returns whether any ray goes on.
    bool add_light() {
        int any_alive = 0;
#pragma omp simd reduction(| : any_alive)
        for (int i = 0; i < lanes; ++i) {
            const float k = ((lit[i] != 0) & (shadows.ray.tfar[i] > 0)) ? cosine[i] : 0.f;
            const float diffuse = weight[i] * (1 - reflect[i]);
            red[i] += diffuse * r[i] * (ambient.r + k * lamp.r);
            green[i] += diffuse * g[i] * (ambient.g + k * lamp.g);
            blue[i] += diffuse * b[i] * (ambient.b + k * lamp.b);
            weight[i] *= reflect[i];
            any_alive |= alive[i] = -(weight[i] > 0);
        }
        return any_alive;
    }

    void store(unsigned* pixels, int width, int x, int y) const {
        alignas(64) unsigned colours[lanes];
        EACH {
            auto level = [](float c) {
                const int v = c + .5f;  // NOLINT(bugprone-incorrect-roundings): never negative, and it vectorises.
                return v > 255 ? 255 : v;
            };
            colours[i] = level(red[i]) | level(green[i]) << 8 | level(blue[i]) << 16;
        }
        for (int row = 0; row < lanes / 4; ++row)
            std::copy_n(colours + 4 * row, 4, pixels + size_t(y + row) * width + x);
    }
};
