// The path tracer's direct light. A scene's emitters are of about equal power, so one is picked evenly.
#pragma once

#include "path_sampling.hpp"

/// One minus the cosine of the half angle that a sphere fills.
inline float cap_height(const PathSphere& sphere, vec3 from) {
    const float sine2 = std::min(1.F, sphere.radius * sphere.radius / dot(sphere.centre - from, sphere.centre - from));
    return sine2 / (1 + std::sqrt(1 - sine2));
}

struct EmitterSample {
    Primitive emitter;
    vec3 direction;
    float distance;
};

inline float emitter_pdf(const PathScene& scene, vec3 from, const EmitterSample& sample) {
    const auto& [emitter, direction, distance] = sample;
    if (emitter.is_sphere) return 1 / (2 * pi * cap_height(scene.spheres[emitter.index], from) * scene.emitters.size());
    const PathTriangle& t = scene.triangles[emitter.index];
    const float twice_seen_area = std::max(1e-9F, std::abs(dot(cross(t.b - t.a, t.c - t.a), direction)));
    return 2 * distance * distance / (twice_seen_area * scene.emitters.size());
}

inline EmitterSample sample_emitter(const PathScene& scene, vec3 from, vec2 u) {
    const Primitive emitter = scene.emitters[size_t(u.x * scene.emitters.size())];
    u.x = glm::fract(u.x * scene.emitters.size());
    if (!emitter.is_sphere) {
        const PathTriangle& t = scene.triangles[emitter.index];
        const vec3 offset = mix(t.a, mix(t.b, t.c, u.y), std::sqrt(u.x)) - from;
        const float distance = length(offset);
        return {emitter, offset / distance, distance};
    }
    const PathSphere& sphere = scene.spheres[emitter.index];
    const vec3 offset = sphere.centre - from;
    const vec3 direction = frame_of(normalize(offset)) * around_z(1 - u.x * cap_height(sphere, from), u.y);
    const vec3 aside = offset - direction * dot(offset, direction);
    const float half_chord = std::sqrt(std::max(0.F, sphere.radius * sphere.radius - dot(aside, aside)));
    return {emitter, direction, dot(offset, direction) - half_chord};
}

inline vec3 direct_light(const PathScene& scene, vec3 point, const glm::mat3& frame, const Bsdf& bsdf,
                         Sampler& sampler) {
    vec3 sum(0);
    if (const PathHeader& header = scene.header; header.sun_brightness > 0) {
        const auto [value, pdf] = bsdf.eval(-header.sun_direction * frame);
        if (pdf > 0 && scene.is_visible(point, -header.sun_direction, 1e30F))
            sum += value * (pi * header.sun_brightness);
    }
    if (scene.emitters.empty()) return sum;
    const EmitterSample sample = sample_emitter(scene, point, sampler.next());
    const auto [value, pdf] = bsdf.eval(sample.direction * frame);
    const float t_max = sample.distance * (sample.emitter.is_sphere ? 0.999F : 0.9999F);
    if (pdf <= 0 || !scene.is_visible(point, sample.direction, t_max)) return sum;
    const float light_pdf = emitter_pdf(scene, point, sample);
    const PathMaterial& light = scene.material_of(sample.emitter);
    return sum + value * light.colour * (light.value * power_heuristic(light_pdf, pdf) / light_pdf);
}
