#include "app/window/picture/accumulation.hpp"

#include <utility>

#include "app/window/picture/outline.hpp"
#include "app/window/picture/path_frames.hpp"
#include "app/window/picture/scaling.hpp"

namespace minirt {

/// A denoised picture in linear light, which stays as it is while more samples are traced.
struct Accumulation::Result {
    FloatImage picture;
    RenderPasses passes;  ///< Only what `tone_map` reads.
    int samples = 0;
    bool is_final = false;

    /// Null when `stop` cut it short.
    static std::shared_ptr<const Result> of(const RenderPasses& passes, int samples, Denoiser denoiser, bool is_final,
                                            const std::stop_token& stop) {
        auto result = std::make_shared<Result>(Result{.samples = samples, .is_final = is_final});
        if (stop.stop_requested() || !finish_passes(passes, samples, denoiser, result->picture, stop)) return nullptr;
        result->passes.width = passes.width;
        result->passes.height = passes.height;
        result->passes.bright_emission = passes.bright_emission;
        result->passes.bright_coverage = passes.bright_coverage;
        return result;
    }
};

void Accumulation::start(const Shot& shot, Preview preview) {
    begin_tracing(shot);
    shown_shot_ = shot;
    preview_ = std::make_shared<const Preview>(std::move(preview));
}

void Accumulation::stop() {
    for (Worker* worker : workers()) worker->cancel();
    traced_ = shown_shot_ = {};
    passes_ = nullptr;
    paused_until_ = {};
    result_ = shown_result_ = nullptr;
    preview_ = nullptr;
    shows_final_ = false;
}

Time Accumulation::advance(const Shot& shot, bool yields) {
    constexpr int fit_to_look_at = 8;
    constexpr Seconds settling_time{0.3};
    if (shot.view.exposure != traced_.view.exposure) {
        begin_tracing(shot);
        paused_until_ = now() + settling_time;
    }
    if (!tone_mapper_.busy() && result_ && (result_ != shown_result_ || shot != shown_shot_)) show(shot);
    if (now() < paused_until_) return paused_until_;
    if (tracer_.busy() || !passes_ || (yields && samples_ >= fit_to_look_at)) return never;
    samples_ < traced_.view.samples ? add_batch() : finish();
    return never;
}

std::optional<Framebuffer> Accumulation::collect() {
    for (Worker* worker : workers()) worker->deliver();
    return std::exchange(picture_, std::nullopt);
}

std::optional<Accumulation::Progress> Accumulation::progress() const {
    const bool is_done = shows_final_ && !passes_ && !tracer_.busy();
    return is_started() && !is_done ? std::optional(Progress{samples_, traced_.view.samples}) : std::nullopt;
}

void Accumulation::begin_tracing(const Shot& shot) {
    tracer_.cancel();
    traced_ = shot;
    passes_ = std::make_shared<RenderPasses>();
    samples_ = 0;
}

void Accumulation::add_batch() {
    is_finishing_ = false;
    const SampleRange batch = batch_after(samples_, traced_.view.samples);
    const bool is_better = !result_ || batch.end > result_->samples;
    tracer_.post([this, shot = traced_, passes = passes_, batch, is_better](const std::stop_token& stop) {
        if (batch.begin == 0) *passes = shot.renderer->make_passes(shot.view, shot.size.x, shot.size.y);
        shot.renderer->add_samples(shot.view, *passes, batch, {}, stop);
        const Denoiser denoiser = shot.view.denoises ? Denoiser::fast : Denoiser::none;
        const auto result = is_better ? Result::of(*passes, batch.end, denoiser, false, stop) : nullptr;
        return Worker::Sequel([this, result, batch] {
            samples_ = batch.end;
            if (result) result_ = result;
        });
    });
}

void Accumulation::finish() {
    is_finishing_ = true;
    tracer_.post([this, view = traced_.view, passes = std::exchange(passes_, nullptr)](const std::stop_token& stop) {
        const auto result = Result::of(*passes, view.samples, final_denoiser(view), true, stop);
        *passes = {};
        return Worker::Sequel([this, result] { result_ = result; });
    });
}

void Accumulation::show(const Shot& shot) {
    // The preview has the exposure and the outline of the start.
    if (preview_ && (shot != shown_shot_ || result_->is_final || result_->samples >= preview_->fade_samples))
        preview_ = nullptr;
    shown_shot_ = shot;
    shown_result_ = result_;
    tone_mapper_.post(
        [this, shot, result = result_, preview = preview_](const std::stop_token& stop) -> Worker::Sequel {
            const auto picture = std::make_shared<Framebuffer>();
            tone_map_and_mark(shot, result->picture, result->passes, *picture, stop);
            if (preview) {
                const double weight = 1 - static_cast<double>(result->samples) / preview->fade_samples;
                blend_in(*picture, enlarged(preview->picture, shot.size, Filter::bilinear), weight);
            }
            if (shot.view.marked) draw_outline(*picture, 0, picture->height, outline_thickness(*picture));
            return [this, picture, is_final = result->is_final] {
                picture_ = std::move(*picture);
                shows_final_ = is_final;
            };
        });
}

}  // namespace minirt
