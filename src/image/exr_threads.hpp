#pragma once

#include <ImfThreading.h>
#include <tbb/task_arena.h>

namespace minirt {

/// Gives OpenEXR as many threads as the first caller's arena has. Returns their number, or zero for the caller's alone.
inline int start_exr_threads() {
    static const int count = [] {
        const int threads = tbb::this_task_arena::max_concurrency();
        Imf::setGlobalThreadCount(threads > 1 ? threads : 0);
        return Imf::globalThreadCount();
    }();
    return count;
}

}  // namespace minirt
