#ifndef MINIRT_RENDER_GPU_SHADERS_SPACE_GLSL
#define MINIRT_RENDER_GPU_SHADERS_SPACE_GLSL

// An aggregate as rays see it, as in kernel/accel/space.hpp.

#include "render/gpu/shaders/queries.glsl"
#include "render/kernel/shapes/triangle.hpp"

const uint leaf_bit = 0x80000000U;

uint tag_of(uint primitive) { return (primitive & ~leaf_bit) >> primitive_index_bits; }
uint index_of(uint primitive) { return primitive & ((1U << primitive_index_bits) - 1U); }
uint count_of(uint leaf) { return tag_of(leaf) >= tag_spheres ? tag_of(leaf) % tag_spheres + 1U : 1U; }

uint member_of(uint leaf, uint n) { return leaf - ((count_of(leaf) - 1U) << primitive_index_bits) + n; }

struct Space {
    uint aggregate;     ///< In the heap.
    SplitPoint origin;  ///< The render origin, in the tree's space.
    mat3 to_local;
    mat3 to_render;
    uint id;
    uint object;  ///< Of the `mesh` or `model` line that it is within, or `no_object`.
    uint part;    ///< Which of that model's instances it is.
    uint line_material;
    bool has_glass;
    uint normals;
    uint first_material;  ///< Within a `model` line, and otherwise `no_index`.
    uint overriding;      ///< The instance that gives all its primitives their colour and material, or zero.
    uint copy;            ///< The outermost on the way here.
    bool is_in_cut_group;
    bool is_cutter;    ///< It is within a cutter or a clip.
    bool is_inverted;  ///< It is within an odd number of cutters, so its outsides face inwards.
};

#define aggregate_of(space) aggregates[space.aggregate]

Space root_space() {
    return Space(frame.world.aggregates, frame.origin, mat3(1.0F), mat3(1.0F), 0U, no_object, 0U, 0U, false, 0U, no_index, 0U,
                 uncopied, false, false, false);
}

/// Where a point of the aggregate is, measured from the render origin. Only the result is rounded.
vec3 from_origin(Space space, SplitPoint point) {
    precise const vec3 offset = (point.high - space.origin.high) + (point.low - space.origin.low);
    return offset;
}

uint space_id(uint parent, uint instance) { return parent * 0x9E3779B1U + instance + 1U; }

/// The outermost copy that draws a member of the space. `own` is the member's.
uint copy_of(Space space, uint own) { return space.copy != uncopied ? space.copy : own; }

Space child_space(Space space, uint index) {
    const uint place = aggregate_of(space).instances + index;
    const DeviceInstance instance = instances[place];
    space.aggregate = frame.world.aggregates + 1U + instance.aggregate;
    space.origin = SplitPoint(instance.to_local * -from_origin(space, instance.position), vec3(0.0F));
    space.to_local = instance.to_local * space.to_local;
    space.to_render = space.to_render * instance.to_parent;
    space.id = space_id(space.id, index);
    space.copy = copy_of(space, instance.attributes.copy);
    space.is_in_cut_group = space.is_in_cut_group || aggregate_of(space).has_cutters;
    space.is_cutter = space.is_cutter || instance.attributes.role != role_part;
    space.is_inverted = space.is_inverted != (instance.attributes.role == role_cut);
    if (instance.attributes.object == object_of_group) return space;
    if (space.object != no_object) {
        space.part = instance.attributes.object;
        return space;
    }
    space.object = instance.attributes.object;
    space.line_material = instance.attributes.material;
    space.has_glass = instance.has_glass;
    space.normals = instance.normals;
    space.first_material = instance.first_material;
    space.overriding = instance.overrides_attributes ? place : 0U;
    return space;
}

float rough_scale(mat3 map) { return abs(map[0].x) + abs(map[0].y) + abs(map[0].z); }

/// Its direction has unit length again, so distances along it change by `scale`.
Ray ray_in(Space space, Ray ray, out float scale) {
    scale = 1.0F;
    if (space.id == 0U) return ray;
    const float size = rough_scale(space.to_local);
    const vec3 direction = (space.to_local * (1.0F / size)) * ray.direction;
    const float stretch = sqrt(length_squared(direction));
    scale = stretch * size;
    return Ray(space.to_local * ray.origin, direction / stretch, ray.t_min * scale, min(ray.t_max * scale, infinity),
               ray.path_length * scale, false);
}

/// Measured from the render origin.
Triangles corners_in(Space space, DeviceTriangle triangle) {
    precise const vec3 a = triangle.a - space.origin.high;  // Or a driver may add the two origins first.
    return Triangles(a, triangle.ab, triangle.ac, triangle.size);
}

uint material_of(Space space, DeviceTriangle triangle) {
    if (space.overriding != 0U) return instances[space.overriding].attributes.material;
    return triangle.material + (space.first_material != no_index ? space.first_material : 0U);
}

#endif
