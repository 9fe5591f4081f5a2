#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Direct light, mirrors and glass, as kernel/integrator/whitted.hpp draws them. At each hit a lane stacks the rays that
// go on, asks for each light's shadow in turn, and then takes the next ray from its stack.

#include "render/gpu/shaders/samples.glsl"
#include "render/gpu/shaders/whitted_shading.glsl"
#include "render/kernel/core/throughput.hpp"
#include "render/kernel/shapes/sphere_tracing.hpp"
#include "render/sample_sequence.hpp"

/// What a ray is for.
struct Path {
    vec3 throughput;
    uint depth;
    uint medium;
    uint false_hits;
};

struct Branch {
    vec3 origin;
    vec3 direction;
    float t_min;
    float path_length;
    Path path;
};

struct State {
    Path path;
    uint branch_count;
    uint next_light;
    Shading shading;
};

LANE_ARRAY(binding_states, State, states);
LANE_ARRAY(binding_branches, Branch, branches);

State state;
vec3 radiance;

/// The pixel's own point in the square from -1 to 1, as the CPU numbers its tiles and the rays in them.
Point2 random_point(uint use) {
    const uvec2 pixel = lane_pixel();
    const uvec2 corner = pixel / tile_side * tile_side;
    const uvec2 in_tile = pixel - corner;
    const uvec3 places = uvec3(in_tile.y / 16U, in_tile.y / 4U % 4U, in_tile.y % 4U) * 4U +
                         uvec3(in_tile.x / 16U, in_tile.x / 4U % 4U, in_tile.x % 4U);
    const uint seed = corner.y * frame.width + corner.x * tile_side;
    return sample_square(sample_of(lane_sample(), frame.samples, seed, use, state.path.depth),
                         places.x * 256U + places.y * 16U + places.z);
}

void start() {
    require_room(min(states.length(), branches.length() / (frame.world.has_glass ? int(max_branches) : 1)));
    state.path = Path(vec3(1.0F), 0U, frame.camera_medium, 0U);
    state.branch_count = 0U;
    const vec2 in_pixel = vec2(sobol_x(lane_sample()), sobol_y(lane_sample())) * (1.0F / 4294967296.0F) -
                          vec2(frame.mean_sample_x, frame.mean_sample_y);
    const vec2 middle = vec2(frame.width - 1U, frame.height - 1U) / 2.0F;
    ask(query_from_camera, camera_ray(vec2(lane_pixel()) - middle + in_pixel, square_to_disk(random_point(use_lens))));
}

void push(Branch branch) {
    if (max_component(branch.path.throughput) < least_throughput || state.branch_count == max_branches) return;
    branches[state.branch_count++ * lane_count() + lane] = branch;
}

/// Stacks the stronger ray first, which keeps the stack short.
void scatter(Ray ray, Departure from, bool is_thin, Scattering lobes) {
    const Path path = state.path;
    const float eta = lobes.crossing.eta;
    const float cos_incident = clamp(-dot(ray.direction, from.normal), 1e-6F, 1.0F);
    const float cos_refracted = refracted_cosine(cos_incident, eta);
    const float reflectance = split_reflectance(fresnel_dielectric(cos_incident, cos_refracted, eta),
                                                lobes.transmission * max_component(path.throughput),
                                                least_split_throughput(frame.world.has_overlapping_glass));
    const Point2 in_disk = square_to_disk(random_point(use_blur));
    const vec3 bent =
        is_thin ? ray.direction : refracted_direction(ray.direction, from.normal, cos_incident, cos_refracted, eta);
    const Ray through = transmitted_ray(ray, -from.geometric_normal, from.offset,
                                        kept_on_side(blurred(bent, lobes.blur, in_disk), -from.geometric_normal));
    const Branch refracted = {
        through.origin,
        through.direction,
        through.t_min,
        through.path_length,
        {path.throughput * lobes.tint * (lobes.transmission * (1.0F - reflectance)), path.depth + 1U,
         lobes.crossing.far_medium, path.false_hits + uint(lobes.crossing.is_false_hit)}};
    const Branch reflected = {
        from.origin,
        kept_on_side(blurred(state.shading.mirrored, lobes.blur, in_disk), from.geometric_normal),
        0.0F,
        through.path_length,
        {path.throughput * (state.shading.metal + lobes.reflection + lobes.transmission * reflectance), path.depth + 1U,
         path.medium, path.false_hits}};
    const bool mostly_reflects = dot(reflected.path.throughput - refracted.path.throughput, vec3(1.0F)) > 0.0F;
    push(mostly_reflects ? reflected : refracted);
    push(mostly_reflects ? refracted : reflected);
}

bool has_made_all_bounces(bool is_false_hit) {
    if (state.path.depth < frame.depth) return false;
    const uint excess = state.path.depth - frame.depth;
    return !frame.world.has_overlapping_glass || excess >= max_false_hits ||
           (excess >= state.path.false_hits && !is_false_hit);
}

