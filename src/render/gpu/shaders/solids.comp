#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Finds whether each hit has been cut away and then, if it is on glass, the other glass on each side of it. It runs
// only in a world that has cutters, or glass that overlaps.

#include "render/gpu/shaders/classify.glsl"

/// The questions about a hit, in order. One loop asks them all, so that the shader has one copy of the walk.
const uint asks_group = 0U;      ///< Whether the innermost group that is left keeps it.
const uint asks_own_sides = 1U;  ///< Which sides of a mesh's face are solid, where that decides it.
const uint asks_ray_end = 2U;    ///< Whether a shadow ray starts or ends in the glass.
const uint asks_media = 3U;
const uint asks_nothing = 4U;

/// A bit for each depth of the hit's chain: whether the group there has cutters, and the role in that group of what was
/// hit.
uint cutting_groups;
uint cut_roles;
uint clip_roles;

uint groups_left;
bool is_on_mesh;
Classification undecided;

void note_role(uint depth, uint role) {
    cut_roles |= uint(role == role_cut) << depth;
    clip_roles |= uint(role == role_clip) << depth;
}

void read_chain() {
    cutting_groups = cut_roles = clip_roles = 0U;
    uint aggregate = frame.world.aggregates;
    for (uint n = 0U; n < lane_hit.depth; ++n) {
        const uint place = aggregates[aggregate].instances + lane_hit.chain[n];
        note_role(n, instances[place].attributes.role);
        aggregate = frame.world.aggregates + 1U + instances[place].aggregate;
        cutting_groups |= uint(aggregates[aggregate].has_cutters) << (n + 1U);
    }
    note_role(lane_hit.depth, lane_hit.role);
    groups_left = cutting_groups;
    is_on_mesh = aggregates[aggregate].is_mesh;
}

bool is_part_at(uint depth) { return ((cut_roles | clip_roles) >> depth & 1U) == 0U; }

/// For a query that may have its answer by now.
uint media_if_needed() {
    if (!frame.world.has_overlapping_glass || lane_query.is_pending || !wants_media(lane_query.kind)) return asks_nothing;
    return lane_surface.primitive != 0U && material_at(lane_surface.material).transmission > 0.0F ? asks_media : asks_nothing;
}

/// Sets `around`, and returns the depth of the chain at which to ask.
uint prepare(uint question) {
    Ray ray = lane_query.ray;
    if (question == asks_media) {
        ray.t_max = lane_surface.t;
        const Departure at = departure_from(ray, lane_surface);
        around = Neighbourhood(point_at(ray, ray.t_max), at.geometric_normal, 2.0F * at.offset);
        return 0U;
    }
    if (question == asks_ray_end) {
        around = neighbourhood_of(point_at(ray, lane_hit.tint.sharing == tint_on_leaving ? 0.0F : ray.t_max));
        return findLSB(cutting_groups);
    }
    around = lane_hit.around;
    if (question == asks_own_sides) return lane_hit.depth;
    // Each cutter from the hit out to this group turns the face inside out.
    const uint depth = findMSB(groups_left);
    if (bitCount((cut_roles & cutting_groups) >> depth) % 2 == 1) around.normal = -around.normal;
    return depth;
}

uint accept(bool is_half) {
    Tint tint = lane_hit.tint;
    if (is_half) tint.factor = sqrt(tint.factor);
    accept_hit(lane_hit.primitive, tint);
    return media_if_needed();
}

uint after_group(bool is_kept) {
    if (!is_kept) {
        pass_hit();
        return asks_nothing;
    }
    groups_left &= ~(1U << findMSB(groups_left));
    if (groups_left != 0U) return asks_group;
    const uint sharing = lane_hit.tint.sharing;
    const bool has_end = sharing == tint_on_leaving || (sharing == tint_on_entering && lane_query.ray.t_max < 1e18F);
    return has_end ? asks_ray_end : accept(sharing != tint_whole);
}

/// Takes in what `classify` has found, and returns the next question.
uint answer(uint question, uint depth) {
    if (question == asks_media) {
        lane_surface.others = found.media;
        return asks_nothing;
    }
    const Classification members = classification_of(found, space.aggregate);
    if (question == asks_ray_end) return accept(!without(members.in_part, members.is_removed).behind);
    bool is_kept = keeps_cut_face(members);
    if (question == asks_own_sides) {
        is_kept = keeps_part_face(undecided, own_sides_of(inside_mesh()));
    } else if (is_part_at(depth)) {
        undecided = members;
        if (is_on_mesh && members.is_removed.behind != members.is_removed.ahead) return asks_own_sides;
        is_kept = keeps_part_face(members, Sides(true, lane_hit.is_sheet));
    }
    return after_group(is_kept);
}

void main() {
    if (!take_lane()) return;
    if (lane_hit.awaits_cuts) read_chain();
    for (uint question = lane_hit.awaits_cuts ? asks_group : media_if_needed(); question != asks_nothing;) {
        const uint depth = prepare(question);
        for (uint n = 0U; n < depth; ++n) chain[n] = lane_hit.chain[n];
        classify(depth, question == asks_ray_end || (question == asks_group && !is_part_at(depth)), question == asks_media);
        question = answer(question, depth);
    }
    require_whole_loops();
}
