#ifndef MINIRT_RENDER_GPU_SHADERS_LOCAL_SURFACE_GLSL
#define MINIRT_RENDER_GPU_SHADERS_LOCAL_SURFACE_GLSL

// From a hit to its `SurfaceInteraction`, in the space of the aggregate that was hit, as in kernel/accel/surface.hpp.

#include "render/gpu/shaders/file_surface.glsl"
#include "render/gpu/shaders/shapes.glsl"

/// The hit is at `ray.t_max`.
struct SurfaceRequest {
    Space space;
    uint primitive;
    Ray ray;
    bool is_shaded;   ///< Otherwise only colour and alpha are wanted, unfiltered.
    float ray_width;  ///< Of one sample, where it hits.
};

struct LocalSurface {
    SurfaceInteraction hit;
    uint material;
    MappedValues mapped;
    bool is_thin;
    uint role;
    uint copy;
};

/// Of the last call to `surface_at`, whichever it was on.
Shape hit_shape;
Triangles hit_corners;
CornerUVs hit_uvs;

LocalSurface shape_surface(SurfaceRequest request) {
    const Shape shape = hit_shape = shape_in(request.space, request.primitive);
    const vec3 point = point_at(request.ray, request.ray.t_max);
    SurfaceInteraction hit = make_interaction(point, vec3(0.0F, 1.0F, 0.0F), shape.attributes.colour);
#define BY_FORMULA(data) hit.normal = hit.shading_normal = safe_normalize(normal_at(data, point))
#define BY_ITSELF(data) hit = interaction_at(data, point, hit.colour)
    switch (shape.tag) {
        SOLID_CASES(shape, BY_FORMULA)
        FLAT_CASES(shape, BY_FORMULA)
        FRACTAL_CASES(shape, BY_ITSELF)
    }
    hit.error_bound = error_bound_of(shape, path_length_at_hit(request.ray));
    return LocalSurface(hit, shape.attributes.material, unmapped_values(), shape.is_thin, shape.attributes.role,
                        shape.attributes.copy);
}

SurfaceInteraction with_vertex_normals(SurfaceInteraction hit, Space space, uint slot) {
    const uint normals = space.normals != 0U ? words[space.normals + aggregate_of(space).mesh_index] : 0U;
    if (normals == 0U) return hit;
    const uint first = normals + 3U * slot;
    return smooth_shaded(hit, hit_corners, unpack_direction(words[first]), unpack_direction(words[first + 1U]),
                         unpack_direction(words[first + 2U]));
}

LocalSurface triangle_surface(SurfaceRequest request) {
    const Space space = request.space;
    const uint slot = index_of(request.primitive);
    const DeviceTriangle triangle = triangles[aggregate_of(space).triangles + slot];
    hit_corners = corners_in(space, triangle);
    hit_uvs = corner_uvs(space, slot);
    // Dividing by the size first keeps the square within float32's range.
    const float per_area = 1.0F / max(square(triangle.size), 1e-30F);
    const vec3 normal = normal_of(hit_corners) * per_area;
    const float inverse_length = inversesqrt(length_squared(normal));
    SurfaceInteraction hit =
        make_interaction(point_at(request.ray, request.ray.t_max), normal * inverse_length, vec3(0.0F));
    hit.error_bound = error_bound(hit_corners, inverse_length * per_area);
    if (request.is_shaded) hit = with_vertex_normals(hit, space, slot);

    LocalSurface surface = {
        hit, material_of(space, triangle), unmapped_values(), !aggregate_of(space).is_mesh, role_part, uncopied};
    if (space.overriding != 0U) {
        surface.hit.colour = instances[space.overriding].attributes.colour;
    } else if (space.first_material == no_index) {
        surface.hit.colour = unpack_colour(words[aggregate_of(space).colours + slot]);
    } else {
        const vec3 weights = barycentrics(hit_corners, hit.normal, hit.point);
        const MeshCoordinates at =
            mesh_coordinates(hit_corners, hit_uvs, weights, hit.normal, request.ray.direction, request.ray_width);
        apply_file_material(surface.material, at, vertex_colour(space, slot, weights),
                            aggregate_of(space).colours != 0U, request.is_shaded, surface.hit, surface.mapped);
    }
    return surface;
}

