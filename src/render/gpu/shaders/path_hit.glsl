#ifndef MINIRT_RENDER_GPU_SHADERS_PATH_HIT_GLSL
#define MINIRT_RENDER_GPU_SHADERS_PATH_HIT_GLSL

// What the path tracer does where a path's own ray ends: the emission, vertex and bounce stages of
// kernel/integrator/path/, for one ray.

#include "render/gpu/shaders/light_tree.glsl"
#include "render/gpu/shaders/path_state.glsl"

/// With which a ray would have been aimed as the path's went.
float aimed_pdf(Surface surface) {
    const uint emitter = find_emitter(surface.space, surface.primitive);
    if (emitter == no_index) return 0.0F;
    const vec3 point = path.ray.origin + frame.origin.high;
    const float probability = probability_of(emitter, point, path.lit_normal);
    return probability > 0.0F
               ? probability * emitter_pdf(emitter_seen_from(emitter, point), path.ray.direction, surface.t)
               : 0.0F;
}

vec3 seen_emission(Surface surface) {
    const vec3 light = emitted_light(surface);
    float weight = frame.path.emitters_give_light || !has_flag(has_scattered) ? 1.0F : 0.0F;
    if (frame.path.emitter_count > 0U && max_component(light) > 0.0F && path.pdf > 0.0F)
        weight = power_heuristic(path.pdf, aimed_pdf(surface));
    const float glow = has_flag(is_lit_by_lamps) ? 0.0F : material_at(surface.material).glow;
    return light * weight + linear_from_srgb(surface.colour) * glow;
}

/// Fog lies only on rays from the camera and from smooth surfaces, for which no light is sampled.
vec3 with_fog(vec3 radiance, float t) {
    if (frame.path.sky.extinction <= 0.0F || path.pdf > 0.0F) return radiance;
    const float clear = fog_transmittance(frame.path.sky, t + (path.depth == 0U ? frame.camera.eye_distance : 0.0F));
    const vec3 fog = linear_from_srgb(fog_radiance(frame.path.sky, frame.panorama, path.ray.direction, clear));
    radiance = mix(fog * path.throughput * frame.path.sky.brightness, radiance, clear);
    path.throughput *= clear;
    return radiance;
}

bool is_sky_seen() {
    if (frame.path.sky.brightness <= 0.0F) return false;
    if (path.depth == 0U) return frame.path.camera_sees_sky && !frame.is_transparent;
    return frame.path.sky_gives_light || !has_flag(has_scattered);
}

void note_camera_hit(Surface surface, vec3 emission, vec3 sky) {
    set_sample(pass_emission, emission);
    if (max_component(emission) > frame.path.white) {
        set_sample(pass_bright_coverage, 1.0F);
        set_sample(pass_bright_emission, emission);
    }
    if (surface.primitive == 0U) return;
    set_sample(pass_depth, surface.t + frame.camera.eye_distance);
    set_sample(path.is_on_catcher ? pass_catcher_coverage : pass_alpha, path.is_on_catcher ? path.throughput.x : 1.0F);
    if (path.is_on_catcher) set_sample(pass_catcher_background, sky * path.throughput.x);
}

/// Adds the light that the ray has run into: the sky, a glowing surface, and fog.
void add_emission(Surface surface) {
    const bool is_hit = surface.primitive != 0U;
    path.is_on_catcher = is_hit && path.depth == 0U && (material_at(surface.material).features & feature_catcher) != 0U;
    vec3 sky = vec3(0.0F);
    if ((!is_hit || path.is_on_catcher) && is_sky_seen())
        sky = sky_by_bounce(path.ray.direction, path.pdf, has_flag(has_scattered) ? 0.0F : 1.0F);
    vec3 radiance = sky * path.throughput;
    if (is_hit) radiance = with_fog(seen_emission(surface) * path.throughput, surface.t);
    if (path.depth == 0U) {
        note_camera_hit(surface, radiance, sky);
    } else {
        added_radiance += limited(radiance, path.depth);
    }
}

/// A shadow catcher is white and matte.
Vertex make_vertex(Surface surface) {
    const Departure at = departure_from(path.ray, surface);
    BsdfInputs material = bsdf_inputs_of(surface);
    const vec3 view = -path.ray.direction;
    const bool is_tilted =
        surface.shading_normal != surface.normal && (material.opaque < 1.0F || material.specular > 0.0F);
    const vec3 normal = is_tilted ? valid_reflection_normal(at.normal, at.geometric_normal, view) : at.normal;
    if (path.is_on_catcher) material = BsdfInputs(vec3(1.0F), 1.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 1.5F, 0.0F, 0.0F);
    GlassCrossing crossing = {1.0F, 0U, false};
    if (material.glass > 0.0F) crossing = cross_surface(surface, at, path.medium, material.ior, material.glass);
    material = without_surface(crossing.is_false_hit, material);
    const Bsdf bsdf = make_bsdf(make_shading_frame(normal, view), material, crossing.eta, surface.is_thin);
    return Vertex(at.origin, at.geometric_normal, at.offset, bsdf, crossing.far_medium, crossing.is_false_hit,
                  highlight_of(bsdf, material));
}

/// Returns whether the path has a vertex to go on from.
bool arrive(Surface surface) {
    add_emission(surface);
    if (path.depth > frame.depth + (frame.world.has_overlapping_glass ? max_false_hits : 0)) return false;
    if (surface.primitive == 0U) {
        if (path.depth > 0U && has_flag(wants_guides)) added_albedo += path.throughput;
        return false;
    }
    const Vertex vertex = make_vertex(surface);
    // Only false hits, which are not bounces, take a path past the view's depth.
    const bool is_live = path.depth <= frame.depth + path.false_hits || vertex.is_false_hit;
    if (has_flag(wants_guides)) {
        if (is_live && !path.is_on_catcher) added_albedo += guide_albedo(vertex.bsdf) * path.throughput;
        if (!is_live || path.is_on_catcher) added_normal += vertex.bsdf.frame.normal;
    }
    states[lane].vertex = vertex;
    path.next_source = 0U;
    return is_live;
}

/// Samples the BSDF, and plays Russian roulette.
void bounce(Vertex vertex) {
    const Point2 choice = random_point(dimension_choice);
    const BsdfSample drawn = sample_bsdf(vertex.bsdf, choice.u, random_point(dimension_direction));
    const vec3 throughput = path.throughput * drawn.weight;
    const float strength = max_component(throughput);
    const float survival = path.depth > 0U ? survival_chance(strength) : 1.0F;
    const bool goes_on = strength > 0.0F && choice.v < survival;
    const uint flags = flags_after_bounce(path.flags, vertex.bsdf, drawn);
    if (has_flag(wants_guides) && (!goes_on || (flags & wants_guides) == 0U)) added_normal += vertex.bsdf.frame.normal;
    if (!goes_on) return;
    path = Path(spawn_ray(vertex, drawn.direction, drawn.is_transmitted), throughput / survival, drawn.pdf,
                lit_side(vertex.bsdf), flags, path.depth + 1U, drawn.is_transmitted ? vertex.far_medium : path.medium,
                path.false_hits + uint(vertex.is_false_hit), awaits_hit, 0U, false);
    ask(query_bounce, path.ray);
}

#endif
