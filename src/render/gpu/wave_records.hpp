#ifndef MINIRT_RENDER_GPU_WAVE_RECORDS_HPP
#define MINIRT_RENDER_GPU_WAVE_RECORDS_HPP

// What the host and the shaders agree on about a wave. This file is both C++ and GLSL.
//
// A wave is a batch of samples for a run of pixels. Each sample has a lane, which asks one query at a time. In each
// round, the shaders in turn answer every lane's query, and the integrator then asks the next.

#include "render/gpu/records.hpp"

#ifdef __cplusplus
namespace minirt {
#endif

const uint workgroup_size = 64U;

/// Pixels are numbered in squares of this side, row by row, so that a workgroup's rays start close together.
const uint pixel_block_side = 8U;

const uint binding_frame = 0U;
const uint binding_heap = 1U;
const uint binding_rounds = 2U;
const uint binding_film = 3U;
const uint binding_queues = 4U;
const uint binding_queries = 5U;
const uint binding_hits = 6U;
const uint binding_surfaces = 7U;
const uint binding_states = 8U;
const uint binding_branches = 9U;
const uint binding_samples = 10U;
const uint binding_sums = 11U;
const uint binding_count = 12U;

/// The room that a lane has for each record that only the shaders know. They check that it is enough.
const uint query_words = 33U;
const uint hit_words = 23U + max_instance_depth;
const uint surface_words = 42U;
const uint state_words = 96U;
const uint branch_words = 14U;
const uint whitted_channel_count = 6U;

/// The rays that wait in a lane of the Whitted integrator, where there is glass. Each waits for a weaker one, which has
/// at most half of what they had together, and `least_throughput` ends that.
const uint max_branches = 13U;

struct WaveData {
    uint first_row;
    uint first_pixel;  ///< Counted from that row.
    uint pixel_count;
    uint first_sample;
    uint sample_count;
    uint round_index;  ///< Into the rounds of one submission.
    uint queue;        ///< Which of the two queues lists this round's lanes.
    Flag is_start;     ///< No lane has asked anything yet.
};

/// It starts with the arguments of an indirect dispatch.
struct RoundData {
    uint workgroups;
    uint height;
    uint depth;
    uint lane_count;
};

const uint max_rounds = 64U;

/// Bits of `RoundsData::failures`.
const uint failure_record_size = 1U;
const uint failure_loop_limit = 2U;

struct RoundsData {
    RoundData rounds[max_rounds + 1U];  // NOLINT(modernize-avoid-c-arrays)
    uint failures;
    uint two;  ///< A number that the compiler cannot know.
};

#ifdef __cplusplus
}  // namespace minirt
#endif

#endif
