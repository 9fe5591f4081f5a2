#pragma once

#include <deque>
#include <limits>

#include "minirt/render/probe.hpp"
#include "render/kernel/accel/closest_hit.hpp"
#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/integrator/surface_gatherer.hpp"
#include "render/kernel/sensor/camera.hpp"

KERNEL_NAMESPACE_BEGIN

/// Watches the Whitted integrator's stages as they draw one sample of a tile, and writes down what they work out for
/// one pixel. A stage that has no observer only sees that, once for each stream or vector.
class ProbeObserver {
  public:
    /// `probe` names the pixel.
    ProbeObserver(const RenderContext& context, Probe& probe) : context_(context), probe_(probe) {
        const glm::ivec2 place = probe.pixel % (squares_per_side * stream_side);
        stream_ = place.y / stream_side * squares_per_side + place.x / stream_side;
        ray_ = ray_in_stream(place.x % stream_side, place.y % stream_side);
        probe.rays.resize(1);
        waiting_.push_back({0});
    }

    /// Of the tile's streams of camera rays, the one that has the pixel.
    int stream() const { return stream_; }

    /// `radiance` is what no light affects.
    KERNEL_NOINLINE void see_hits(int depth, const PathStream& paths, const Hits& hits,
                                  const Interactions& interactions, const Vec3Column& radiance) {
        watched_.clear();
        depth_ = depth;
        for (int i = 0; i < paths.rays.size; ++i) {
            if (paths.pixel.values[i] != std::uint32_t(stream_ * stream_size + ray_) || paths.rays.t_max.values[i] <= 0)
                continue;
            watched_.push_back({i, waiting_[depth].front()});
            waiting_[depth].pop_front();
            ProbedRay& ray = probe_.rays[watched_.back().ray];
            const dvec3 start = context_.origin.position + dvec3(paths.rays.origin.at(i));
            ray = {depth == 0 ? context_.view.camera.position : start,
                   glm::normalize(dvec3(paths.rays.direction.at(i))), paths.throughput.at(i)};
            if (hits.primitive.values[i] == 0) {
                ray.sky = levels(radiance.at(i));
                continue;
            }
            const dvec3 point = start + dvec3(paths.rays.direction.at(i)) * double{paths.rays.t_max.values[i]};
            ray.hit = {{Id::Kind::object, hits.object.values[i]},
                       glm::distance(point, ray.origin),
                       point,
                       glm::normalize(dvec3(interactions.normal.at(i))),
                       levels(radiance.at(i))};
        }
    }

    /// `aimed` are the shadow rays to a light from the hits that were last seen, and `traced` what became of them.
    KERNEL_NOINLINE void see_light(TraversalContext& traversal, const RenderLight& light, const RayStream& aimed,
                                   const PathStream& traced) {
        for (const auto [i, index] : watched_) {
            std::optional<ProbedHit>& hit = probe_.rays[index].hit;
            if (!hit) continue;
            const dvec3 direction = glm::normalize(dvec3(aimed.direction.at(i)));
            const double distance = light.data.is_sun ? std::numeric_limits<double>::infinity()
                                                      : glm::distance(light.data.position, aimed.origin.at(i));
            ProbedLight& seen =
                hit->lights.emplace_back(ProbedLight{light.id, direction, distance, glm::dot(direction, hit->normal)});
            if (traced.rays.t_max.values[i] > 0) {
                seen.adds = levels(traced.throughput.at(i));
            } else if (aimed.t_max.values[i] > 0) {
                find_blocker(traversal, light, aimed, i, seen);
            }
        }
    }

    /// Some of the hits at i have queued new rays.
    KERNEL_NOINLINE void see_scattered(int first, Bits scattered, bool is_refracted) {
        waiting_.resize(std::max<std::size_t>(waiting_.size(), depth_ + 2));
        for (const auto [i, index] : watched_) {
            std::optional<ProbedHit>& hit = probe_.rays[index].hit;
            if (!hit || i < first || i >= first + lanes || (scattered >> (i - first) & 1) == 0) continue;
            (is_refracted ? hit->refracted : hit->reflected) = probe_.rays.size();
            waiting_[depth_ + 1].push_back(probe_.rays.size());
            probe_.rays.emplace_back();
        }
    }

    /// The stream's finished radiance.
    template <class Radiance>
    KERNEL_NOINLINE void see_colour(const Radiance& radiance) {
        Column<std::uint32_t, Int, lanes> pixels;
        pixels.set(0, pack_colour(min(radiance[ray_ / lanes * lanes], Vec3(1.0F)), 255));
        probe_.colour = pixels.values[ray_ % lanes] & 0xFFFFFF;
    }

  private:
    /// A ray of the pixel's: its place in the stream at hand, and in the probe.
    struct Watched {
        int i;
        std::size_t ray;
    };

    static dvec3 levels(const vec3& colour) { return 255.0 * dvec3(colour); }

    /// A shadow ray does not note what stops it, so this follows it to the first thing that lets no light through.
    KERNEL_NOINLINE void find_blocker(TraversalContext& traversal, const RenderLight& light, const RayStream& aimed,
                                      int i, ProbedLight& seen) {
        constexpr int max_crossings = 256;
        rays_.size = packet_size;
        rays_.apex = aimed.apex;
        Ray ray = aimed.broadcast(i);
        double travelled = 0;
        for (int count = 0; count < max_crossings; ++count) {
            for (int n = 0; n < packet_size; n += lanes) rays_.set(n, ray);
            closest_hit(traversal, rays_, hits_, {.planes = light.planes, .coherence = {false}});
            const std::uint32_t object = hits_.object.values[0];
            if (hits_.primitive.values[0] == 0 || object == light.lamp.objects.lamp) return;
            SurfaceGatherer(traversal, rays_, hits_, false, surfaces_).gather_all();
            if (object != light.lamp.objects.stem) {
                seen.blocked_by = Id{Id::Kind::object, object};
                seen.distance = travelled + rays_.t_max.values[0];
                if ((surfaces_.features & feature_transmission) == 0) return;
            }
            const Float step = rays_.t_max[0] + 8.0F * offset_distance(rays_[0]) +
                               (surfaces_.has_shading_geometry ? surfaces_.error_bound[0] : 0);
            ray = {point_at(ray, step), ray.direction, 0, ray.t_max - step, ray.path_length + step, false};
            travelled += first_lane(step);
        }
    }

    const RenderContext& context_;
    Probe& probe_;
    int stream_;
    int ray_;
    int depth_ = 0;
    std::vector<std::deque<std::size_t>>
        waiting_;  ///< By depth, the probe's rays in the order of the integrator's queue.
    std::vector<Watched> watched_;
    RayStream rays_{};
    Hits hits_{};
    HitSurfaces surfaces_{};
};

KERNEL_NAMESPACE_END
