#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// The path tracer of kernel/integrator/path/. At each vertex a lane aims at each source of light in turn, a round for
// each, and then bounces.

#include "render/gpu/shaders/path_hit.glsl"
#include "render/gpu/shaders/path_lights.glsl"
#include "render/gpu/shaders/space.glsl"

void start() {
    require_room(states.length());
    path.depth = 0U;
    const Point2 within = random_point(dimension_pixel);
    const vec2 place = vec2(lane_pixel()) - vec2(frame.width, frame.height) / 2.0F + vec2(within.u, within.v);
    const Ray ray = camera_ray(place, square_to_disk(centred(random_point(dimension_lens))));
    path = Path(ray, vec3(1.0F), 0.0F, vec3(0.0F), wants_guides, 0U, frame.camera_medium, 0U, awaits_hit, 0U, false);
    ask(query_from_camera, ray);
}

/// Where glass stands on something opaque, a ray from within hits that instead; see `GlassContacts`. Returns whether
/// that takes another query.
bool asks_about_contact(Surface surface) {
    if (path.awaited == awaits_contact) {
        if (max_component(lane_query.light) > 0.0F) return false;
        path.ray.t_min = path.ray.t_max + offset_distance(path.ray);
        path.ray.t_max = infinity;
        ask(query_bounce, path.ray);
        path.awaited = awaits_hit_past_contact;
        return true;
    }
    if (surface.primitive == 0U) return false;
    path.ray.t_max = surface.t;
    // A cut face is of another object than the glass that it ends.
    const bool leaves_glass = surface.object + 1U == path.medium || (path.medium != 0U && surface.is_in_cut_group);
    const bool is_plain_sphere = surface.space == 0U && tag_of(surface.primitive) == tag_spheres;
    if (path.awaited != awaits_hit || path.depth == 0U || !leaves_glass || is_plain_sphere) return false;
    const float margin = offset_distance(path.ray);
    const Ray across = {point_at(path.ray, surface.t - margin),
                        path.ray.direction,
                        0.0F,
                        2.0F * margin,
                        surface.is_in_cut_group ? path_length_at_hit(path.ray) : 0.0F,
                        false};
    ask_for_shadow(query_ignoring_glass, across, vec3(1.0F));
    path.awaited = awaits_contact;
    return true;
}

/// Takes in the answer to the lane's query. Returns whether the vertex is to ask the next.
bool receive_answer() {
    if (path.awaited == awaits_light) {
        receive(lane_query.light);
    } else if (path.awaited == awaits_sky) {
        receive_sky();
    } else {
        const Surface surface = lane_surface;
        if (path.awaited < awaits_light) return !asks_about_contact(surface) && arrive(surface);
        receive_aimed(surface);
    }
    return !next_query.is_pending;
}

void ask_next(Vertex vertex) {
    const uint light_count = takes_every_light() ? frame.light_count : min(frame.light_count, 1U);
    while (path.next_source < light_count) {
        if (aim_at_light(vertex, path.next_source++)) return;
    }
    const uint done = path.next_source - light_count;
    path.next_source = light_count + 1U;
    if (done < 1U && aim_at_emitter(vertex)) return;
    path.next_source = light_count + 2U;
    if (done < 2U && aim_at_panorama(vertex)) return;
    path.next_source = light_count + 3U;
    if (!path.is_on_catcher) {
        bounce(vertex);
    } else if (done < 3U) {
        aim_by_cosine(vertex);
    }
}

void add_to_sample(int channel, vec3 value) {
    if (value != vec3(0.0F) && is_finite(value)) set_sample(channel, sample_vector(lane, channel) + value);
}

void resume() {
    added_radiance = added_albedo = added_normal = vec3(0.0F);
    added_lit = added_unshadowed = 0.0F;
    path = states[lane].path;
    if (path.awaited >= awaits_sky) aim = states[lane].aim;
    if (receive_answer()) ask_next(states[lane].vertex);
    add_to_sample(pass_colour, added_radiance);
    add_to_sample(pass_albedo, added_albedo);
    add_to_sample(pass_normal, added_normal);
    if (!path.is_on_catcher) return;
    set_sample(pass_catcher_lit, sample_number(lane, pass_catcher_lit) + added_lit);
    set_sample(pass_catcher_unshadowed, sample_number(lane, pass_catcher_unshadowed) + added_unshadowed);
}

void main() {
    if (!begin_round()) return;
    begin_random_numbers();
    if (wave.is_start) {
        start();
    } else {
        resume();
    }
    if (!next_query.is_pending) return;
    states[lane].path = path;
    if (path.awaited >= awaits_sky) states[lane].aim = aim;
    end_round();
}
