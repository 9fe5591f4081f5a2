#ifndef MINIRT_RENDER_GPU_SHADERS_PATH_STATE_GLSL
#define MINIRT_RENDER_GPU_SHADERS_PATH_STATE_GLSL

// What a lane of the path tracer keeps from one round to the next.

#include "render/gpu/shaders/asking.glsl"
#include "render/gpu/shaders/samples.glsl"
#include "render/kernel/core/sobol.hpp"
#include "render/kernel/core/throughput.hpp"
#include "render/kernel/light/sky_light.hpp"
#include "render/kernel/material/path_vertex.hpp"

/// What the lane's query is for.
const uint awaits_hit = 0U;
const uint awaits_contact = 1U;  ///< Whether something opaque touches the glass that the path is leaving.
const uint awaits_hit_past_contact = 2U;
const uint awaits_light = 3U;
const uint awaits_sky = 4U;
const uint awaits_emitter = 5U;
const uint awaits_sky_past_glass = 6U;
const uint awaits_emitter_past_glass = 7U;

struct Path {
    Ray ray;  ///< The last that the path itself took. Once that has hit something, it ends there.
    vec3 throughput;
    float pdf;        ///< With which the ray's direction was chosen. Zero from the camera or a smooth surface.
    vec3 lit_normal;  ///< The one by which the ray's origin chose an emitter.
    uint flags;
    uint depth;
    uint medium;
    uint false_hits;
    uint awaited;
    uint next_source;  ///< Counts the sources of light that the vertex has aimed at.
    bool is_on_catcher;
};

struct Vertex {
    vec3 origin;
    vec3 geometric_normal;
    float offset;
    Bsdf bsdf;
    uint far_medium;
    bool is_false_hit;
    GlossyLobe highlight;
};

/// A ray that was aimed at an emitter or the sky.
struct Aim {
    vec3 throughput;  ///< For the sky, it includes the radiance.
    float pdf;
    float bounce_pdf;
    float spread;
    uint emitter;
    uint crossings;
};

struct State {
    Path path;
    Vertex vertex;
    Aim aim;
};

LANE_ARRAY(binding_states, State, states);

Path path;
Aim aim;

/// What this round adds to the lane's sample.
vec3 added_radiance;
vec3 added_albedo;
vec3 added_normal;
float added_lit;
float added_unshadowed;

uint spread_bits(uint bits) {
    bits = (bits | bits << 4) & 0xF0FU;
    bits = (bits | bits << 2) & 0x333U;
    return (bits | bits << 1) & 0x555U;
}

uvec2 tile_corner;
uint reversed_index;

/// As `Wave` does, so that both devices draw the same numbers.
void begin_random_numbers() {
    const uvec2 pixel = lane_pixel();
    const uint code = spread_bits(pixel.x % tile_side) | spread_bits(pixel.y % tile_side) << 1;
    tile_corner = pixel / tile_side * tile_side;
    reversed_index = reverse_bits((code << (findMSB(frame.samples - 1U) + 1)) + lane_sample());
}

Point2 random_point(uint dimension) {
    return sobol_point(reversed_index, path_keys(tile_corner.x, tile_corner.y, frame.seed, dimension, path.depth));
}

bool has_flag(uint flag) { return (path.flags & flag) != 0U; }

/// Keeps light that has come by way of this many surfaces under the limit, if it is indirect.
vec3 limited(vec3 radiance, uint surface_count) {
    const float limit = frame.path.radiance_limit;
    return surface_count < 2U || limit >= infinity ? radiance : limited_to(radiance, limit);
}

BsdfInputs bsdf_inputs_of(Surface surface) {
    const BsdfInputs unmixed = unmixed_inputs_of(material_at(surface.material), linear_from_srgb(surface.colour));
    return with_metal_mixed_in(with_maps(unmixed, surface.mapped));
}

/// The radiance with which a surface lights the scene.
vec3 emitted_light(Surface surface) {
    const float strength = material_at(surface.material).emission - material_at(surface.material).glow;
    return linear_from_srgb(surface.colour) * strength + surface.mapped.emission;
}

/// The ray that goes on from the vertex.
Ray spawn_ray(Vertex vertex, vec3 direction, bool is_transmitted) {
    if (!is_transmitted) return Ray(vertex.origin, direction, 0.0F, infinity, path_length_at_hit(path.ray), false);
    const vec3 inwards = -vertex.geometric_normal;
    return transmitted_ray(path.ray, inwards, vertex.offset, kept_on_side(direction, inwards));
}

/// The sky's light along a ray that a surface chose with this pdf, less the share that aimed rays account for.
vec3 sky_by_bounce(vec3 direction, float pdf, float sharpness) {
    const vec3 radiance = linear_sky_radiance(frame.path.sky, frame.panorama, direction, sharpness);
    if (frame.path.panorama_cdf == 0U || pdf <= 0.0F) return radiance;
    const Point2 uv = panorama_uv(frame.path.sky, direction);
    return radiance *
           power_heuristic(pdf, panorama_pdf(frame.path.panorama_cdf, frame.path.panorama_columns, uv, direction));
}

#endif
