// A variance-guided à-trous filter, after Schied and others, "Spatiotemporal variance-guided filtering", 2017.

#include <utility>

#include "render/post/denoisers.hpp"
#include "render/post/post_kernels.hpp"
#include "render/post/rows.hpp"

namespace minirt {

bool apply_fast_filter(const RenderPasses& passes, int samples, Channels3& colour, const std::stop_token& stop) {
    constexpr int longest_step = 16;
    static_assert(longest_step + 1 <= Planes::margin);
    const PostKernels& kernels = current_post_kernels();
    FilterState state{passes, samples};
    for (const auto stage : {kernels.demodulate, kernels.measure_noise, kernels.estimate_variance})
        for_each_row(passes.height, stop, [&](int y) { stage(state, y); });
    for (int step = 1; step <= longest_step; step *= 2) {
        for_each_row(passes.height, stop, [&](int y) { kernels.filter(state, step, y); });
        std::swap(state.source, state.target);
    }
    return for_each_row(passes.height, stop, [&](int y) { kernels.remodulate(state, y, colour); });
}

}  // namespace minirt
