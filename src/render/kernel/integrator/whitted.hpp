#pragma once

#include <deque>

#include "render/kernel/integrator/catcher_stage.hpp"
#include "render/kernel/integrator/debug_view_stage.hpp"
#include "render/kernel/integrator/direct_light_stage.hpp"
#include "render/kernel/integrator/medium_stage.hpp"
#include "render/kernel/integrator/open_view.hpp"
#include "render/kernel/integrator/scatter_stage.hpp"
#include "render/kernels.hpp"

KERNEL_NAMESPACE_BEGIN

/// Direct light, mirrors and glass: Whitted, "An improved illumination model for shaded display", 1980.
///
/// It draws a tile one stage at a time over each stream: camera rays, closest hits, interactions, direct light and
/// scattering. The scattered rays wait in a queue for each depth, and go through the same stages. Each thread has one.
class WhittedIntegrator {
  public:
    WhittedIntegrator() {
        for (FloatColumn& weight : camera_.throughput.axis) weight.values.fill(1);
    }

    /// With an observer, only the stream that it watches is drawn, and the observer takes the place of the film.
    void render_tile(const RenderContext& context, glm::ivec2 corner, Framebuffer& target,
                     ProbeObserver* observer = nullptr) {
        const auto seed = static_cast<std::uint32_t>(corner.y * context.width + corner.x * tile_size);
        const glm::vec2 middle = glm::vec2(context.width - 1, context.height - 1) / 2.0F;
        observer_ = observer;
        traversal_.begin(context);
        traversal_.cost = context.view.mode == DisplayMode::cost ? &debug_view_.cost : nullptr;
        if (context.view.marked) film_.clear_marks();
        if (context.world.has_glass()) camera_.medium.values.fill(camera_medium(traversal_));
        for (int index = 0; index < context.view.samples && !context.stop.stop_requested(); ++index) {
            const TileSample sample{context, index, seed, context.sampler.pixel_offset(index) - middle};
            traversal_.sample_index = index;
            render_sample(sample, corner, target);
        }
    }

  private:
    static_assert(tile_size * tile_size == streams_per_tile * stream_size);

    /// A deeper queue waits its turn unless it has grown longer than this, which bounds its memory.
    static constexpr int longest_waiting_queue = 8192;

    void render_sample(const TileSample& sample, glm::ivec2 tile_corner, Framebuffer& target) {
        const RenderContext& context = sample.context;
        const auto corner_of = [&](int stream) {
            return tile_corner + glm::ivec2(stream % squares_per_side, stream / squares_per_side) * stream_side;
        };
        const auto finish_stream = [&](int stream, const auto& radiance) {
            if (observer_ != nullptr) return observer_->see_colour(radiance);
            film_.add_sample(sample, stream, radiance, corner_of(stream), target);
        };
        const PixelSquare tile(sample, tile_corner, tile_size);
        if (context.is_pinhole()) entry_points_.find(context.world, traversal_.root, tile.grid());
        const Bits occupied = context.is_pinhole() && !context.marches() && !is_debug_view(context.view.mode)
                                  ? entry_points_.occupied()
                                  : all_packets;
        const OpenView open_tile = occupied == all_packets ? OpenView() : OpenView(traversal_, tile, planes_);
        radiance_.clear();
        for (int stream = 0; stream < streams_per_tile && !context.stop.stop_requested(); ++stream) {
            const glm::ivec2 corner = corner_of(stream);
            if (corner.x >= context.width || corner.y >= context.height) continue;
            if (observer_ != nullptr && stream != observer_->stream()) continue;
            const PixelSquare square(sample, corner, stream_side);
            const auto add_to_film = [&](const auto& radiance) { finish_stream(stream, radiance); };
            const bool sees_tree = (occupied >> stream & 1) != 0;
            Vec3Column& radiance = radiance_.begin(stream);
            if (const OpenView open = sees_tree || context.view.is_transparent
                                          ? OpenView()
                                          : (open_tile ? open_tile : OpenView(traversal_, square, planes_))) {
                open.shade(context, square, radiance, add_to_film);
                // The shortcut has no steps to watch.
                if (observer_ != nullptr) trace_camera_rays(sample, stream, square, sees_tree, radiance);
            } else if (trace_camera_rays(sample, stream, square, sees_tree, radiance)) {
                radiance_.keep();
            } else {
                add_to_film(radiance);
            }
            if (direct_light_.is_full()) direct_light_.trace_queued(traversal_, radiance_);
        }
        trace_queues(sample, 0);
        direct_light_.trace_queued(traversal_, radiance_);
        radiance_.for_each_kept(finish_stream);
    }

