#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Finds each query's next hit.

#include "render/gpu/shaders/shapes.glsl"
#include "render/gpu/shaders/walk.glsl"

const uint max_rejections = 8U;

uint kind;
float best_t;  // The rest of the best hit is in `lane_hit`.
float steps;

/// The `best_t` of a shadow ray that has hit something opaque.
const float blocked = -1.0F;

float path_length;  // In render space, as is `best_t`.
float local_scale;
vec3 local_apex;

float place_ray() {
    local_ray = ray_in(space, lane_query.ray, local_scale);
    local_apex = space.to_local * lane_query.apex;
    return 0.0F;
}

/// Hits that are this close, as a fraction of the path's length, are in the order of their ranks.
float tie_epsilon() { return frame.marches ? max(frame.march_tolerance, hit_epsilon) : hit_epsilon; }

Interval search_range() {
    return Interval(0.0F, min((best_t + 3.0F * tie_epsilon() * (path_length + best_t)) * local_scale, infinity));
}

bool is_wanted(uint object, uint copy) {
    const uvec3 ignored = lane_query.ignored;
    return !is_shadow_ray(kind) || (object != ignored.x && object != ignored.y) || copy_of(space, copy) != ignored.z;
}

bool is_wanted(uint object, uint copy, uint features) {
    return is_wanted(object, copy) && (kind != query_ignoring_glass || (features & feature_transmission) == 0U);
}

/// Whether an earlier round has dealt with this hit.
bool is_passed(HitOrder hit) {
    const HitOrder passed = lane_query.passed;
    const float tie = tie_epsilon() * (path_length + hit.t);
    return hit.t < passed.t - tie || (hit.t <= passed.t + tie && !outranks(passed.rank, hit.rank));
}

/// Of two hits that are one to within `epsilon`, that with the greater rank wins.
void record(HitOrder hit, uint primitive, bool is_filtered, uint rejections, float epsilon) {
    if (hit.t - epsilon * (path_length + hit.t) >= best_t) return;
    const float tie = lane_hit.primitive != 0U ? epsilon * (path_length + hit.t) : 0.0F;
    if (!(hit.t + (outranks(hit.rank, lane_hit.order.rank) ? -tie : tie) < best_t)) return;
    best_t = is_shadow_ray(kind) && !is_filtered ? blocked : hit.t;
    lane_hit.order = hit;
    lane_hit.primitive = primitive;
    lane_hit.rejections = rejections;
    lane_hit.depth = chain_length;
    for (uint n = 0U; n < chain_length; ++n) lane_hit.chain[n] = chain[n];
}

/// Only glass heeds `t_min`.
float t_min_for(uint features) { return (features & feature_transmission) != 0U ? local_ray.t_min : 0.0F; }

/// Such a hit is left to the shaders that follow.
bool needs_second_look(uint features) {
    const bool is_tinted = kind == query_tinted || kind == query_tinted_in_linear_light;
    return space.is_in_cut_group || (features & (is_tinted ? traversal_features : feature_cutout)) != 0U;
}

void test_triangle(uint primitive) {
    const DeviceTriangle triangle = triangles[aggregate_of(space).triangles + index_of(primitive)];
    const Triangles corners = corners_in(space, triangle);
    const float t = intersect(corners, local_ray);
    if (!(t > 0.0F && t <= search_range().leave)) return;
    const uint features = material_at(material_of(space, triangle)).features;
    const uvec3 rank = space.object != no_object ? uvec3(space.object, space.part, triangle.id)
                                                 : uvec3(triangle.id, space.id, primitive);
    if (t <= t_min_for(features) || !is_wanted(rank.x, uncopied, features)) return;
    if (lane_query.apex_kind == apex_start && is_coplanar(corners, local_apex)) return;
    const HitOrder hit = {t / local_scale, rank};
    const bool is_filtered = needs_second_look(features);
    if (!is_filtered || !is_passed(hit)) record(hit, primitive, is_filtered, 0U, hit_epsilon);
}

bool passes_through_apex(Shape shape, PlaneData plane) {
    if (lane_query.apex_kind == apex_none) return false;
    return abs(height_above(plane, local_apex)) <= 3e-7F * dot(abs(local_apex) + abs(shape.shift), vec3(1.0F));
}

#define DEFINE_SPHERE_TRACE(Data)                                                                          \
    MarchResult sphere_trace(Data data, Ray ray, MarchTolerance tolerance) {                               \
        March state = begin_march(ray, true, march_interval(data, ray), tolerance);                        \
        for (int count = 0; count < max_march_steps && state.is_marching; ++count)                         \
            state = march_step(state, ray, abs(signed_distance(data, point_at(ray, state.t))), tolerance); \
        return end_march(state.result, state.is_marching, state.t);                                        \
    }

#define DEFINE_FIRST_HIT(Data, is_hidden)                                                         \
    DEFINE_SPHERE_TRACE(Data)                                                                     \
    MarchResult first_hit(Shape shape, Data data, Ray ray) {                                      \
        if (is_hidden) return MarchResult(no_hit, 0.0F);                                          \
        if (!shape.is_marched) return MarchResult(intersect(data, ray), 0.0F);                    \
        return sphere_trace(data, ray, MarchTolerance(shape.tolerance, shape.error_bound, true)); \
    }

