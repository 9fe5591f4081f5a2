// The peer and the reference for path tracing: an unbiased tracer on Embree with nothing to slow it. It has a
// high-quality tree, Owen-scrambled Sobol points, light sampling with multiple importance sampling and Russian
// roulette, and no textures, instances or shader graph.
#include <pmmintrin.h>

#include <cstdio>

#include "path_lights.hpp"

struct Path {
    vec3 origin, direction;
    vec3 radiance{0}, throughput{1};
    float pdf = 0;  ///< Of the last bounce, or 0 if no light was sampled there.
};

struct Surface {
    vec3 point;
    vec3 normal;  ///< Faces the ray.
    bool is_entered;
    float cosine;
    float offset;  ///< How far from it a new ray starts.
};

static Surface surface_at(const PathScene& scene, const Path& path, const RTCRayHit& query, Primitive hit) {
    vec3 point = path.origin + path.direction * query.ray.tfar;
    vec3 normal = normalize(vec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
    if (hit.is_sphere) point = scene.spheres[hit.index].centre + normal * scene.spheres[hit.index].radius;
    const bool is_entered = dot(normal, path.direction) < 0;
    if (!is_entered) normal = -normal;
    return {point, normal, is_entered, std::clamp(-dot(normal, path.direction), 1e-6F, 1.F),
            1e-4F + 2e-6F * query.ray.tfar};
}

static void scatter_in_glass(Path& path, const Surface& surface, float ior, float u) {
    const float ratio = surface.is_entered ? 1 / ior : ior, in = surface.cosine;
    const float out = std::sqrt(std::max(0.F, 1 - ratio * ratio * (1 - in * in)));
    const vec2 amplitudes((ratio * in - out) / (ratio * in + out), (in - ratio * out) / (in + ratio * out));
    if (u < dot(amplitudes, amplitudes) / 2) {
        path.direction = reflect(path.direction, surface.normal);
    } else {
        path.direction = normalize(path.direction * ratio + surface.normal * (ratio * in - out));
        path.origin = surface.point - surface.normal * surface.offset;
    }
}

/// Adds the direct light and chooses the next ray. Returns false if the path ends.
static bool scatter(const PathScene& scene, Path& path, const Surface& surface, const PathMaterial& material,
                    Sampler& sampler) {
    path.origin = surface.point + surface.normal * surface.offset;
    path.pdf = 0;
    if (material.kind == PathMaterial::glass) {
        scatter_in_glass(path, surface, material.value, sampler.next().x);
    } else if (material.kind == PathMaterial::metal && material.value == 0) {
        path.throughput *= schlick(material.colour, surface.cosine);
        path.direction = reflect(path.direction, surface.normal);
    } else {
        const glm::mat3 frame = frame_of(surface.normal);
        const Bsdf bsdf{material, -path.direction * frame};
        path.radiance += path.throughput * direct_light(scene, path.origin, frame, bsdf, sampler);
        const vec3 next = bsdf.sample(sampler.next());
        const auto [value, pdf] = bsdf.eval(next);
        if (pdf <= 0) return false;
        path.throughput *= value / pdf;
        path.pdf = pdf;
        path.direction = normalize(frame * next);
    }
    return true;
}

static vec3 radiance_of(const PathScene& scene, Path path, int depth, Sampler& sampler) {
    constexpr int first_roulette = 5;  // By trial, the best of 1, 2, 3 and 5.
    for (int bounce = 0;; ++bounce) {
        const RTCRayHit query = scene.intersect(path.origin, path.direction);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return path.radiance + path.throughput * scene.header.sky;
        const Primitive hit{query.hit.geomID == 0, query.hit.primID};
        const PathMaterial& material = scene.material_of(hit);
        if (material.kind == PathMaterial::emitter) {
            const EmitterSample seen{hit, path.direction, query.ray.tfar};
            const float weight = path.pdf > 0 ? power_heuristic(path.pdf, emitter_pdf(scene, path.origin, seen)) : 1;
            return path.radiance + path.throughput * material.colour * material.value * weight;
        }
        if (bounce > depth || !scatter(scene, path, surface_at(scene, path, query, hit), material, sampler))
            return path.radiance;
        const float survival = std::sqrt(std::max({path.throughput.x, path.throughput.y, path.throughput.z}));
        if (bounce < first_roulette || survival >= 1) continue;
        if (sampler.next().x >= survival) return path.radiance;
        path.throughput /= survival;
    }
}

/// Bottom row first, as in a PFM file.
static std::vector<vec3> render(const PathScene& scene, int width, int height, int samples, int depth, uint32_t seed) {
    const PathHeader& header = scene.header;
    const vec3 ahead = normalize(header.target - header.eye), right = normalize(cross(ahead, vec3(0, 1, 0))),
               up = cross(right, ahead);
    const float pixel = 2 * std::tan(glm::radians(header.fov) / 2) / width;
    std::vector<vec3> picture(size_t(width) * height);
#pragma omp parallel for schedule(dynamic, 64)
    for (int i = 0; i < width * height; ++i) {
        _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
        _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
        const glm::ivec2 corner(i % width, i / width);
        for (int n = 0; n < samples; ++n) {
            Sampler sampler{reverse_bits(n), hash(i + seed)};
            const vec2 at = (vec2(corner) + sampler.next() - vec2(width, height) / 2.F) * pixel;
            const Path path{header.eye, normalize(ahead + right * at.x + up * at.y)};
            picture[i] += radiance_of(scene, path, depth, sampler) / float(samples);
        }
    }
    return picture;
}

int main(int argc, char** argv) {
    if (argc != 8)
        return std::fputs("usage: embree_paths SCENE.bin WIDTH HEIGHT SAMPLES DEPTH SEED OUT.pfm\n", stderr), 2;
    const PathScene scene(argv[1]);
    const int width = std::stoi(argv[2]), height = std::stoi(argv[3]);
    std::vector<vec3> picture;
    const double frame_ms = median_ms(1, [&] {
        picture = render(scene, width, height, std::stoi(argv[4]), std::stoi(argv[5]), hash(std::stoi(argv[6])));
    });
    std::printf("{\"frame_ms\": %.2f}\n", frame_ms);
    std::ofstream out(argv[7], std::ios::binary);
    out << "PF\n" << width << ' ' << height << "\n-1.0\n";
    out.write(reinterpret_cast<const char*>(picture.data()), picture.size() * sizeof(vec3));
}
