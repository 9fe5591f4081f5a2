// The path tracer's sample points, and its matte and rough metal surfaces.
#pragma once

#include <cstdint>
#include <numbers>

#include "path_scene.hpp"

using glm::vec2;
constexpr float pi = std::numbers::pi_v<float>;

inline uint32_t hash(uint32_t x) {
    x = (x ^ x >> 16) * 0x7FEB352DU;
    x = (x ^ x >> 15) * 0x846CA68BU;
    return x ^ x >> 16;
}

inline uint32_t reverse_bits(uint32_t x) {
    x = __builtin_bswap32(x);
    x = (x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    return (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
}

/// Pairs of shuffled, scrambled Sobol dimensions: Burley, "Practical hash-based Owen scrambling", 2020.
struct Sampler {
    uint32_t reversed_index, seed;

    static uint32_t scramble(uint32_t x, uint32_t key) {
        x += key;
        for (const uint32_t k : {0x6C50B47CU, 0xB82F1E52U, 0xC7AFE638U, 0x8D22F6E6U}) x ^= x * k;
        return reverse_bits(x);
    }

    vec2 next() {
        seed = hash(seed + 1);
        const uint32_t first = scramble(reversed_index, seed);
        uint32_t second = first;  // The second dimension's matrix is Pascal's triangle modulo 2.
        second ^= second >> 1 & 0x55555555;
        second ^= second >> 2 & 0x33333333;
        second ^= second >> 4 & 0x0F0F0F0F;
        second ^= second >> 8 & 0x00FF00FF;
        second ^= second >> 16;
        return vec2(scramble(first, seed * 0x9E3779B9U) >> 8, scramble(second, hash(seed)) >> 8) * 0x1p-24F;
    }
};

/// Three axes, of which `n` is the last.
inline glm::mat3 frame_of(vec3 n) {
    const float s = std::copysign(1.F, n.z), a = -1 / (s + n.z), b = n.x * n.y * a;
    return {vec3(1 + s * n.x * n.x * a, s * b, -s * n.x), vec3(b, s + n.y * n.y * a, -n.y), n};
}

/// The unit vector at height `z`, a fraction `turn` of the way round.
inline vec3 around_z(float z, float turn) {
    const float r = std::sqrt(std::max(0.F, 1 - z * z));
    return {r * std::cos(2 * pi * turn), r * std::sin(2 * pi * turn), z};
}

inline float power_heuristic(float pdf, float other) { return 1 / (1 + (other / pdf) * (other / pdf)); }

inline vec3 schlick(vec3 colour, float cosine) {
    const float m = 1 - cosine;
    return mix(colour, vec3(1), m * m * m * m * m);
}

/// Lambert, or GGX sampled by its visible normals, in the frame of the surface's normal.
struct Bsdf {
    const PathMaterial& material;
    vec3 view;

    struct Response {
        vec3 value;  ///< With the cosine.
        float pdf;
    };

    Response eval(vec3 l) const {
        if (l.z <= 0) return {};
        if (material.kind == PathMaterial::matte) return {material.colour * (l.z / pi), l.z / pi};
        const float a2 = material.value * material.value * material.value * material.value;
        const vec3 h = normalize(l + view);
        const float k = h.x * h.x + h.y * h.y + a2 * h.z * h.z, d = a2 / (pi * k * k);
        const float sv = std::sqrt(a2 + (1 - a2) * view.z * view.z), sl = std::sqrt(a2 + (1 - a2) * l.z * l.z);
        return {schlick(material.colour, dot(h, view)) * (d * l.z / (2 * (l.z * sv + view.z * sl))),
                d / (2 * (view.z + sv))};
    }

    vec3 sample(vec2 u) const {
        if (material.kind == PathMaterial::matte) return around_z(std::sqrt(1 - u.x), u.y);
        const float alpha = material.value * material.value;
        const vec3 stretch(alpha, alpha, 1), v = normalize(view * stretch);
        return reflect(-view, normalize((around_z((1 - u.x) * (1 + v.z) - v.z, u.y) + v) * stretch));
    }
};