DEFINE_FIRST_HIT(SphereData, false)
DEFINE_FIRST_HIT(CylinderData, false)
DEFINE_FIRST_HIT(ConeData, false)
DEFINE_FIRST_HIT(BoxData, false)
DEFINE_FIRST_HIT(TorusData, false)
DEFINE_FIRST_HIT(PlaneData, passes_through_apex(shape, data))
DEFINE_FIRST_HIT(TriangleData, passes_through_apex(shape, data.plane))
DEFINE_FIRST_HIT(DiskData, passes_through_apex(shape, data.plane))
DEFINE_FIRST_HIT(RectangleData, passes_through_apex(shape, data.plane))
DEFINE_SPHERE_TRACE(BulbData)

MarchResult first_hit(Shape shape, BulbData bulb, Ray ray) { return sphere_trace(bulb, ray, bulb.tolerance); }
MarchResult first_hit(Shape shape, TerrainData terrain, Ray ray) { return march(terrain, ray, true); }

MarchResult first_hit(Shape shape, Ray ray) {
    MarchResult found = {no_hit, 0.0F};
#define FIND(data) found = first_hit(shape, data, ray)
    switch (shape.tag) {
        SOLID_CASES(shape, FIND)
        FLAT_CASES(shape, FIND)
        FRACTAL_CASES(shape, FIND)
    }
    return found;
}

void test_shape(uint primitive) {
    const float march_restart_margin = 8.0F;
    const Shape shape = shape_in(space, primitive);
    const uint features = material_at(shape.attributes.material).features;
    if (!is_wanted(shape.attributes.object, shape.attributes.copy, features)) return;
    const bool is_filtered = needs_second_look(features);
    const float epsilon = shape.is_marched && shape.tag != tag_bulb ? max(shape.tolerance, hit_epsilon) : hit_epsilon;
    Ray ray = local_ray;
    ray.t_min = t_min_for(features);
    // A hit that is found again must come out the same, whatever was found before it.
    ray.t_max = is_filtered ? ray.t_max : search_range().leave;
    for (uint count = 0U; count <= max_rejections; ++count) {
        const MarchResult found = first_hit(shape, ray);
        steps += found.steps;
        if (!(found.t > ray.t_min) || (is_shadow_ray(kind) && found.steps >= unconverged)) break;
        const HitOrder hit = {found.t / local_scale, uvec3(shape.attributes.object, space.id, primitive)};
        if (!is_filtered || !is_passed(hit)) {
            record(hit, primitive, is_filtered, count, epsilon);
            break;
        }
        // Plain glass tints a ray at its first hit alone.
        if ((features & feature_cutout) == 0U && !space.is_in_cut_group) break;
        // A march must get clear of the surface, or it would end at once.
        const float error = error_bound_of(shape, ray.path_length + found.t);
        ray.t_min = found.t + (shape.is_marched ? march_restart_margin * error : 0.0F) + hit_epsilon * found.t;
        if (space.is_in_cut_group) ray.t_min += 2.0F * (offset_epsilon * (ray.path_length + found.t) + error);
    }
}

void test_leaf(uint leaf) {
    if (tag_of(leaf) == tag_instance) {
        const DeviceAttributes line = instances[aggregate_of(space).instances + index_of(leaf)].attributes;
        if (space.object != no_object || is_wanted(line.object, line.copy)) enter_instance(leaf);
    } else if (tag_of(leaf) >= tag_triangles) {
        for (uint n = 0U; n < count_of(leaf); ++n) test_triangle(member_of(leaf, n));
    } else {
        for (uint n = 0U; n < count_of(leaf); ++n) test_shape(member_of(leaf, n));
    }
}

/// By the bits, since a driver may assume that no number is NaN.
bool is_finite(vec3 v) { return all(lessThan(floatBitsToUint(v) & 0x7FFFFFFFU, uvec3(0x7F800000U))); }

void main() {
    if (!take_lane()) return;
    kind = lane_query.kind;
    path_length = lane_query.ray.path_length;
    best_t = lane_query.ray.t_max;
    lane_hit.primitive = 0U;
    steps = 0.0F;
    begin_walk(0U);
    if (kind == query_lamp) visit_only(lane_query.lamp_primitive);
    // A GPU's min and max drop a NaN, so such a ray would enter every box.
    const bool is_sound = is_finite(lane_query.ray.origin) && is_finite(lane_query.ray.direction);
    while (is_sound && best_t != blocked) {
        const uint leaf = next_leaf();
        if (leaf == end_of_walk) break;
        if (leaf != end_of_instance) test_leaf(leaf);
    }
    require_whole_loops();
    lane_hit.steps = steps;
    if (best_t != blocked) return;
    lane_hit.primitive = 0U;
    lane_query.light = vec3(0.0F);
}