mat3 axes_of(DeviceSphere sphere) {
    const vec4 stored = vec4(unpackSnorm2x16(sphere.rotation_xy), unpackSnorm2x16(sphere.rotation_zw));
    const vec4 q = normalize(vec4(stored.xyz, 1.0F - stored.w));
    const mat3 crossing = mat3(0.0F, q.z, -q.y, -q.z, 0.0F, q.x, q.y, -q.x, 0.0F);
    return mat3(1.0F) + 2.0F * (q.w * crossing + crossing * crossing);
}

/// The coordinates in which the pattern of `hit_shape` is laid out.
Frame pattern_frame(SurfaceRequest request) {
    Frame at_anchor = {mat3(1.0F), vec3(0.0F), vec3(0.0F)};
    if (hit_shape.tag == tag_triangle) return at_anchor;
    if (hit_shape.tag == tag_spheres) {
        at_anchor.axes = axes_of(spheres[hit_shape.data]);
    } else {
        const uint place = aggregate_of(request.space).shapes + index_of(request.primitive);
        at_anchor.axes = shapes[place].pattern_axes;
        at_anchor.rotated_centre = shapes[place].pattern_origin;
    }
    return moved(at_anchor, hit_shape.shift);
}

/// Where a point near the hit lies on the pattern.
UV uv_of(SurfaceRequest request, vec3 point, vec3 normal) {
    if (tag_of(request.primitive) == tag_triangles) {
        if (!aggregate_of(request.space).is_mesh) return triangle_uv(hit_corners, point);
        const float size = aggregate_of(request.space).mesh_size;
        if (aggregate_of(request.space).uvs == 0U) return spherical_uv(point + request.space.origin.high, size / 4.0F);
        return mesh_uv(hit_uvs, barycentrics(hit_corners, normal, point), size);
    }
    const Frame own = pattern_frame(request);
    UV uv = {0.0F, 0.0F, 1.0F, 1.0F, 1.0F, false, false};
#define FIND_UV(data) uv = uv_at(data, to_local(own, point), normal * own.axes)
    switch (hit_shape.tag) {
        SOLID_CASES(hit_shape, FIND_UV)
        FLAT_CASES(hit_shape, FIND_UV)
        FRACTAL_CASES(hit_shape, FIND_UV)
    }
    return uv;
}

/// The first turn of the loop reads the pattern at the hit, and the others a step along each tangent.
UVFootprint footprint_of(SurfaceRequest request, SurfaceInteraction hit) {
    UVFootprint at = {{0.0F, 0.0F, 1.0F, 1.0F, 1.0F, false, false}, vec3(0.0F), vec3(0.0F), 0.0F, 0.0F, 0.0F};
    float h = 0.0F;
    for (int n = 0; n < (request.is_shaded ? 3 : 1); ++n) {
        const vec3 tangent = from_tangent_plane(hit.normal, float(n == 1), float(n == 2));
        const UV uv = uv_of(request, hit.point + tangent * h, hit.normal);
        if (n == 0) {
            at.uv = uv;
            h = difference_step(uv, request.ray_width);
        } else {
            at = add_difference(at, uv, tangent, h);
        }
    }
    if (request.is_shaded) at = project_footprint(at, hit.normal, request.ray.direction, request.ray_width);
    return at;
}

LocalSurface surface_at(SurfaceRequest request) {
    LocalSurface surface;
    if (tag_of(request.primitive) == tag_triangles) {
        surface = triangle_surface(request);
    } else {
        surface = shape_surface(request);
    }
    if ((material_at(surface.material).features & feature_pattern) == 0U) return surface;
    const UVFootprint at = footprint_of(request, surface.hit);
    const MaterialData material = material_at(surface.material);
    const PatternImages images = {image_of(material.colour_map),
                                  image_of(request.is_shaded ? material.normal_map : no_texture),
                                  image_of(request.is_shaded ? material.bump_map : no_texture)};
    const bool is_mirrored = frame.is_left_handed && aggregate_of(request.space).uvs == 0U;
    surface.hit = patterned(surface.hit, material, images, at, true, is_mirrored, frame.tap_fraction);
    return surface;
}

#endif
