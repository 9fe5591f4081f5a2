#pragma once

#include "render/kernel/shade/illumination.hpp"
#include "render/kernel/shade/shadow_queues.hpp"
#include "render/kernel/trace/in_the_way.hpp"

MINIRT_KERNEL_BEGIN

/// Adds each light to a batch's surfaces. Where nothing lies between a whole bundle and a light, it traces no ray.
class Lighting {
  public:
    /// Returns whether any shadow rays now wait.
    MINIRT_STAGE bool add_lights(const Pass& pass, int depth, const Batch& batch, const Surfaces& surfaces,
                                 Vectors& colours) {
        const int waited = waiting_.size();
        const Extent box = surfaces.on_tree ? Extent() : Extent(surfaces.box(batch.rays.size));
        for (std::size_t index = 0; index < pass.frame.lights.size(); ++index) {
            const FrameLight& light = pass.frame.lights[index];
            const Job job{pass, depth, index, light, batch, surfaces, colours};
            const bool obstructed = surfaces.on_tree || might_be_shaded(pass.frame, light, box);
            if (surfaces.shines || light.is_spot || light.falloff > 0 || light.soft) {
                add_light<false>(job, obstructed);
            } else {
                add_light<true>(job, obstructed);
            }
        }
        return waiting_.size() != waited;
    }

    bool is_full() const { return waiting_.is_full(); }
    void trace_waiting(const Frame& frame, Canvas& canvas) { waiting_.trace(frame, shadows_, canvas); }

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
    MINIRT_STAGE void add_light(const Job& job, bool obstructed) {
        const Frame& frame = job.pass.frame;
        const bool seen_directly = job.depth == 0 && frame.lens_radius == 0;
        const std::span<const Primitive> planes = seen_directly ? job.light.blockers_in_view : job.light.blockers;
        if (!obstructed && planes.empty()) return add_unshadowed<plain>(job);

        Bits blocks = aim_shadow_rays<plain>(job);
        const Search search = search_for_shadows(frame, job.light, shadows_);
        if (blocks != 0 && !planes.empty()) {
            search.meet_planes(planes);
            blocks = shadows_.rays.live_blocks();
        }
        if (blocks == 0) return;
        if (obstructed) {
            start_near_tree(frame, job.light, shadows_.rays);
            Shafts shafts = shafts_towards(frame, job.light, shadows_.rays, *EachBit{blocks});
            const Bits scattered = ShadowQueues::scattered(frame.world.solids.tree, shafts, blocks);
            if (scattered != 0) waiting_.push(job.index, shadows_, scattered, job.batch);
            blocks &= ~scattered;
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
        shadows_.rays.homes = soft ? Homes{} : surfaces.homes;
        for (int i = 0, size = batch.rays.size; i < size; i += lanes) {
            const Vec3 point = surfaces.point[i];
            Approach to_light(point, light.place, light.is_sun);
            const Vec3 gift = illumination<plain>(light, to_light, surfaces, batch.rays, i);
            if (soft) to_light = approach_part_of(light, draw, batch.pixel[i], point, to_light.direction);
            const Mask lit = largest(gift) > 0.0F;
            const Float way = batch.rays.travelled[i] + batch.rays.limit[i];
            const Float limit = max(to_light.distance - short_by * (to_light.distance + 0.25F * way), 1e-30F);
            shadows_.rays.set(i, {point, to_light.direction, way, select(lit, limit, spent)});
            shadows_.carried.set(i, gift);
            blocks |= (any(lit) ? 1U : 0U) << (unsigned(i) / block_size);
        }
        return blocks;
    }

    Batch shadows_{};
    ShadowQueues waiting_;
};

MINIRT_KERNEL_END
