#pragma once

#include <algorithm>
#include <vector>

#include "app/stopwatch.hpp"

namespace minirt {

template <class Work>
double median_ms(int runs, const Work& work) {
    std::vector<double> times(runs);
    for (double& time : times) {
        const Stopwatch watch;
        work();
        time = watch.milliseconds();
    }
    std::ranges::sort(times);
    return times[runs / 2];
}

}  // namespace minirt
