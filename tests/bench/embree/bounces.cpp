// The peer for scattered rays: what rtcIntersect1 takes for the later bounces in a closed box of rough mirrors.
// The paths are first followed as minirt's `reflect=1 blur=1` sends them, so that only the intersections are timed.
#include <cstdio>
#include <glm/gtc/constants.hpp>
#include <random>

#include "trace.hpp"

struct Segment {
    vec3 origin, direction;
    float wall_distance;
};

static RTCRayHit intersect(RTCScene world, const Segment& segment) {
    const vec3 o = segment.origin, d = segment.direction;
    RTCRayHit query{.ray = {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, segment.wall_distance, ~0U}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect_one(world, query);
    return query;
}

/// Sets the distance to the nearest wall, and returns that wall's normal.
static vec3 end_at_wall(const Scene& scene, Segment& segment) {
    vec3 normal(0, 1, 0);
    segment.wall_distance = 1e30f;
    for (const Plane& wall : scene.planes) {
        const float t = dot(wall.point - segment.origin, wall.normal) / dot(segment.direction, wall.normal);
        if (t > 0 && t < segment.wall_distance) segment.wall_distance = t, normal = wall.normal;
    }
    return normal;
}

/// The mirrored direction, plus a point of the unit disk across it, folded back above the surface.
static vec3 scattered(vec3 direction, vec3 normal, std::minstd_rand& random) {
    std::uniform_real_distribution<float> uniform;
    const vec3 mirrored = reflect(direction, normal);
    const vec3 u = normalize(cross(mirrored, std::abs(mirrored.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    const float radius = std::sqrt(uniform(random)), angle = glm::two_pi<float>() * uniform(random);
    const vec3 blurred = mirrored + radius * (u * std::cos(angle) + cross(mirrored, u) * std::sin(angle));
    return normalize(dot(blurred, normal) < 0 ? reflect(blurred, normal) : blurred);
}

/// The segments after bounce `first`, up to bounce `last`, path by path.
static std::vector<Segment> follow_paths(const Scene& scene, RTCScene world, int width, int height, int first,
                                         int last) {
    const PixelGrid grid(scene, width, height);
    std::vector<Segment> segments(size_t(width) * height * (last - first));
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < height; ++y) {
        std::minstd_rand random(y + 1);
        Segment* out = &segments[size_t(y) * width * (last - first)];
        for (int x = 0; x < width; ++x) {
            Segment ray{scene.eye, normalize(grid.corner + grid.right * float(x) + grid.down * float(y))};
            for (int depth = 0; depth <= last; ++depth) {
                vec3 normal = end_at_wall(scene, ray);
                if (depth > first) *out++ = ray;
                const auto [traced, hit] = intersect(world, ray);
                if (hit.geomID != RTC_INVALID_GEOMETRY_ID) normal = normalize(vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z));
                normal = faceforward(normal, ray.direction, normal);
                ray = {ray.origin + ray.direction * traced.tfar + normal * 1e-4f,
                       scattered(ray.direction, normal, random)};
            }
        }
    }
    return segments;
}

int main(int argc, char** argv) {
    if (argc != 6) return std::fputs("usage: embree_bounces SCENE WIDTH HEIGHT FIRST_DEPTH LAST_DEPTH\n", stderr), 2;
    const Scene scene = read_scene(argv[1]);
    RTCDevice device = rtcNewDevice(nullptr);
    RTCScene world = build(device, scene, RTC_BUILD_QUALITY_HIGH, false);
    const double build_ms = timed_build(device, scene);
    const std::vector<Segment> segments =
        follow_paths(scene, world, std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]), std::stoi(argv[5]));
    size_t hits = 0;
    const double ms = median_ms(3, [&] {
        hits = 0;
#pragma omp parallel for schedule(dynamic, 4096) reduction(+ : hits)
        for (size_t i = 0; i < segments.size(); ++i)  // NOLINT(modernize-loop-convert): OpenMP needs the index.
            hits += intersect(world, segments[i]).hit.geomID != RTC_INVALID_GEOMETRY_ID;
    });
    std::printf("{\"build_ms\": %.2f, \"ray_ns\": %.2f, \"share_on_objects\": %.4f}\n", build_ms,
                1e6 * ms / segments.size(), double(hits) / segments.size());
}
