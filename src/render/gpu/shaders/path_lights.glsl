#ifndef MINIRT_RENDER_GPU_SHADERS_PATH_LIGHTS_GLSL
#define MINIRT_RENDER_GPU_SHADERS_PATH_LIGHTS_GLSL

// The rays that a vertex aims at lights, emitters and the sky, and what comes of them: the light, emitter, sky and
// shadow catcher stages of kernel/integrator/path/, for one ray. Each `aim_at` returns whether it has asked a query.

#include "render/gpu/shaders/light_tree.glsl"
#include "render/gpu/shaders/path_state.glsl"

/// A shadow catcher measures its light with and without shadows.
void expect(vec3 light) { added_unshadowed += path.is_on_catcher ? luminance(light) : 0.0F; }

void receive(vec3 light) {
    if (path.is_on_catcher) {
        added_lit += luminance(light);
    } else {
        added_radiance += light;
    }
}

/// Otherwise the vertex takes one light, by its strength.
bool takes_every_light() { return path.is_on_catcher || (path.depth == 0U && frame.light_count <= few_lights); }

float strength_of(uint index, Vertex vertex) {
    const LightData light = light_at(index).data;
    const LightSample centre = sample_centre(light, vertex.origin);
    return max(dot(vertex.bsdf.frame.normal, centre.direction), 0.0F) * attenuation(light, centre) *
           luminance(light.intensity);
}

uint choose_light(Vertex vertex, out float probability) {
    probability = 1.0F;
    if (frame.light_count == 1U) return 0U;
    float total = 0.0F;
    for (uint index = 0U; index < frame.light_count; ++index) total += strength_of(index, vertex);
    float left = random_point(dimension_light_choice).u * total;
    uint chosen = 0U;
    for (uint index = 0U; index < frame.light_count && left >= 0.0F; ++index) {
        const float own = strength_of(index, vertex);
        if (own > 0.0F) {
            chosen = index;
            probability = own / max(total, 1e-30F);
        }
        left -= own;
    }
    return chosen;
}

/// These lights pass straight through glass, so only what a surface reflects counts.
bool aim_at_light(Vertex vertex, uint index) {
    const uint dimension = dimension_light + index;
    float probability = 1.0F;
    if (!takes_every_light()) index = choose_light(vertex, probability);
    const LightData light = light_at(index).data;
    LightSample way = sample_centre(light, vertex.origin);
    if (dot(vertex.bsdf.frame.normal, way.direction) <= 0.0F) return false;
    vec3 value = eval_bsdf(vertex.bsdf, way.direction).value;
    if (vertex.bsdf.has_glass && !has_flag(has_scattered))
        value += eval_glossy(vertex.highlight, vertex.bsdf.frame, way.direction).value;
    const vec3 added = limited(value * light.intensity * path.throughput * (pi * attenuation(light, way) / probability),
                               path.depth + 1U);
    if (!(max_component(added) > 0.0F)) return false;
    if (light.shape != light_point)
        way = sample_area(light, vertex.origin, way.direction, centred(random_point(dimension)));
    expect(added);
    ask_for_light(index, vertex.origin, way, path_length_at_hit(path.ray), added);
    path.awaited = awaits_light;
    return true;
}

Ray spawn_light_ray(Vertex vertex, vec3 direction) {
    return spawn_ray(vertex, direction,
                     has_rough_glass(vertex.bsdf) && dot(direction, vertex.bsdf.frame.normal) < 0.0F);
}

bool aim_at_emitter(Vertex vertex) {
    const float overshoot = 1.001F;
    if (frame.path.emitter_count == 0U || !responds_to_direct_light(vertex.bsdf)) return false;
    const vec3 point = vertex.origin + frame.origin.high;
    float probability;
    const uint emitter =
        choose_emitter(point, lit_side(vertex.bsdf), random_point(dimension_emitter_choice).u, probability);
    const EmitterSample drawn = sample_emitter(emitter_seen_from(emitter, point), random_point(dimension_emitter));
    const BsdfValue response = eval_bsdf(vertex.bsdf, drawn.direction);
    const float pdf = drawn.pdf * probability;
    if (!(pdf > 0.0F && max_component(response.value * path.throughput) > 0.0F)) return false;
    aim = Aim(response.value * path.throughput / pdf, pdf, response.pdf, 0.0F, emitter, 0U);
    if (path.is_on_catcher) aim.throughput *= emitter_at(emitter).luminance;
    expect(aim.throughput);
    Ray ray = spawn_light_ray(vertex, drawn.direction);
    ray.t_max = (drawn.t_max + ray.t_min + vertex.offset) * overshoot;
    ask(query_aimed, ray);
    path.awaited = awaits_emitter;
    return true;
}

