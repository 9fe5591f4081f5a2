#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Looks at each query's hit. It describes the surface for the integrator, or lets the ray go on past it.

#include "render/gpu/shaders/local_surface.glsl"
#include "render/sample_sequence.hpp"

const uint max_rejections = 8U;

/// A ray that has passed this many hits finds no more.
const uint max_crossings = 4096U;

uint kind;
HitOrder order;

/// As `alpha_threshold`, in kernel/accel/filter.hpp.
bool is_solid(SurfaceRequest request, SurfaceInteraction hit) {
    if (frame.traces_paths) return random_alpha(hit) > 0.0F;
    const uint id = request.space.object != no_object ? order.rank.z : order.rank.x;
    const uint instance = request.space.first_material != no_index ? request.space.id : 0U;
    const uint layer = id * (max_rejections + 1U) + lane_hit.rejections + instance * 0x9E3779B9U;
    return hit.alpha >= stratum_of(lane_sample(), frame.samples, layer);
}

bool is_cut_face(Space space, LocalSurface surface) { return space.is_cutter || surface.role != role_part; }

/// Turns a primitive's own outward normal into that of the finished solid.
float outward_sign(Space space, LocalSurface surface) {
    return space.is_inverted != (surface.role == role_cut) ? -1.0F : 1.0F;
}

/// A shape tints a shadow ray once, and so does a mesh that its line makes of glass. A model's own glass may be many
/// solids, and each tints the ray where that leaves it.
Tint tint_of(SurfaceRequest request, LocalSurface surface) {
    const Space space = request.space;
    const MaterialData material = material_at(surface.material);
    if ((material.features & feature_transmission) == 0U || kind == query_blocked_by_glass) return opaque;
    const vec3 colour = kind == query_tinted ? surface.hit.colour : linear_from_srgb(surface.hit.colour);
    Tint tint = {colour * glass_fraction(material, surface.mapped), 0U, tint_whole};
    const bool is_from_file = space.first_material != no_index;
    const bool is_sheet = is_from_file ? file_material_at(surface.material).glass == glass_sheet
                                       : surface.is_thin && !is_cut_face(space, surface);
    const bool leaves = dot(surface.hit.normal, request.ray.direction) * outward_sign(space, surface) > 0.0F;
    if (space.is_in_cut_group && !is_sheet) {
        tint.sharing = leaves ? tint_on_leaving : tint_on_entering;
    } else if (space.object == no_object) {
        // Traversal finds no later hit on the others.
        if (space.is_in_cut_group || (material.features & feature_cutout) != 0U) tint.key = hash(space.id) + request.primitive;
    } else if (!space.is_in_cut_group && (material_at(space.line_material).features & feature_transmission) != 0U) {
        tint.key = space.id;
    } else if (!is_sheet && !leaves) {
        tint.factor = vec3(1.0F);
    }
    return tint;
}

void store_surface(Space space, LocalSurface surface, float scale) {
    const mat3 normals_to_render = space.to_local * (outward_sign(space, surface) / rough_scale(space.to_local));
    const SurfaceInteraction hit = surface.hit;
    int glass = space.object != no_object ? glass_unwound : glass_solid;
    if (space.first_material != no_index) glass = file_material_at(surface.material).glass;
    lane_surface.space = space.id;
    lane_surface.object = order.rank.x;
    lane_surface.copy = copy_of(space, surface.copy);
    lane_surface.t = order.t;
    lane_surface.normal = safe_normalize(hit.normal * normals_to_render);
    lane_surface.shading_normal = safe_normalize(hit.shading_normal * normals_to_render);
    lane_surface.terminator_offset = space.to_render * hit.terminator_offset;
    lane_surface.error_bound = hit.error_bound / scale;
    lane_surface.colour = hit.colour;
    lane_surface.material = surface.material;
    lane_surface.mapped = surface.mapped;
    lane_surface.is_in_cut_group = space.is_in_cut_group;
    lane_surface.is_cut_face = is_cut_face(space, surface);
    lane_surface.is_thin = (surface.is_thin && !is_cut_face(space, surface)) || glass == glass_sheet;
    lane_surface.is_mesh = glass == glass_unwound;
}

/// Of one sample, at the end of a ray in render space.
float ray_width(Ray ray) {
    const float width = (frame.camera.eye_distance + path_length_at_hit(ray)) * frame.sample_angle;
    // Away from the middle of the picture, a pixel spans a smaller angle.
    return kind == query_from_camera ? width * square(dot(ray.direction, frame.camera.forward)) : width;
}

uint material_of(Space space, uint primitive) {
    if (tag_of(primitive) != tag_triangles) return shape_in(space, primitive).attributes.material;
    return material_of(space, triangles[aggregate_of(space).triangles + index_of(primitive)]);
}

/// Leaves the hit to the solids shader.
void await_cuts(SurfaceRequest request, LocalSurface surface, Tint tint) {
    const Space space = request.space;
    lane_hit.awaits_cuts = true;
    lane_hit.role = surface.role;
    lane_hit.is_sheet = surface.is_thin && tag_of(request.primitive) != tag_plane;
    lane_hit.tint = tint;
    lane_hit.around = mapped_neighbourhood(neighbourhood_of(surface.hit, request.ray), space.to_render, space.to_local,
                                           rough_scale(space.to_local));
}

/// Returns whether the hit is solid, and is not left to the solids shader.
bool examine(uint primitive, out Tint tint) {
    Space space = root_space();
    for (uint n = 0U; n < lane_hit.depth; ++n) space = child_space(space, lane_hit.chain[n]);
    Ray ray = lane_query.ray;
    ray.t_max = order.t;
    float scale;
    const Ray local = ray_in(space, ray, scale);
    const bool has_holes = (material_at(material_of(space, primitive)).features & feature_cutout) != 0U;
    tint = opaque;

    // A hit that may be a hole is looked at twice. The loop keeps that to one copy of the code.
    for (bool is_shaded = wants_surface(kind) && !has_holes;; is_shaded = true) {
        const SurfaceRequest request = {space, primitive, local, is_shaded, is_shaded ? ray_width(ray) * scale : 0.0F};
        const LocalSurface surface = surface_at(request);
        if (!is_shaded && has_holes && !is_solid(request, surface.hit)) {
            pass_hit();
            return false;
        }
        if (!is_shaded && wants_surface(kind)) continue;
        if (is_shaded) store_surface(space, surface, scale);
        if (is_shadow_ray(kind)) tint = tint_of(request, surface);
        if (space.is_in_cut_group) await_cuts(request, surface, tint);
        return !space.is_in_cut_group;
    }
}

void main() {
    if (!take_lane()) return;
    kind = lane_query.kind;
    order = lane_hit.order;
    lane_hit.awaits_cuts = false;
    const uint primitive = lane_query.crossings < max_crossings ? lane_hit.primitive : 0U;
    Tint tint = opaque;
    if (primitive == 0U || examine(primitive, tint)) accept_hit(primitive, tint);
}
