#ifndef MINIRT_RENDER_GPU_SHADERS_CLASSIFY_GLSL
#define MINIRT_RENDER_GPU_SHADERS_CLASSIFY_GLSL

// What is on each side of a point on a surface, as kernel/accel/cuts.hpp and medium.hpp find it. They recurse into
// instances. Here, what has been found outside an instance waits on a stack, and takes in its answer at its end.

#include "render/gpu/shaders/shapes.glsl"
#include "render/gpu/shaders/walk.glsl"

/// What has been found in one space so far.
struct Findings {
    bool wants_parts;
    bool wants_glass;
    Classification members;  ///< But for the clips.
    uvec2 in_clips;          ///< How many hold the point behind, and the one ahead.
    OtherMedia media;
};

Findings found;
Findings outer_findings[max_instance_depth];

Neighbourhood around;  // In render space.
Neighbourhood local_around;

/// The faces of a mesh that the line through the point crosses: before each of the two points, and in all.
struct Crossings {
    uvec3 faces;
    ivec3 windings;
    float last_t;
    int last_winding;
    bool is_glass;
};

const Crossings no_crossings = {uvec3(0U), ivec3(0), no_hit, 0, false};
Crossings crossings;

/// As `MeshCrossings::sides`: by the winding number or, in glass and where faces are wound either way, by their parity.
Sides inside_mesh() {
    if (crossings.windings.z == 0 && !crossings.is_glass) return Sides(crossings.windings.x != 0, crossings.windings.y != 0);
    const bvec3 is_odd = notEqual(crossings.faces & 1U, uvec3(0U));
    return within(Sides(is_odd.x, is_odd.y), !is_odd.z);
}

Findings nothing_found(bool wants_parts, bool wants_glass) {
    const Sides nowhere = {false, false};
    return Findings(wants_parts, wants_glass, Classification(nowhere, nowhere), uvec2(0U), only_air());
}

float place_ray() {
    local_around = around;
    if (space.id != 0U)
        local_around = mapped_neighbourhood(around, space.to_local, space.to_render, rough_scale(space.to_render));
    local_ray = Ray(local_around.point, local_around.normal, 0.0F, infinity, 0.0F, false);
    return local_around.offset;
}

Interval search_range() { return aggregate_of(space).is_mesh ? Interval(-infinity, infinity) : Interval(0.0F, 0.0F); }

/// With the clips, for an aggregate that has been searched to its end.
Classification classification_of(Findings all, uint aggregate) {
    const uint clips = aggregates[aggregate].clip_count;
    return Classification(all.members.in_part,
                          either(all.members.is_removed, Sides(all.in_clips.x < clips, all.in_clips.y < clips)));
}

/// The hit on a model of several instances is in a space of its own, so all copies of one count as hit.
bool is_hit_member(uint object, uint primitive) {
    if (tag_of(primitive) != tag_instance) return space.id == lane_surface.space && primitive == lane_surface.primitive;
    const uint inner = instances[aggregate_of(space).instances + index_of(primitive)].aggregate;
    return aggregates[frame.world.aggregates + 1U + inner].is_mesh ? lane_surface.space == space_id(space.id, index_of(primitive))
                                                                   : lane_surface.object == object;
}

/// Glass whose inside is to be looked for. What was hit is left to the integrator.
bool is_other_glass(DeviceAttributes member, uint primitive) {
    if (!found.wants_glass || member.role != role_part || member.object == object_of_group) return false;
    const uint tag = tag_of(primitive);
    return tag != tag_plane && tag != tag_bulb && tag != tag_terrain && material_at(member.material).transmission > 0.0F &&
           !is_hit_member(member.object, primitive);
}

bool has_wanted_inside(DeviceAttributes member, uint primitive) {
    if (member.role != role_part) return aggregate_of(space).has_cutters;
    return found.wants_parts || is_other_glass(member, primitive);
}

void add_media(OtherMedia media, Sides sides) {
    found.media = OtherMedia(overlapped_by(found.media.near, sides.ahead, media.near),
                             overlapped_by(found.media.far, sides.behind, media.far));
}

