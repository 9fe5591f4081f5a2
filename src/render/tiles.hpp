#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "render/kernels.hpp"

namespace minirt {

/// Calls `draw(corner)` for each tile of a band of the picture, on all threads, until it is asked to stop.
template <class Draw>
void for_each_tile(const RenderContext& context, Band band, const Draw& draw) {
    const auto tiles_in = [](int pixels) { return (pixels + tile_size - 1) / tile_size; };
    const int columns = tiles_in(context.width);
    const int count = columns * tiles_in(std::min(band.end, context.height) - band.begin);
    // Tiles differ widely in cost, so each thread takes more as it comes free: a run of neighbours, which share cache
    // lines, and towards the end only one.
    const int threads = std::min(count, tbb::this_task_arena::max_concurrency());
    std::atomic<int> next = 0;
    tbb::parallel_for(0, threads, [&](int /*thread*/) {
        for (int end = 0; end < count && !context.stop.stop_requested();) {
            const int run = std::clamp((count - end) / (16 * threads), 1, 8);
            const int first = next.fetch_add(run);
            end = std::min(first + run, count);
            for (int tile = first; tile < end; ++tile)
                draw(glm::ivec2(tile % columns * tile_size, band.begin + tile / columns * tile_size));
        }
        std::atomic_thread_fence(std::memory_order_seq_cst);  // For the pixels that were streamed.
    });
}

}  // namespace minirt
