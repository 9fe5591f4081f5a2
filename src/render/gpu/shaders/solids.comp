#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Finds whether each hit has been cut away and then, if it is on glass, the other glass on each side of it. It runs
// only in a world that has cutters, or glass that overlaps.

#include "render/gpu/shaders/classify.glsl"

/// A bit for each depth of the hit's chain: whether the group there has cutters, and the role in that group of what was
/// hit.
uint cutting_groups;
uint cut_roles;
uint clip_roles;

void note_role(uint depth, uint role) {
    cut_roles |= uint(role == role_cut) << depth;
    clip_roles |= uint(role == role_clip) << depth;
}

void read_chain() {
    uint aggregate = frame.world.aggregates;
    for (uint n = 0U; n < lane_hit.depth; ++n) {
        const uint place = aggregates[aggregate].instances + (chain[n] = lane_hit.chain[n]);
        note_role(n, instances[place].attributes.role);
        aggregate = frame.world.aggregates + 1U + instances[place].aggregate;
        cutting_groups |= uint(aggregates[aggregate].has_cutters) << (n + 1U);
    }
    note_role(lane_hit.depth, lane_hit.role);
    around = lane_hit.around;
}

/// Sets `around`, if the query has its answer and that needs media.
bool prepare_for_media() {
    if (!frame.world.has_overlapping_glass || lane_query.is_pending || !wants_media(lane_query.kind)) return false;
    if (lane_surface.primitive == 0U || material_at(lane_surface.material).transmission == 0.0F) return false;
    Ray ray = lane_query.ray;
    ray.t_max = lane_surface.t;
    const Departure at = departure_from(ray, lane_surface);
    around = Neighbourhood(point_at(ray, ray.t_max), at.geometric_normal, 2.0F * at.offset);
    return true;
}

/// The groups are asked from the innermost out, and the media last, in one loop so that there is one copy of the walk.
void examine() {
    while (cutting_groups != 0U || prepare_for_media()) {
        const bool is_for_media = cutting_groups == 0U;
        const uint depth = is_for_media ? 0U : findMSB(cutting_groups);
        const bool is_part = is_for_media || ((cut_roles | clip_roles) >> depth & 1U) == 0U;
        if (!is_for_media && (cut_roles >> depth & 1U) != 0U) around.normal = -around.normal;
        classify(depth, !is_part, is_for_media);
        if (is_for_media) {
            lane_surface.others = found.media;
            return;
        }
        const Classification members = classification_of(found, space.aggregate);
        if (!(is_part ? keeps_part_face(members, make_sides(true, false)) : keeps_cut_face(members))) {
            pass_hit();
            return;
        }
        cutting_groups &= ~(1U << depth);
        if (cutting_groups == 0U) accept_hit(lane_hit.primitive, lane_hit.light_left);
    }
}

void main() {
    if (!take_lane()) return;
    cutting_groups = cut_roles = clip_roles = 0U;
    if (lane_hit.awaits_cuts) read_chain();
    examine();
    require_whole_loops();
}
