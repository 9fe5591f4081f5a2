#pragma once

#include "render/kernel/integrator/ray_sorter.hpp"
#include "render/kernel/integrator/shadow_rays.hpp"
#include "render/kernel/sensor/tile_radiance.hpp"

KERNEL_NAMESPACE_BEGIN

/// Shadow rays that `occluded` has deferred, in one queue for each light. They wait with those of the rest of the tile,
/// and are then sorted into new packets by where the light sees them.
class ShadowQueues {
  public:
    int size() const { return size_; }
    bool is_full() const { return size_ > max_queued_rays; }

    /// Takes some packets of `shadows`, whose rays start where those of `paths` end.
    KERNEL_NOINLINE void push(std::size_t light, const PathStream& shadows, PacketMask packets,
                              const PathStream& paths) {
        if (light >= queues_.size()) queues_.resize(light + 1);
        PathQueue& queue = queues_[light];
        size_ -= queue.size();
        for_each_vector(packets, [&](int i) {
            queue.push(shadows.rays.is_active(i), shadows.rays[i], shadows.throughput[i] * paths.throughput[i],
                       paths.pixel[i], [](const auto&...) {});
        });
        size_ += queue.size();
    }

    /// Adds the light of every ray that gets through. `scratch` is overwritten.
    void trace_all(TraversalContext& traversal, PathStream& scratch, TileRadiance& radiance) {
        for (std::size_t light = 0; size_ > 0; ++light) {
            PathQueue& queue = queues_[light];
            if (queue.size() > 0) trace(traversal, traversal.render->lights[light], queue, scratch, radiance);
            size_ -= queue.size();
            if (queues_.size() > max_long_queues && queue.size() >= stream_size) queue = {};
            queue.clear();
        }
    }

  private:
    static constexpr int max_queued_rays = 1 << 15;
    static constexpr std::size_t max_long_queues = 16;  ///< With more lights, a long queue gives its memory back.

    KERNEL_NOINLINE void trace(TraversalContext& traversal, const RenderLight& light, const PathQueue& queue,
                               PathStream& shadows, TileRadiance& radiance) {
        const Vec3 towards = queue.peek(0).rays.direction.broadcast(0);
        const Vec3 side = from_tangent_plane(towards, 1, 0);
        const Vec3 up = from_tangent_plane(towards, 0, 1);
        std::span<const std::uint32_t> order = sorter_.order(queue, [&](const Ray& ray) {
            const Vec3 key = light.data.is_sun ? ray.origin : ray.direction;
            return Vec3(dot(key, side), dot(key, up), 0);
        });
        shadows.rays.apex = apex_of(light.data);
        while (!order.empty() && !traversal.render->stop.stop_requested()) {
            queue.gather_into(order, shadows);
            order = order.subspan(std::min<std::size_t>(order.size(), stream_size));
            occluded(traversal, shadows.rays, shadows.throughput, shadows.rays.packets(),
                     {.ignored = light.lamp.objects});
            radiance.add(shadows, [&](int i) KERNEL_LAMBDA { return shadows.throughput[i]; });
        }
    }

    std::vector<PathQueue> queues_;
    int size_ = 0;
    RaySorter sorter_;
};

KERNEL_NAMESPACE_END
