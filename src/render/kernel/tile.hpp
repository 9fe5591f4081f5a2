#pragma once

#include <deque>

#include "render/kernel/film.hpp"
#include "render/kernel/shade/bare.hpp"
#include "render/kernel/shade/bounce.hpp"
#include "render/kernel/shade/describe.hpp"
#include "render/kernel/shade/heat.hpp"
#include "render/kernel/shade/lighting.hpp"
#include "render/kernel/trace/camera_rays.hpp"
#include "render/kernel/trace/frontier.hpp"
#include "render/kernels.hpp"

MINIRT_KERNEL_BEGIN

/// Draws tiles, one stage at a time over each bundle: rays, hits, surfaces, lights, bounces. Each thread has one.
class TileRenderer {
  public:
    TileRenderer() {
        for (Floats& share : camera_.carried.axis) share.values.fill(1);
    }

    void draw(const Frame& frame, glm::ivec2 corner, Framebuffer& target, const std::stop_token& stop) {
        const auto number = static_cast<std::uint32_t>(corner.y * frame.width + corner.x * tile_size);
        const glm::vec2 middle = glm::vec2(frame.width - 1, frame.height - 1) / 2.0F;
        if (frame.view.marked) film_.clear_marks();
        for (int sample = 0; sample < frame.view.samples && !stop.stop_requested(); ++sample) {
            draw_pass({frame, sample, number, frame.sampler.pixel_offset(sample) - middle}, corner, target);
        }
    }

  private:
    static_assert(tile_size * tile_size == bundles_in_tile * bundle_size);

    void draw_pass(const Pass& pass, glm::ivec2 tile_corner, Framebuffer& target) {
        const Frame& frame = pass.frame;
        const auto corner_of = [&](int bundle) {
            return tile_corner + glm::ivec2(bundle % 4, bundle / 4) * bundle_side;
        };
        const PixelGrid tile(pass, tile_corner, tile_size);
        if (frame.lens_radius == 0) frontier_.find(frame, tile);
        const Bits busy = frame.lens_radius == 0 && !frame.marches() ? frontier_.busy() : all_sixteen;
        const Bare bare_tile = busy == all_sixteen ? Bare() : Bare(frame, tile);
        canvas_.clear();
        for (int bundle = 0; bundle < bundles_in_tile; ++bundle) {
            const glm::ivec2 corner = corner_of(bundle);
            if (corner.x >= frame.width || corner.y >= frame.height) continue;
            const PixelGrid grid(pass, corner, bundle_side);
            const auto expose = [&](const auto& colours) { film_.expose(pass, bundle, colours, corner, target); };
            const bool sees_tree = (busy >> bundle & 1) != 0;
            Vectors& colours = canvas_.begin(bundle);
            if (!sees_tree && bare_tile) {
                bare_tile.colour(frame, grid, colours, expose);
            } else if (const Bare bare = sees_tree ? Bare() : Bare(frame, grid)) {
                bare.colour(frame, grid, colours, expose);
            } else if (draw_bundle(pass, bundle, corner, sees_tree, colours)) {
                canvas_.keep();
            } else {
                expose(colours);
            }
            if (lighting_.is_full()) lighting_.trace_waiting(frame, canvas_);
        }
        trace_bounces(pass, 0);
        lighting_.trace_waiting(frame, canvas_);
        canvas_.for_each_kept([&](int bundle, const Vectors& colours) {
            film_.expose(pass, bundle, colours, corner_of(bundle), target);
        });
    }

    /// Returns whether queued rays have more to add.
    bool draw_bundle(const Pass& pass, int bundle, glm::ivec2 corner, bool sees_tree, Vectors& colours) {
        const Frame& frame = pass.frame;
        for (int i = 0; i < bundle_size; i += lanes)
            camera_.pixel.set(i, lane_numbers() + static_cast<std::uint32_t>(bundle * bundle_size + i));
        if (frame.lens_radius > 0) {
            trace_from_lens(pass, corner, camera_.pixel, camera_.rays, hits_);
        } else {
            const HeadStart start{&frontier_.children(), 1U << bundle};
            trace_from_eye(pass, corner, sees_tree ? &start : nullptr, camera_.rays, hits_);
        }
        if (frame.view.marked && pass.sample == 0) film_.mark(bundle, hits_, *frame.view.marked);
        return shade(pass, 0, camera_, colours);
    }

    /// Colours a batch whose hits have been found. Returns whether queued rays have more to add.
    bool shade(const Pass& pass, int depth, const Batch& batch, Vectors& colours) {
        if (pass.frame.view.mode == DisplayMode::steps) return paint_heat_map(hits_, colours), false;
        Describer(pass.frame, batch.rays, hits_, surfaces_, colours).describe_all();
        if (!surfaces_.any_hit) return false;
        const bool shadows_wait = lighting_.add_lights(pass, depth, batch, surfaces_, colours);
        if (!surfaces_.bounces || depth >= pass.frame.view.depth) return shadows_wait;
        if (bounces_.size() <= static_cast<std::size_t>(depth)) bounces_.emplace_back();
        Bouncer(pass, depth, batch, surfaces_, bounces_[depth]).bounce_all();
        return true;
    }

    /// Empties the queue of rays that left surfaces at this depth, and all that follow from them. A deeper queue
    /// waits its turn unless it has grown long, which bounds its memory.
    void trace_bounces(const Pass& pass, std::size_t first_depth) {
        for (std::size_t depth = first_depth; depth < bounces_.size() && bounces_[depth].size() > 0; ++depth) {
            RayQueue& queue = bounces_[depth];
            for (int first = 0; first < queue.size(); first += bundle_size) {
                queue.copy(first, bounce_);
                trace_bounce_batch(pass, static_cast<int>(depth) + 1);
                if (depth + 1 < bounces_.size() && bounces_[depth + 1].size() > 8192) trace_bounces(pass, depth + 1);
            }
            queue.clear();
        }
    }

    void trace_bounce_batch(const Pass& pass, int depth) {
        find_bounce_hits(pass.frame, bounce_.rays, hits_);
        shade(pass, depth, bounce_, bounce_colours_);
        for (int i = 0; i < bounce_.rays.size; i += lanes)
            bounce_colours_.set(i, bounce_colours_[i] * bounce_.carried[i]);
        canvas_.add(bounce_, bounce_colours_);
        if (lighting_.is_full()) lighting_.trace_waiting(pass.frame, canvas_);
    }

    Frontier frontier_;
    Batch camera_{};
    Hits hits_{};
    Surfaces surfaces_{};
    Lighting lighting_;
    Canvas canvas_{};
    Film film_{};
    std::deque<RayQueue> bounces_;  ///< By the depth of the surface that they leave.
    Batch bounce_{};
    Vectors bounce_colours_{};
};

MINIRT_KERNEL_END
