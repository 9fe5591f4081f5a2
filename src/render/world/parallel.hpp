#pragma once

#include <tbb/parallel_for.h>

#include <cstdint>

namespace minirt {

/// Calls `work(index)` for each index below `count`, on all threads. Each call should be short.
template <class Work>
void parallel_for_each_index(std::size_t count, const Work& work) {
    constexpr std::size_t indices_per_task = 1024;
    const tbb::blocked_range<std::uint32_t> all(0, static_cast<std::uint32_t>(count), indices_per_task);
    tbb::parallel_for(all, [&](const tbb::blocked_range<std::uint32_t>& some) {
        for (std::uint32_t index = some.begin(); index < some.end(); ++index) work(index);
    });
}

}  // namespace minirt
