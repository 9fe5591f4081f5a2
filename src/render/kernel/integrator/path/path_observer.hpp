#pragma once

#include <limits>

#include "minirt/render/probe.hpp"
#include "render/kernel/integrator/path/bounce_stream.hpp"

KERNEL_NAMESPACE_BEGIN

/// Writes down the rays of one pixel's paths, as the integrator traces a wave that starts with them.
struct PathObserver {
    static constexpr SampleRange samples{16, 32};

    PathObserver(const PathContext& context, glm::ivec2 pixel)
        : wave{context, pixel / Band::step * Band::step, 0, samples} {
        while (wave.place_of(0) != pixel) ++wave.first_pixel;
    }

    KERNEL_NOINLINE void see_hits(const PathStep& step, const Hits& hits) {
        const RayStream& rays = step.paths.rays;
        for (int i = 0; i < rays.size; ++i) {
            const auto path = static_cast<int>(step.paths.pixel.values[i]);
            if (path >= wave.batch() || rays.t_max.values[i] <= 0) continue;
            segments.push_back(
                {path, step.depth, step.render().origin.position + dvec3(rays.origin.at(i)), rays.direction.at(i),
                 hits.primitive.values[i] != 0 ? rays.t_max.values[i] : std::numeric_limits<double>::infinity(),
                 step.paths.throughput.at(i)});
        }
    }

    Wave wave;
    std::vector<PathSegment> segments;
};

KERNEL_NAMESPACE_END