/// `ray` ends at the surface. `seen` is the sky behind it, and `fog` the radiance that the fog in front adds.
vec3 shade(Ray ray, Surface surface, bool is_catcher, vec3 seen, vec3 fog, float transmittance, out vec3 trapped) {
    const Departure from = departure_from(ray, surface);
    Shading at = {
        from.origin, from.normal, reflect(ray.direction, from.normal), path_length_at_hit(ray), vec3(0.0F), 0.0F,
        1.0F,        vec3(0.0F)};
    Scattering lobes;
    float ior;
    vec3 own = max(apply_material(surface, ray.direction, transmittance, at, lobes, ior) * transmittance + fog, 0.0F);
    const bool is_grey = state.path.depth == 0U && frame.is_transparent;
    if (is_catcher) own = catch_shadows(is_grey ? vec3(1.0F) : seen, is_grey, transmittance, at, lobes);
    trapped = vec3(0.0F);
    if (frame.is_flat) return is_catcher ? own : surface.colour;

    if (lobes.transmission > 0.0F)
        lobes.crossing = cross_surface(surface, from, state.path.medium, ior, lobes.transmission / transmittance);
    if (lobes.crossing.is_false_hit) {
        own = max(fog, 0.0F);
        at.albedo = vec3(0.0F);
        remove_gloss(at, lobes);
        lobes.transmission = transmittance;
        lobes.tint = vec3(1.0F);
    }
    state.shading = at;
    state.next_light = 0U;
    if (has_made_all_bounces(lobes.crossing.is_false_hit)) {
        if (state.path.medium != 0U) trapped = lobes.tint * lobes.transmission;
    } else if (lobes.reflection + lobes.transmission + max_component(at.metal) > 0.0F) {
        scatter(ray, from, surface.is_thin, lobes);
    }
    return own;
}

/// Adds what a ray has found, but for the lights. A ray that ends within glass would get out some time, so it sees the
/// sky that it is heading for.
void add_hit() {
    const Surface surface = lane_surface;
    Ray ray = lane_query.ray;
    const bool is_camera = state.path.depth == 0U;
    const bool is_hit = surface.primitive != 0U;
    const bool is_catcher = is_hit && (material_at(surface.material).features & feature_catcher) != 0U;
    const bool is_foggy = is_hit && frame.environment.extinction > 0.0F;
    const float transmittance =
        is_foggy ? fog_transmittance(frame.environment, surface.t + (is_camera ? frame.camera.eye_distance : 0.0F))
                 : 1.0F;
    vec3 sky = vec3(0.0F);
    if (!is_hit || is_catcher || is_foggy)
        sky = sky_colour(ray.direction, is_hit && !is_catcher ? fog_sharpness(transmittance) : 1.0F);
    if (is_camera) set_sample(channel_coverage, is_catcher ? -1.0F : float(is_hit));
    state.next_light = frame.light_count;
    vec3 seen = dithered(sky);
    if (is_hit) {
        ray.t_max = surface.t;
        const vec3 fog = sky * (1.0F - transmittance) + (is_foggy && is_camera ? dither() : 0.0F);
        vec3 trapped;
        seen = shade(ray, surface, is_catcher, seen, fog, transmittance, trapped);
        if (max_component(trapped) > 0.0F) seen += trapped * sky_colour(ray.direction, 0.0F);
    }
    radiance += seen * state.path.throughput;
}

void show_steps() {
    const uint hottest = frame.heat_colour_count - 2U;
    const uint place = lane_hit.steps < unconverged ? min(uint(lane_hit.steps), hottest) : hottest + 1U;
    radiance = unpack_colour(words[frame.heat_colours + place]);
    set_sample(channel_coverage, float(lane_surface.primitive != 0U));
    state.next_light = frame.light_count;
}

void report_object() {
    if (lane_surface.primitive == 0U) return;
    set_sample(channel_object, float(lane_surface.object + 1U));
    set_sample(channel_copy, float(lane_surface.copy));
}

/// Returns false if no light is left that would add anything.
bool ask_for_next_light() {
    const Shading at = state.shading;
    while (state.next_light < frame.light_count) {
        const uint index = state.next_light++;
        const LightData light = light_at(index).data;
        LightSample to_light = sample_centre(light, at.origin);
        const vec3 added = contribution(at, light, to_light);
        if (!(max_component(added) > 0.0F)) continue;
        if (!frame.has_shadows) {
            radiance += added * state.path.throughput;
            continue;
        }
        if (light.shape != light_point)
            to_light = sample_area(light, at.origin, to_light.direction, random_point(use_light + index));
        ask_for_light(index, at.origin, to_light, at.path_length, added);
        return true;
    }
    return false;
}

void ask_for_next_branch() {
    const Branch branch = branches[--state.branch_count * lane_count() + lane];
    state.path = branch.path;
    ask(query_bounce, Ray(branch.origin, branch.direction, branch.t_min, infinity, branch.path_length, false));
}

void resume() {
    state = states[lane];
    radiance = sample_vector(lane, pass_colour);
    if (lane_query.kind == query_from_camera && frame.reports_objects) report_object();
    if (is_shadow_ray(lane_query.kind)) {
        radiance += lane_query.light * state.path.throughput;
    } else if (frame.shows_steps) {
        show_steps();
    } else {
        add_hit();
    }
    if (!ask_for_next_light() && state.branch_count > 0U) ask_for_next_branch();
    set_sample(pass_colour, radiance);
}

void main() {
    if (!begin_round()) return;
    if (wave.is_start) {
        start();
    } else {
        resume();
    }
    if (next_query.is_pending) states[lane] = state;
    end_round();
}