void add_member(DeviceAttributes member, uint primitive, Sides inside) {
    if (member.role == role_part) found.members.in_part = either(found.members.in_part, inside);
    if (member.role == role_cut) found.members.is_removed = either(found.members.is_removed, inside);
    if (member.role == role_clip) found.in_clips += uvec2(inside.behind, inside.ahead);
    if (!is_other_glass(member, primitive)) return;
    const MaterialData material = material_at(member.material);
    const Medium glass = {member.object + 1U, material.ior, member.colour * glass_fraction(material)};
    add_media(OtherMedia(glass, glass), inside);
}

void visit_shape(uint primitive) {
    const Shape shape = shape_in(space, primitive);
    if (!has_wanted_inside(shape.attributes, primitive) || (shape.is_thin && shape.tag != tag_plane)) return;
    vec2 distances = vec2(infinity);
    for (uint side = 0U; side < progress.two; ++side) {
        const vec3 point = side == 0U ? point_behind(local_around) : point_ahead(local_around);
        float height = infinity;
#define SIGNED(data) height = signed_distance(data, point)
#define UNSIGNED(data) height = solid_distance(data, point)
        switch (shape.tag) {
            SOLID_CASES(shape, SIGNED)
            PLANE_CASE(shape, UNSIGNED)
            FRACTAL_CASES(shape, UNSIGNED)
        }
        distances = vec2(distances.y, height);
    }
    add_member(shape.attributes, primitive, sides_from_distances(distances.x, distances.y, local_around.offset));
}

/// Two faces that are crossed one after the other at the same place share an edge there, and count once.
void visit_face(uint primitive) {
    const DeviceTriangle triangle = triangles[aggregate_of(space).triangles + index_of(primitive)];
    const Triangles corners = corners_in(space, triangle);
    const float t = intersect(corners, local_ray);
    const int winding = dot(normal_of(corners), local_ray.direction) < 0.0F ? 1 : -1;
    const bool is_repeated = winding == crossings.last_winding &&
                             abs(t - crossings.last_t) <= offset_epsilon * (length(local_ray.origin) + abs(t));
    if (!(t > no_hit) || is_repeated) return;
    const uvec3 counts = uvec3(t < -local_around.offset, t < local_around.offset, true);
    crossings = Crossings(crossings.faces + counts, crossings.windings + winding * ivec3(counts), t, winding, space.has_glass);
}

void begin_instance(uint primitive) {
    const uint place = aggregate_of(space).instances + index_of(primitive);
    const DeviceAttributes member = instances[place].attributes;
    const bool may_hold_glass = found.wants_glass && member.role == role_part && member.object == object_of_group &&
                                aggregates[frame.world.aggregates + 1U + instances[place].aggregate].has_glass;
    if (!may_hold_glass && !has_wanted_inside(member, primitive)) return;
    outer_findings[chain_length] = found;
    found = nothing_found(!may_hold_glass, may_hold_glass);
    crossings = no_crossings;
    enter_instance(primitive);
}

void end_instance() {
    const uint index = chain[chain_length];
    const uint place = aggregate_of(space).instances + index;
    const uint inner = frame.world.aggregates + 1U + instances[place].aggregate;
    const Classification members = classification_of(found, inner);
    const Sides inside = aggregates[inner].is_mesh ? inside_mesh() : without(members.in_part, members.is_removed);
    const OtherMedia media = found.media;
    found = outer_findings[chain_length];
    add_media(media, complement(members.is_removed));
    add_member(instances[place].attributes, leaf_bit | tag_instance << primitive_index_bits | index, inside);
}

/// Fills `found` for `around`, in the space that the first `depth` of the chain lead to.
void classify(uint depth, bool wants_parts, bool wants_glass) {
    found = nothing_found(wants_parts, wants_glass);
    crossings = no_crossings;
    begin_walk(depth);
    while (true) {
        const uint leaf = next_leaf();
        if (leaf == end_of_walk) break;
        if (leaf == end_of_instance) {
            end_instance();
        } else if (tag_of(leaf) == tag_instance) {
            begin_instance(leaf);
        } else if (tag_of(leaf) < tag_triangles) {
            for (uint n = 0U; n < count_of(leaf); ++n) visit_shape(member_of(leaf, n));
        } else if (aggregate_of(space).is_mesh) {
            for (uint n = 0U; n < count_of(leaf); ++n) visit_face(member_of(leaf, n));
        }
    }
}

#endif
