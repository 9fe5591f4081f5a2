#ifndef MINIRT_RENDER_GPU_SHADERS_QUERIES_GLSL
#define MINIRT_RENDER_GPU_SHADERS_QUERIES_GLSL

// What a lane asks, and the answers.
//
// Traversal reads no texture. Where it finds a hit that may not count, or that only tints a shadow ray, the surface
// and solids shaders look at it, and may leave the query pending. The next round then finds the hit after that one.

#include "render/gpu/shaders/lanes.glsl"
#include "render/kernel/light/light.hpp"
#include "render/kernel/material/medium.hpp"
#include "render/kernel/shapes/csg.hpp"

/// These want the surface that is hit first. The first two also want the media around it.
const uint query_from_camera = 0U;
const uint query_bounce = 1U;
const uint query_aimed = 2U;
/// A shadow ray that first looks for its lamp, so as to stop there.
const uint query_lamp = 3U;
/// Shadow rays, by what glass does to them.
const uint query_tinted = 4U;
const uint query_tinted_in_linear_light = 5U;
const uint query_blocked_by_glass = 6U;
const uint query_ignoring_glass = 7U;

bool wants_surface(uint kind) { return kind <= query_aimed; }
bool wants_media(uint kind) { return kind <= query_bounce; }
bool is_shadow_ray(uint kind) { return kind >= query_tinted; }

/// Flat shapes through a ray's `apex` are hidden from it.
const uint apex_none = 0U;
const uint apex_start = 1U;  ///< The eye, or a light that has a size.
const uint apex_end = 2U;

const uint no_object = no_index;

/// A place in the order of the hits along a ray. Of hits that tie, that with the greater rank comes first.
struct HitOrder {
    float t;
    uvec3 rank;  ///< The object; then its instance and face within a model, or else its space and primitive.
};

bool outranks(uvec3 a, uvec3 b) { return a.x != b.x ? a.x > b.x : (a.y != b.y ? a.y > b.y : a.z > b.z); }

struct Query {
    Ray ray;
    uint kind;
    vec3 apex;
    uint apex_kind;
    uvec3 ignored;  ///< The lamp, its stem, and the copy that draws them.
    uint lamp_primitive;
    vec3 light;  ///< What a shadow ray carries. It ends as zero if the ray is blocked.
    bool is_pending;
    uint crossings;  ///< How many hits it has passed.
    HitOrder passed;
    uvec4 tinted_by;  ///< The last few things that tint a ray only once.
};

/// What a hit does to a shadow ray.
struct Tint {
    vec3 factor;
    uint key;  ///< Unless it is zero, the hits that have the same one tint a ray only once.
    uint sharing;
};

/// The face by which a ray enters glass that is cut, and that by which it leaves, may be of different shapes. They share
/// the tint, unless the ray starts or ends inside.
const uint tint_whole = 0U;
const uint tint_on_entering = 1U;
const uint tint_on_leaving = 2U;

const Tint opaque = {vec3(0.0F), 0U, tint_whole};

struct Hit {
    HitOrder order;
    uint primitive;   ///< Zero for a miss.
    uint rejections;  ///< How many earlier hits the ray had on this primitive.
    float steps;
    bool awaits_cuts;  ///< It counts only if the solids shader finds that it has not been cut away.
    uint role;
    Neighbourhood around;  ///< In render space.
    bool is_sheet;
    Tint tint;
    uint depth;
    uint chain[max_instance_depth];  ///< The instances that lead to it.
};

/// A hit, in render space. Only `primitive` is set for a miss.
struct Surface {
    uint primitive;
    uint space;  ///< See `space_id`.
    uint object;
    uint copy;
    float t;
    vec3 normal;
    vec3 shading_normal;
    vec3 terminator_offset;
    float error_bound;
    vec3 colour;
    uint material;
    MappedValues mapped;
    bool is_in_cut_group;
    bool is_cut_face;
    bool is_thin;
    bool is_mesh;       ///< Of one whose faces may be wound either way.
    OtherMedia others;  ///< Set only on glass, in a world where that overlaps.
};

LANE_ARRAY(binding_queries, Query, queries);
LANE_ARRAY(binding_hits, Hit, hits);
LANE_ARRAY(binding_surfaces, Surface, surfaces);

#define lane_query queries[lane]
#define lane_hit hits[lane]
#define lane_surface surfaces[lane]

float shadow_ray_length(float t, float path_length) {
    return stopped_short(t, path_length, frame.marches ? frame.pixel_angle : 0.0F);
}

/// Leaves the query pending, for the hit after this one.
void pass_hit() {
    lane_query.passed = HitOrder(max(lane_hit.order.t, lane_query.passed.t), lane_hit.order.rank);
    ++lane_query.crossings;
}

/// Notes that something has tinted the ray. Returns false if it had already.
bool is_first_tint(uint key) {
    const uvec4 earlier = lane_query.tinted_by;
    if (earlier.x == key || earlier.y == key || earlier.z == key || earlier.w == key) return false;
    lane_query.tinted_by = uvec4(key, earlier.xyz);
    return true;
}

/// Returns whether the shadow ray has any light left.
bool apply_tint(Tint tint) {
    if (tint.key != 0U && !is_first_tint(tint.key)) return true;
    const vec3 light = lane_query.light * tint.factor;
    const bool survives = max_component(light) >= least_shadow_light;
    lane_query.light = survives ? light : vec3(0.0F);
    return survives;
}

/// For a hit that counts, or a `primitive` of zero where there is none.
void accept_hit(uint primitive, Tint tint) {
    const uint kind = lane_query.kind;
    if (kind == query_lamp) {
        // A lamp shines from its surface, so what is inside it casts no shadow.
        if (primitive != 0U) lane_query.ray.t_max = shadow_ray_length(lane_hit.order.t, lane_query.ray.path_length);
        lane_query.kind = frame.traces_paths ? query_tinted_in_linear_light : query_tinted;
        lane_query.passed.t = -infinity;
        return;
    }
    if (wants_surface(kind)) lane_surface.primitive = primitive;
    const bool goes_on = primitive != 0U && is_shadow_ray(kind) && apply_tint(tint);
    if (goes_on) pass_hit();
    lane_query.is_pending = goes_on;
}

/// A hit as rays that leave it need it.
struct Departure {
    vec3 geometric_normal;  ///< Faces the ray, as does `normal`.
    vec3 normal;
    float offset;
    vec3 origin;
};

/// `ray` ends at the surface.
Departure departure_from(Ray ray, Surface surface) {
    const float side = -copy_sign(1.0F, dot(surface.normal, ray.direction));
    const vec3 normal = surface.normal * side;
    const float offset = offset_distance(ray) + surface.error_bound;
    const vec3 to_curve = dot(surface.terminator_offset, normal) > 0.0F ? surface.terminator_offset : vec3(0.0F);
    return Departure(normal, surface.shading_normal * side, offset, offset_origin(ray, normal, offset) + to_curve);
}

#endif
