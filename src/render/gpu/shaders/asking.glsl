#ifndef MINIRT_RENDER_GPU_SHADERS_ASKING_GLSL
#define MINIRT_RENDER_GPU_SHADERS_ASKING_GLSL

// What both integrators share: making queries, and crossing glass.

#include "render/gpu/shaders/queries.glsl"
#include "render/kernel/core/lens.hpp"

/// The lane's next query. It is stored in one place, by `end_round`.
Query next_query;

void ask(uint kind, Ray ray) {
    next_query = Query(ray, kind, frame.eye, kind == query_from_camera ? apex_start : apex_none, uvec3(no_object), 0U,
                       vec3(0.0F), true, 0U, HitOrder(-infinity, uvec3(0U)), uvec4(0U));
}

void ask_for_shadow(uint kind, Ray ray, vec3 light) {
    ask(kind, ray);
    next_query.light = light;
}

/// For a lamp whose own shape is out of reach in an instance, the ellipsoid within it serves.
float distance_to_extent(uint index, vec3 origin, LightSample way) {
    const float radius = length(light_at(index).data.extent[0]);
    const mat3 to_unit = inverse(light_at(index).data.extent / radius);
    const vec3 direction = to_unit * way.direction;
    const Ray local = {
        to_unit * (origin - light_at(index).data.position), normalize(direction), 0.0F, 0.0F, 0.0F, false};
    const float t = between_roots(sphere_quadratic(vec3(0.0F), radius, local)).enter / length(direction);
    return t > 0.0F && t < way.t ? t : way.t;
}

void ask_for_light(uint index, vec3 origin, LightSample way, float path_length, vec3 light) {
    const uint lamp = light_at(index).is_pierced ? light_at(index).lamp_primitive : 0U;
    if (light_at(index).is_pierced && lamp == 0U) way.t = distance_to_extent(index, origin, way);
    const Ray ray = {origin, way.direction, 0.0F, shadow_ray_length(way.t, path_length), path_length, false};
    ask_for_shadow(lamp != 0U ? query_lamp : (frame.traces_paths ? query_tinted_in_linear_light : query_tinted), ray,
                   light);
    next_query.lamp_primitive = lamp;
    next_query.ignored = uvec3(light_at(index).lamp, light_at(index).stem, light_at(index).copy);
    if (light_at(index).data.is_sun) return;
    next_query.apex = light_at(index).data.position;
    next_query.apex_kind = light_at(index).data.shape == light_point ? apex_end : apex_start;
}

/// `place` is in pixels from the picture's middle.
Ray camera_ray(vec2 place, Point2 in_disk) {
    return lens_ray(frame.camera, frame.camera.right * place.x + frame.camera.down * place.y, in_disk);
}

/// Returns whether this invocation has a lane that is ready for the integrator.
bool begin_round() {
    if (!take_lane()) return false;
    next_query.is_pending = false;
    if (wave.is_start) {
        require_room(min(queries.length(), min(hits.length(), surfaces.length())));
        return is_in_picture(lane_pixel());
    }
    if (!lane_query.is_pending) return true;
    keep_lane();
    return false;
}

/// A lane that has asked nothing is finished.
void end_round() {
    if (!next_query.is_pending) return;
    lane_query = next_query;
    keep_lane();
}

/// For a ray in `medium` that has hit a surface of which the fraction `glass` is that.
GlassCrossing cross_surface(Surface surface, Departure at, uint medium, float ior, float glass) {
    const Medium own = {surface.object + 1U, ior, surface.colour * glass};
    OtherMedia others = only_air();
    if (frame.world.has_overlapping_glass) others = surface.others;
    const bool hits_front = dot(surface.normal, at.geometric_normal) > 0.0F;
    return cross_glass(surface.is_thin, surface.is_mesh, hits_front, medium,
                       glass_behind(surface.is_cut_face, hits_front, own, others), others);
}

#endif
