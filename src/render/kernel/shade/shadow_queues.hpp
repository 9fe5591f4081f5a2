#pragma once

#include <algorithm>
#include <vector>

#include "render/kernel/shade/canvas.hpp"
#include "render/kernel/shade/shadow_rays.hpp"
#include "render/kernel/trace/regroup.hpp"

MINIRT_KERNEL_BEGIN

/// Shadow rays that wait, one queue for each light.
///
/// A block whose points lie far apart, as at the edge of a nearer object, would make a wide shaft. Its rays wait here
/// with those of the rest of the tile, and are regrouped as the light sees them.
class ShadowQueues {
  public:
    int size() const { return size_; }
    bool is_full() const { return size_ > 1 << 15; }

    /// Which of these blocks had better wait.
    MINIRT_INLINE static Bits scattered(const Bvh& tree, const Shafts& shafts, Bits blocks) {
        const Bits wide = tree.node_count() == 1 ? 0 : blocks & shafts.wider_than(6 * tree.grain());
        // The few that would be left are not worth a walk of their own.
        return 2 * std::popcount(wide) > std::popcount(blocks) ? blocks : wide;
    }

    /// Takes some blocks of `shadows`, which start where the rays of `seen_by` end.
    MINIRT_INLINE void push(std::size_t light, const Batch& shadows, Bits blocks, const Batch& seen_by) {
        if (light >= queues_.size()) queues_.resize(light + 1);
        RayQueue& queue = queues_[light];
        size_ -= queue.size();
        Selection{blocks}.for_each_vector([&](int i, Mask) {
            const Ray ray = shadows.rays[i];
            queue.push(ray.limit > 0.0F, ray, shadows.carried[i] * seen_by.carried[i], seen_by.pixel[i]);
        });
        size_ += queue.size();
    }

    /// Adds the light of every ray that gets through. `scratch` is overwritten.
    void trace(const Frame& frame, Batch& scratch, Canvas& canvas) {
        for (std::size_t light = 0; size_ > 0; ++light) {
            RayQueue& queue = queues_[light];
            if (queue.size() > 0) trace(frame, frame.lights[light], queue, scratch, canvas);
            size_ -= queue.size();
            queue.clear();
        }
    }

  private:
    MINIRT_STAGE void trace(const Frame& frame, const FrameLight& light, const RayQueue& queue, Batch& batch,
                            Canvas& canvas) {
        const Vec3 first = queue[0].direction;
        const Vec3 towards(first_lane(first.x), first_lane(first.y), first_lane(first.z));
        const Vec3 side = sideways(towards, 1, 0);
        const Vec3 up = sideways(towards, 0, 1);
        std::span<const std::uint32_t> order = regrouper_.order(queue, [&](const Ray& ray) {
            const Vec3& key = light.is_sun ? ray.origin : ray.direction;
            return Vec3(dot(key, side), dot(key, up), 0);
        });
        const Search search = search_for_shadows(frame, light, batch);
        while (!order.empty()) {
            queue.copy(order, batch);
            order = order.subspan(std::min<std::size_t>(order.size(), bundle_size));
            Shafts shafts = shafts_towards(frame, light, batch.rays, 0);
            search.meet_tree(shafts, batch.rays.blocks());
            canvas.add(batch, batch.carried);
        }
    }

    std::vector<RayQueue> queues_;
    int size_ = 0;
    Regrouper regrouper_;
};

MINIRT_KERNEL_END
