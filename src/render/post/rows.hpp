#pragma once

#include <tbb/parallel_for.h>

#include <stop_token>

#include "minirt/image/float_image.hpp"

namespace minirt {

/// Calls `work(y)` for each row of a picture, on all threads. Returns false when `stop` cut it short.
template <class Work>
bool for_each_row(int height, const std::stop_token& stop, const Work& work) {
    constexpr int rows_per_task = 8;
    tbb::parallel_for(tbb::blocked_range<int>(0, height, rows_per_task), [&](const tbb::blocked_range<int>& rows) {
        for (int y = rows.begin(); y < rows.end() && !stop.stop_requested(); ++y) work(y);
    });
    return !stop.stop_requested();
}

/// The same for `work(index)` and each pixel.
template <class Work>
bool for_each_pixel(const FloatImage& image, const std::stop_token& stop, const Work& work) {
    return for_each_row(image.height, stop, [&](int y) {
        for (int x = 0; x < image.width; ++x) work(image.index(x, y));
    });
}

}  // namespace minirt
