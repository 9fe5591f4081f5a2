#pragma once

#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>

#include "minirt/render/renderer.hpp"

namespace minirt {

/// Cuts a picture into bands that take a fraction of a second each, but are tall enough to keep every thread busy.
class BandLoop {
  public:
    BandLoop(int width, int height) : height_(height) {
        constexpr int tiles_a_thread = 4;
        const int tiles_across = (width + Band::step - 1) / Band::step;
        least_rows_ = Band::step * ((tiles_a_thread * tbb::this_task_arena::max_concurrency() - 1) / tiles_across + 1);
        rows_ = least_rows_;
    }

    /// Calls `draw(band)` and then `report(fraction of the rows)` down the picture, until `draw` returns false.
    template <class Draw, class Report>
    bool run(Draw draw, Report report) {
        using namespace std::chrono;
        for (int row = 0; row < height_;) {
            const auto start = steady_clock::now();
            if (!draw(Band{row, row + rows_})) return false;
            row = std::min(row + rows_, height_);
            const auto time = steady_clock::now() - start;
            if (time < 100ms && rows_ < height_) rows_ *= 2;
            if (time > 500ms && rows_ > least_rows_) rows_ /= 2;
            report(static_cast<double>(row) / height_);
        }
        return true;
    }

  private:
    int height_;
    int least_rows_;
    int rows_;
};

}  // namespace minirt