    /// Returns whether queued rays have more to add.
    bool trace_camera_rays(const TileSample& sample, int stream, const PixelSquare& square, bool sees_tree,
                           Vec3Column& radiance) {
        const RenderContext& context = sample.context;
        for (int i = 0; i < stream_size; i += lanes)
            camera_.pixel.set(i, lane_numbers() + static_cast<std::uint32_t>(stream * stream_size + i));
        const bool counts_cost = traversal_.cost != nullptr;
        if (counts_cost) *traversal_.cost = {};
        if (context.is_pinhole()) {
            generate_pinhole_rays(square, camera_.rays);
            square.list_planes(context, planes_);
            const CameraHint hint{square.grid(), &entry_points_, 1U << stream};
            closest_hit(traversal_, camera_.rays, hits_, {planes_, sees_tree, {!counts_cost, &hint}});
        } else {
            generate_lens_rays(sample, square, camera_.pixel, camera_.rays);
            closest_hit(traversal_, camera_.rays, hits_, {context.world.root.planes, true, {!counts_cost}});
        }
        if (context.view.marked && sample.index == 0) film_.mark(stream, traversal_, hits_);
        const bool is_unshaded = is_debug_view(context.view.mode);
        if (is_unshaded) debug_view_.run(traversal_, camera_, hits_, interactions_, radiance);
        const bool has_queued_rays = !is_unshaded && shade(sample, 0, camera_, radiance);
        if (context.view.is_transparent)
            film_.note_background(
                stream, hits_,
                is_unshaded ? RayMask() : catcher_hits(context.world, interactions_.surfaces, stream_size));
        return has_queued_rays;
    }

    /// For a stream whose hits have been found. Returns whether queued rays have more to add.
    bool shade(const TileSample& sample, int depth, const PathStream& paths, Vec3Column& radiance) {
        const RenderContext& context = sample.context;
        InteractionStage(context, paths, depth == 0, interactions_, radiance).run(traversal_, hits_);
        if ((interactions_.surfaces.features & feature_catcher) != 0)
            CatcherStage(context, paths, depth == 0, interactions_).run(radiance);
        if ((interactions_.lobe_features & feature_transmission) != 0) {
            const MediumStage stage(paths, hits_, interactions_);
            context.world.has_overlapping_glass ? stage.run(traversal_, depth == 0, radiance) : stage.run();
        }
        if (observer_ != nullptr) observer_->see_hits(depth, paths, hits_, interactions_, radiance);
        if (!interactions_.surfaces.any_hit) return false;
        const bool has_queued_shadows =
            interactions_.responds_to_light &&
            direct_light_.run(traversal_, {sample, depth, paths, interactions_, radiance}, observer_);
        if ((interactions_.lobe_features & scattering_features) == 0) return has_queued_shadows;
        if (depth >= context.view.depth) end_long_paths(context, depth, paths, interactions_, radiance);
        if (queues_.size() <= static_cast<std::size_t>(depth)) queues_.emplace_back();
        ScatterStage(sample, depth, paths, interactions_, queues_[depth], observer_).run();
        return true;
    }

    /// Empties the queue of the rays that left surfaces at this depth, and of all that follow from them.
    void trace_queues(const TileSample& sample, std::size_t first_depth) {
        for (std::size_t depth = first_depth; depth < queues_.size() && queues_[depth].size() > 0; ++depth) {
            PathQueue& queue = queues_[depth];
            for (int n = 0; n < queue.stream_count() && !sample.context.stop.stop_requested(); ++n) {
                trace_scattered_rays(sample, static_cast<int>(depth) + 1, queue.stream(n));
                if (depth + 1 < queues_.size() && queues_[depth + 1].size() > longest_waiting_queue)
                    trace_queues(sample, depth + 1);
            }
            queue.clear();
        }
    }

    void trace_scattered_rays(const TileSample& sample, int depth, PathStream& paths) {
        paths.rays.has_t_min = sample.context.world.has_glass();
        closest_hit(traversal_, paths.rays, hits_, {sample.context.world.root.planes});
        shade(sample, depth, paths, scattered_radiance_);
        radiance_.add(paths, [&](int i) KERNEL_LAMBDA { return scattered_radiance_[i] * paths.throughput[i]; });
        if (direct_light_.is_full()) direct_light_.trace_queued(traversal_, radiance_);
    }

    ProbeObserver* observer_ = nullptr;
    TraversalContext traversal_;
    EntryPoints entry_points_;
    std::vector<Primitive> planes_;  ///< Those that one square of pixels might see.
    PathStream camera_{};
    Hits hits_{};
    Interactions interactions_{};
    DirectLightStage direct_light_;
    DebugViewStage debug_view_;
    std::deque<PathQueue> queues_;  ///< By the depth of the surface that their rays leave.
    Vec3Column scattered_radiance_{};
    TileRadiance radiance_{};
    Film film_{};
};

KERNEL_NAMESPACE_END
