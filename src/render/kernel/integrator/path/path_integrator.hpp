#pragma once

#include <deque>

#include "render/kernel/integrator/path/emission_stage.hpp"
#include "render/kernel/integrator/path/glass_contacts.hpp"
#include "render/kernel/integrator/path/guides.hpp"
#include "render/kernel/integrator/path/path_observer.hpp"
#include "render/kernel/integrator/path/shadow_catcher_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// All the light that reaches the camera, by random walks: Kajiya, "The rendering equation", 1986. Each vertex aims at
/// the sources of light and also bounces, and multiple importance sampling weighs the two.
///
/// It takes each stream through one stage at a time. Rays that bounce wait in a queue for each depth until they fill a
/// stream. Each thread has one.
class PathIntegrator {
  public:
    void add_samples(const PathContext& context, glm::ivec2 tile_corner, SampleRange samples, RenderPasses& passes) {
        const RenderContext& render = context.render;
        begin(render, nullptr);
        for (int done = samples.begin; done < samples.end;) {
            const SampleRange batch = batch_after(done, render.view.samples);
            for (std::uint32_t pixel = 0; pixel < wave_size; pixel += wave_size / (batch.end - batch.begin)) {
                if (render.stop.stop_requested()) return;
                const Wave wave{context, tile_corner, pixel, batch};
                if (wave.is_in_picture(wave.place_of(0))) trace_wave(wave, passes);
            }
            done = batch.end;
        }
    }

    /// The rays of one batch of a pixel's paths.
    std::vector<PathSegment> probe(const PathContext& context, glm::ivec2 pixel) {
        PathObserver observer(context, pixel);
        RenderPasses unused;
        begin(context.render, &observer);
        trace_wave(observer.wave, unused);
        return std::move(observer.segments);
    }

  private:
    void begin(const RenderContext& render, PathObserver* observer) {
        observer_ = observer;
        traversal_.begin(render);
        if (render.world.has_glass()) camera_.medium.values.fill(camera_medium(traversal_));
    }

    void trace_wave(const Wave& wave, RenderPasses& passes) {
        film_.begin(wave, passes);
        for (int stream = 0; stream < streams_per_tile; ++stream) {
            if (!wave.is_in_picture(wave.place_of(stream * stream_size >> wave.batch_bits()))) continue;
            start_paths(wave, stream);
            trace({wave, 0, camera_, traversal_, film_});
        }
        for (int depth = 0; depth < std::ssize(queues_); ++depth) {
            if (queues_[depth].size() > 0) trace_queue(wave, depth);
        }
        direct_.lights.finish({wave, 0, camera_, traversal_, film_});
        if (!wave.context.render.stop.stop_requested()) film_.finish(wave);
    }

    KERNEL_NOINLINE void start_paths(const Wave& wave, int stream) {
        for (int i = 0; i < stream_size; i += lanes) {
            camera_.pixel.set(i, lane_numbers() + static_cast<std::uint32_t>(stream * stream_size + i));
            camera_.throughput.set(i, Vec3(1.0F));
            camera_.flags.set(i, wants_guides);
        }
        generate_wave_rays(wave, camera_.pixel, camera_.rays);
        film_.begin_stream(stream);
    }

    /// Takes a stream one bounce on, and then any stream that this fills.
    void trace(const PathStep& step) {
        const int last_depth = step.render().view.depth + (step.world().has_overlapping_glass ? max_false_hits : 0);
        if (step.render().stop.stop_requested()) return;
        closest_hit(traversal_, step.paths.rays, hits_, {step.world().root.planes});
        if (step.depth > 0 && step.world().has_glass()) contacts_.run(step, hits_);
        if (observer_ != nullptr) observer_->see_hits(step, hits_);
        SurfaceGatherer(traversal_, step.paths.rays, hits_, step.depth == 0, surfaces_).gather_all();
        EmissionStage(step, hits_, surfaces_).run();
        if (step.depth > last_depth) return;
        if (std::ssize(queues_) <= step.depth) queues_.emplace_back();
        scatter(step);
        if (queues_[step.depth].size() >= stream_size) trace_queue(step.wave, step.depth);
    }

    void scatter(const PathStep& step) {
        const RayMask wanting_guides = rays_wanting_guides(step.paths);
        if (!surfaces_.any_hit && (step.depth == 0 || wanting_guides.occupied_packets() == 0)) return;
        VertexStage(step, hits_, surfaces_).run(vertices_);
        if (step.depth == 0) {
            const RayMask on_catcher = catcher_hits(step.world(), surfaces_, stream_size);
            add_depth_and_alpha(step, hits_, on_catcher);
            if (on_catcher.occupied_packets() != 0) catcher_.run(step, on_catcher, vertices_, direct_);
        }
        if (!step.render().lights.empty()) direct_.lights.run(step, vertices_);
        if (step.context().emitters != nullptr) direct_.emitters.run(step, vertices_);
        if (step.context().panorama != nullptr) direct_.sky.run(step, vertices_);
        const RayMask still_wanting = BounceStage(step, queues_[step.depth]).run(vertices_);
        add_guides(step, hits_, vertices_, wanting_guides, still_wanting);
    }

    /// Traces the first stream of the rays that left surfaces at this depth.
    void trace_queue(const Wave& wave, int depth) {
        BounceStream& paths = queues_[depth].stream(0);
        paths.rays.has_t_min = wave.context.render.world.has_glass();
        trace({wave, depth + 1, paths, traversal_, film_});
        queues_[depth].drop_first_stream();
    }

    PathObserver* observer_ = nullptr;
    TraversalContext traversal_;
    BounceStream camera_{};
    std::deque<BounceQueue> queues_;  ///< By the depth of the surface that their rays leave.
    Hits hits_{};
    HitSurfaces surfaces_{};
    GlassContacts contacts_;
    Vertices vertices_{};
    DirectLightStages direct_;
    ShadowCatcherStage catcher_;
    WaveFilm film_;
};

KERNEL_NAMESPACE_END
