#pragma once

#include "render/kernel/accel/traversal_context.hpp"
#include "render/kernel/core/throughput.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/material/path_vertex.hpp"
#include "render/kernel/sensor/wave_film.hpp"

KERNEL_NAMESPACE_BEGIN

/// A stream of the path tracer's rays. Its `pixel` column holds each path's number in its wave.
struct BounceStream : PathStream {
    FloatColumn pdf;    ///< With which the ray's direction was chosen. Zero from the camera or a smooth surface.
    Vec3Column normal;  ///< The one by which the ray's origin chose an emitter.
    IntColumn flags;

    KERNEL Mask has(int i, std::uint32_t flag) const { return (flags[i] & flag) != 0U; }

    template <class Use>
    KERNEL void for_each_other_column(const BounceStream& other, const Use& use) {
        PathStream::for_each_other_column(other, use);
        for (int axis = 0; axis < 3; ++axis) use(normal.axis[axis], other.normal.axis[axis]);
        use(pdf, other.pdf);
        use(flags, other.flags);
    }
};

/// The share of a source's light that a ray that was aimed at it brings. A bounce the same way brings the rest.
KERNEL Float aimed_share(const PathContext& context, Float aimed_pdf, Float bounce_pdf) {
    return context.weighs_techniques ? power_heuristic(aimed_pdf, bounce_pdf) : select(aimed_pdf > 0.0F, 1.0F, 0.0F);
}

KERNEL Float bounce_share(const PathContext& context, Float aimed_pdf, Float bounce_pdf) {
    return context.weighs_techniques ? power_heuristic(bounce_pdf, aimed_pdf) : select(aimed_pdf > 0.0F, 0.0F, 1.0F);
}

/// What every stage works with.
struct PathStep {
    const Wave& wave;
    int depth;  ///< How many surfaces the paths have left.
    BounceStream& paths;
    TraversalContext& traversal;
    WaveFilm& film;

    const PathContext& context() const { return wave.context; }
    const RenderContext& render() const { return wave.context.render; }
    const World& world() const { return wave.context.render.world; }
    int size() const { return paths.rays.size; }

    /// Keeps light that has come by way of this many surfaces under the limit, if it is indirect.
    KERNEL Vec3 limited(const Vec3& radiance, int surfaces) const {
        const float limit = context().radiance_limit;
        if (surfaces < 2 || limit > infinity) return radiance;
        return limited_to(radiance, limit);
    }
};

KERNEL_NAMESPACE_END
