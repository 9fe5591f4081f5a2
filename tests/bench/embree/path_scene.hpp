// A scene of path_scenes.py, and its rays through Embree.
#pragma once

#include <cstdlib>
#include <fstream>

#include "trace.hpp"

// The file's rows. Everything in them is a float, even a kind or an index.
struct PathMaterial {
    static constexpr float matte = 0, metal = 1, glass = 2, emitter = 3;
    vec3 colour;
    float kind;
    float value;  ///< The roughness, the index of refraction or the emission.
};
struct PathSphere {
    vec3 centre;
    float radius, material;
};
struct PathTriangle {
    vec3 a, b, c;
    float material;
};
struct PathHeader {
    float materials, spheres, triangles;
    vec3 eye, target;
    float fov;
    vec3 sky, sun_direction;
    float sun_brightness;
};

struct Primitive {
    bool is_sphere;
    unsigned index;
};

struct PathScene {
    PathHeader header{};
    std::vector<PathMaterial> materials;
    std::vector<PathSphere> spheres;
    std::vector<PathTriangle> triangles;
    std::vector<Primitive> emitters;
    RTCScene world = nullptr;

    explicit PathScene(const char* file) {
        read(file);
        for (const bool is_sphere : {true, false}) {
            for (Primitive each{is_sphere, 0}; each.index < (is_sphere ? spheres.size() : triangles.size());
                 ++each.index) {
                if (material_of(each).kind == PathMaterial::emitter) emitters.push_back(each);
            }
        }
        build_world();
    }

    const PathMaterial& material_of(Primitive primitive) const {
        return materials[size_t(primitive.is_sphere ? spheres[primitive.index].material
                                                    : triangles[primitive.index].material)];
    }

    static RTCRay ray_of(vec3 o, vec3 d, float t_max) { return {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, t_max, ~0U, 0, 0}; }

    /// The spheres are geometry 0.
    RTCRayHit intersect(vec3 origin, vec3 direction) const {
        RTCRayHit query{ray_of(origin, direction, 1e30F), {}};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        intersect_one(world, query);
        return query;
    }

    bool is_visible(vec3 origin, vec3 direction, float t_max) const {
        RTCRay ray = ray_of(origin, direction, t_max);
        occluded_one(world, ray);
        return ray.tfar >= 0;
    }

  private:
    void read(const char* file) {
        std::ifstream in(file, std::ios::binary);
        in.exceptions(std::ios::failbit);
        in.read(reinterpret_cast<char*>(&header), sizeof header);
        const auto read_table = [&](auto& rows, float count) {
            rows.resize(size_t(count));
            in.read(reinterpret_cast<char*>(rows.data()), rows.size() * sizeof rows[0]);
        };
        read_table(materials, header.materials);
        read_table(spheres, header.spheres);
        read_table(triangles, header.triangles);
    }

    void build_world() {
        RTCDevice device = rtcNewDevice(std::getenv("EMBREE_CONFIG"));
        Scene geometry;
        for (const PathSphere& sphere : spheres) geometry.spheres.emplace_back(sphere.centre, sphere.radius);
        for (unsigned first = 0; const PathTriangle& triangle : triangles) {
            geometry.vertices.insert(geometry.vertices.end(), {triangle.a, triangle.b, triangle.c});
            geometry.triangles.emplace_back(first, first + 1, first + 2);
            first += 3;
        }
        world = build(device, geometry, RTC_BUILD_QUALITY_HIGH, false);
    }
};
