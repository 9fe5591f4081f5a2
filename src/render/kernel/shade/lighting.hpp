#pragma once

#include <vector>

#include "render/kernel/shade/canvas.hpp"
#include "render/kernel/shade/illumination.hpp"
#include "render/kernel/trace/in_the_way.hpp"
#include "render/kernel/trace/regroup.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

/// Adds each light to a batch's surfaces, tracing as few shadow rays as it can.
///
/// Where nothing lies between a whole bundle and a light, it traces none. A block whose points lie far apart, as at
/// the edge of a nearer object, would make a wide shaft; its rays wait, and are regrouped as the light sees them.
class Lighting {
  public:
    /// Returns whether any shadow rays now wait.
    bool add_lights(const Pass& pass, int depth, const Batch& batch, const Surfaces& surfaces, Vectors& colours) {
        const int waited = waiting_;
        if (queues_.size() < pass.frame.lights.size()) queues_.resize(pass.frame.lights.size());
        for (std::size_t index = 0; index < pass.frame.lights.size(); ++index) {
            const FrameLight& light = pass.frame.lights[index];
            const Job job{pass, depth, index, light, batch, surfaces, colours};
            if (surfaces.shines || light.is_spot || light.falloff > 0 || light.soft) {
                add_light<false>(job);
            } else {
                add_light<true>(job);
            }
        }
        return waiting_ != waited;
    }

    bool is_full() const { return waiting_ > 1 << 15; }

    void trace_waiting(const Frame& frame, Canvas& canvas) {
        for (std::size_t index = 0; waiting_ > 0; ++index) {
            RayQueue& queue = queues_[index];
            if (queue.size() > 0) trace_queue(frame, frame.lights[index], queue, canvas);
            waiting_ -= queue.size();
            queue.shrink_to(0);
        }
    }

  private:
    struct Job {
        const Pass& pass;
        int depth;
        std::size_t index;
        const FrameLight& light;
        const Batch& batch;
        const Surfaces& surfaces;
        Vectors& colours;
    };

    template <bool plain>
    MINIRT_STAGE void add_light(const Job& job) {
        const Frame& frame = job.pass.frame;
        const bool seen_directly = job.depth == 0 && frame.lens_radius == 0;
        const std::span<const Primitive> planes = seen_directly ? job.light.blockers_in_view : job.light.blockers;
        const bool obstructed =
            job.surfaces.on_tree || might_be_shaded(frame, job.light, job.surfaces.low, job.surfaces.high);
        if (!obstructed && planes.empty()) return add_unshadowed<plain>(job);

        Bits blocks = aim_shadow_rays<plain>(job);
        const Search search(frame, AnyHit{shadows_.rays, shadows_.carried, frame.world, job.light.object});
        if (blocks != 0 && !planes.empty()) {
            search.meet_planes(planes);
            blocks = shadows_.rays.live_blocks();
        }
        if (blocks == 0) return;
        if (obstructed) {
            start_near_tree(frame, job.light, job.surfaces);
            Shafts shafts = shafts_towards(frame, job.light, *EachBit{blocks});
            const Bits scattered = blocks & scattered_blocks(frame, shafts);
            // A few blocks are not worth a walk of their own.
            blocks &= ~postpone(job, 2 * std::popcount(scattered) > std::popcount(blocks) ? blocks : scattered);
            if (blocks != 0) search.meet_tree(shafts, blocks);
        }
        Selection{blocks}.for_each_vector([&](int i, Mask) {
            job.colours.set(i, shadows_.rays.limit[i] > 0.0F, job.colours[i] + shadows_.carried[i]);
        });
    }

    template <bool plain>
    MINIRT_INLINE static void add_unshadowed(const Job& job) {
        const auto& [pass, depth, index, light, batch, surfaces, colours] = job;
        for (int i = 0, size = batch.rays.size; i < size; i += lanes) {
            const Approach to_light(surfaces.point[i], light.place, light.is_sun);
            colours.set(i, colours[i] + illumination<plain>(light, to_light, surfaces, batch.rays, i));
        }
    }

