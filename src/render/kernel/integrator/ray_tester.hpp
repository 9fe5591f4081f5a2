#pragma once

#include "render/kernel/accel/hit_primitives.hpp"
#include "render/kernel/accel/medium.hpp"
#include "render/kernel/accel/occluded.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/integrator/surface_gatherer.hpp"
#include "render/kernels.hpp"

KERNEL_NAMESPACE_BEGIN

/// Answers `Kernels::trace`, for picking and for tests: it hands given rays to `closest_hit` and `occluded`.
class RayTester {
  public:
    KERNEL_NOINLINE void trace(const RenderContext& context, std::span<const TestRay> given,
                               std::span<TestResult> results) {
        traversal_.begin(context);
        for (std::size_t first = 0; first < given.size(); first += stream_size) {
            const std::size_t count = std::min<std::size_t>(given.size() - first, stream_size);
            find_hits(given.subspan(first, count), results.subspan(first, count));
            find_transmittance(given.subspan(first, count), results.subspan(first, count));
        }
    }

    KERNEL_NOINLINE std::uint32_t medium_at_origin(const RenderContext& context) {
        traversal_.begin(context);
        return camera_medium(traversal_);
    }

  private:
    void load_rays(std::span<const TestRay> given) {
        RayStream& rays = paths_.rays;
        rays.size = static_cast<int>((given.size() + packet_size - 1) / packet_size * packet_size);
        // A lone ray from the origin is a camera's, as in picking.
        rays.apex.kind = given.size() == 1 && given[0].origin == vec3(0) ? Apex::Kind::wide : Apex::Kind::none;
        for (std::size_t i = 0; i < static_cast<std::size_t>(rays.size); ++i) {
            const TestRay& test = given[std::min(i, given.size() - 1)];
            for (int axis = 0; axis < 3; ++axis) {
                rays.origin.axis[axis].values[i] = test.origin[axis];
                rays.direction.axis[axis].values[i] = test.direction[axis];
                paths_.throughput.axis[axis].values[i] = 1;
            }
            rays.t_max.values[i] = i < given.size() ? std::min(test.t_max, infinity) : inactive;
            rays.path_length.values[i] = glm::length(test.origin);
        }
    }

    void find_hits(std::span<const TestRay> given, std::span<TestResult> results) {
        load_rays(given);
        const RayStream& rays = paths_.rays;
        closest_hit(traversal_, paths_.rays, hits_, {traversal_.root.aggregate->planes});
        SurfaceGatherer(traversal_, rays, hits_, false, surfaces_).gather_all();
        for (int i = 0; i < static_cast<int>(given.size()); ++i) {
            results[i] = {.is_hit = hits_.primitive.values[i] != 0};
            if (!results[i].is_hit) continue;
            const vec3 normal = glm::normalize(surfaces_.normal.at(i));
            results[i] = {true, rays.t_max.values[i], hits_.object.values[i],
                          glm::faceforward(normal, given[i].direction, normal), surfaces_.colour.at(i)};
            results[i].copy = copy_at(traversal_, hits_, i);
        }
    }

    void find_transmittance(std::span<const TestRay> given, std::span<TestResult> results) {
        load_rays(given);
        occluded(traversal_, paths_.rays, paths_.throughput, paths_.rays.packets(),
                 {traversal_.root.aggregate->planes});
        for (int i = 0; i < static_cast<int>(given.size()); ++i)
            results[i].transmittance = paths_.rays.t_max.values[i] > 0 ? paths_.throughput.at(i) : vec3(0);
    }

    TraversalContext traversal_;
    PathStream paths_{};
    Hits hits_{};
    HitSurfaces surfaces_{};
};

KERNEL_NAMESPACE_END