/// Glass blocks these rays, since bounces bring the sky through it. A catcher's path does not bounce.
bool ask_for_sky(Vertex vertex, vec3 direction, vec3 light) {
    if (!(max_component(light) > 0.0F)) return false;
    Ray ray = spawn_light_ray(vertex, direction);
    ray.origin = point_at(ray, ray.t_min);
    ray.t_min = 0.0F;
    expect(light);
    ask_for_shadow(path.is_on_catcher ? query_tinted_in_linear_light : query_blocked_by_glass, ray, light);
    path.awaited = awaits_sky;
    return true;
}

bool aim_at_panorama(Vertex vertex) {
    if (frame.path.panorama_cdf == 0U) return false;
    const SkySample drawn = sample_panorama(frame.path.sky, frame.path.panorama_cdf, frame.path.panorama_columns,
                                            random_point(dimension_sky));
    const BsdfValue response = eval_bsdf(vertex.bsdf, drawn.direction);
    const vec3 sky = linear_panorama_radiance(frame.path.sky, frame.panorama, drawn.uv);
    aim = Aim(sky * response.value * path.throughput / max(drawn.pdf, 1e-20F), drawn.pdf, response.pdf, 0.0F, no_index,
              0U);
    return ask_for_sky(vertex, drawn.direction,
                       limited(aim.throughput * power_heuristic(aim.pdf, aim.bounce_pdf), path.depth + 1U));
}

/// For a shadow catcher, the rest of the sky's light.
bool aim_by_cosine(Vertex vertex) {
    if (!frame.path.sky_gives_light) return false;
    const BsdfSample drawn = sample_lambert(vertex.bsdf.albedo, vertex.bsdf.frame, random_point(dimension_direction));
    return ask_for_sky(vertex, drawn.direction, sky_by_bounce(drawn.direction, drawn.pdf, 0.0F) * path.throughput);
}

/// The share of a source's light that aimed rays take straight through glass; see `RaysThroughGlass`.
float excess_share(vec3 radiance) {
    if (!frame.world.has_glass || frame.path.radiance_limit >= infinity) return 0.0F;
    return share_over_limit(radiance * aim.throughput, frame.path.radiance_limit, aim.pdf, aim.bounce_pdf, aim.spread);
}

void receive_sky() {
    const vec3 light = lane_query.light;
    receive(light);
    if (path.is_on_catcher || max_component(light) > 0.0F || excess_share(vec3(1.0F)) <= 0.0F) return;
    ask(query_aimed, lane_query.ray);
    path.awaited = awaits_sky_past_glass;
}

/// Asks for what lies beyond a surface of glass. Returns false if it is none.
bool cross_straight(Surface surface) {
    const BsdfInputs material = bsdf_inputs_of(surface);
    if (material.glass <= 0.0F) return false;
    if (aim.crossings++ == max_straight_crossings) return true;
    aim.throughput *= straight_transmittance(material);
    aim.spread += spread_by_glass(material, surface.is_thin);
    Ray ray = lane_query.ray;
    ray.t_min = surface.t + offset_epsilon * (ray.path_length + surface.t);
    ask(query_aimed, ray);
    if (path.awaited == awaits_emitter) path.awaited = awaits_emitter_past_glass;
    return true;
}

/// For a ray to an emitter, or to the sky through glass.
void receive_aimed(Surface surface) {
    const bool is_hit = surface.primitive != 0U;
    const vec3 light = is_hit ? emitted_light(surface) : vec3(0.0F);
    const bool emits = max_component(light) > 0.0F;
    vec3 source = vec3(float(!is_hit));
    if (path.awaited != awaits_sky_past_glass) {
        const EmitterData emitter = emitter_at(aim.emitter);
        const bool is_chosen = is_hit && surface.space == emitter.space && surface.primitive == emitter.primitive;
        source = is_chosen ? light : vec3(0.0F);
        if (path.awaited == awaits_emitter && !path.is_on_catcher) {
            receive(limited(source * aim.throughput * power_heuristic(aim.pdf, aim.bounce_pdf), path.depth + 1U));
            if (is_chosen || excess_share(vec3(emitter.luminance / luminance(vec3(0.0F, 0.0F, 1.0F)))) <= 0.0F) return;
        }
    }
    if (is_hit && !emits && cross_straight(surface)) return;
    if (path.is_on_catcher) {
        if (!is_hit || emits) receive(aim.throughput);
    } else {
        receive(limited(source * aim.throughput * excess_share(source), path.depth + 1U));
    }
}

#endif