    /// Returns the blocks that have any.
    template <bool plain>
    MINIRT_INLINE Bits aim_shadow_rays(const Job& job) {
        const auto& [pass, depth, index, light, batch, surfaces, colours] = job;
        const bool soft = !plain && light.soft;
        const Draw draw = soft ? Draw(pass, Draw::Use::light, depth, index) : Draw();
        const float short_by = stop_short(pass.frame);
        Bits blocks = 0;
        shadows_.rays.size = batch.rays.size;
        for (int i = 0, size = batch.rays.size; i < size; i += lanes) {
            const Vec3 point = surfaces.point[i];
            Approach to_light(point, light.place, light.is_sun);
            const Vec3 gift = illumination<plain>(light, to_light, surfaces, batch.rays, i);
            if (soft) to_light = approach_part_of(light, draw, batch.pixel[i], point, to_light.direction);
            const Mask lit = largest(gift) > 0.0F;
            const Float way = batch.rays.travelled[i] + batch.rays.limit[i];

            const Float limit = max(to_light.distance - short_by * (to_light.distance + way), 1e-30F);
            shadows_.rays.set(i, {point, to_light.direction, way, select(lit, limit, spent)});
            shadows_.carried.set(i, gift);
            blocks |= (any(lit) ? 1U : 0U) << (unsigned(i) / block_size);
        }
        return blocks;
    }

    /// From a wall on the horizon, float32 cannot make out what stands near the light. There is nothing to meet before
    /// the tree, so such rays start just outside it, measured back from the light.
    MINIRT_INLINE void start_near_tree(const Frame& frame, const FrameLight& light, const Surfaces& surfaces) {
        const glm::vec3 farthest = glm::max(glm::abs(surfaces.low), glm::abs(surfaces.high));
        const float extent = frame.tree_reach + glm::length(light.place);
        if (light.is_sun || light.soft || farthest.x + farthest.y + farthest.z < 100 * extent) return;
        for (int i = 0; i < shadows_.rays.size; i += lanes) {
            const Ray ray = shadows_.rays[i];
            const Mask far = ray.limit > 2 * extent;
            shadows_.rays.origin.set(i, far, light.place - ray.direction * extent);
            shadows_.rays.travelled.set(i, far, extent);
            shadows_.rays.limit.set(i, far, extent * (1 - 2 * stop_short(frame)));
        }
    }

    /// A shadow ray stops short by this share, so that a surface through the light does not block it.
    static float stop_short(const Frame& frame) { return frame.marches() ? 2e-3F : 2e-5F; }

    /// They head the way that the first ray of one block does.
    MINIRT_INLINE Shafts shafts_towards(const Frame& frame, const FrameLight& light, int block) const {
        if (light.is_sun || light.soft) return shafts_around(frame, shadows_.rays);
        const int first = block * block_size;
        const Bits live = test_sixteen([&](int i) { return shadows_.rays.limit[first + i] > 0.0F; });
        const Heading heading = Heading::of(shadows_.rays.direction.one(first + *EachBit{live}));
        return {outline_towards(shadows_.rays, heading, light.place), frame.eye_in_tree};
    }

    MINIRT_INLINE static Bits scattered_blocks(const Frame& frame, const Shafts& shafts) {
        const Bvh& tree = frame.world.solids.tree;
        return tree.node_count() == 1 ? 0 : shafts.wider_than(5 * tree.grain());
    }

    MINIRT_INLINE Bits postpone(const Job& job, Bits blocks) {
        RayQueue& queue = queues_[job.index];
        const int before = queue.size();
        Selection{blocks}.for_each_vector([&](int i, Mask) {
            const Ray ray = shadows_.rays[i];
            queue.push(ray.limit > 0.0F, ray, shadows_.carried[i] * job.batch.carried[i], job.batch.pixel[i]);
        });
        waiting_ += queue.size() - before;
        return blocks;
    }

    MINIRT_STAGE void trace_queue(const Frame& frame, const FrameLight& light, const RayQueue& queue, Canvas& canvas) {
        const Ray first = queue[0];
        const glm::vec3 towards(first_lane(first.direction.x), first_lane(first.direction.y),
                                first_lane(first.direction.z));
        const Vec3 side = sideways(towards, 1, 0);
        const Vec3 up = sideways(towards, 0, 1);
        std::span<const std::uint32_t> order = regrouper_.order(queue, [&](const Ray& ray) {
            const Vec3& key = light.is_sun ? ray.origin : ray.direction;
            return Vec3(dot(key, side), dot(key, up), 0);
        });
        while (!order.empty()) {
            queue.copy(order, shadows_);
            order = order.subspan(std::min<std::size_t>(order.size(), bundle_size));
            Shafts shafts = shafts_towards(frame, light, 0);
            Search(frame, AnyHit{shadows_.rays, shadows_.carried, frame.world, light.object})
                .meet_tree(shafts, shadows_.rays.blocks());
            canvas.add(shadows_, shadows_.carried);
        }
    }

    Batch shadows_{};
    std::vector<RayQueue> queues_;  ///< One for each light.
    int waiting_ = 0;
    Regrouper regrouper_;
};

MINIRT_KERNEL_END
