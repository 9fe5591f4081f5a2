#ifndef MINIRT_RENDER_GPU_SHADERS_LANES_GLSL
#define MINIRT_RENDER_GPU_SHADERS_LANES_GLSL

// The lanes of a wave: which sample each has, and the queues of those that are not finished.

#include "render/gpu/shaders/heap.glsl"

layout(local_size_x = workgroup_size) in;
layout(scalar, push_constant) uniform Wave_ { WaveData wave; };
layout(scalar, binding = binding_rounds) buffer Rounds_ { RoundsData progress; };

#define LANE_ARRAY(place, Type, name) \
    layout(scalar, binding = place) restrict buffer name##_ { Type name[]; }

LANE_ARRAY(binding_queues, uint, queues);

uint lane;

uint lane_count() { return wave.pixel_count * wave.sample_count; }

/// Sets `lane`, unless there is none left for this invocation.
bool take_lane() {
    const uint place = gl_GlobalInvocationID.x;
    if (place >= progress.rounds[wave.round_index].lane_count) return false;
    lane = wave.is_start ? place : queues[wave.queue * lane_count() + place];
    return true;
}

/// Lists the lane for the next round.
void keep_lane() {
    const uint place = atomicAdd(progress.rounds[wave.round_index + 1U].lane_count, 1U);
    if (place % workgroup_size == 0U) atomicAdd(progress.rounds[wave.round_index + 1U].workgroups, 1U);
    queues[(1U - wave.queue) * lane_count() + place] = lane;
}

/// It may be past the picture's edge.
uvec2 lane_pixel() {
    const uint side = pixel_block_side;
    const uint number = wave.first_pixel + lane / wave.sample_count;
    const uint block = number / (side * side);
    const uint blocks_across = (frame.width + side - 1U) / side;
    return uvec2(block % blocks_across * side + number % side,
                 wave.first_row + block / blocks_across * side + number / side % side);
}

uint lane_sample() { return wave.first_sample + lane % wave.sample_count; }

bool is_in_picture(uvec2 pixel) { return pixel.x < frame.width && pixel.y < frame.height; }

/// The CPU's tile, on which the random numbers depend.
const uint tile_side = 64U;

/// For the length of an array that has a record for each lane.
void require_room(int records) {
    if (records < lane_count()) atomicOr(progress.failures, failure_record_size);
}

/// Mesa's software device allows an invocation's loops 65,535 turns in all, and after that only one each.
void require_whole_loops() {
    uint bits = 0U;
    for (uint n = 0U; n < progress.two; ++n) bits = 2U * bits + 1U;
    if (bits != 3U) atomicOr(progress.failures, failure_loop_limit);
}

#endif
