#pragma once

#include <array>
#include <optional>

#include "app/window/picture/shot.hpp"
#include "app/window/platform/worker.hpp"

namespace minirt {

/// The last frame of motion, which the picture at rest fades in over so that it is never the noisier of the two.
struct Preview {
    Framebuffer picture;
    int fade_samples = 1;  ///< With this many, the picture at rest has taken over.
};

/// The path-traced picture at rest. One thread adds samples and denoises them, up to the final picture. Another tone
/// maps the latest result, so that a change of exposure or selection shows at once.
///
/// The exposure also decides which samples count as fireflies, and as over white. So once a new one has settled the
/// samples are traced again, and the old ones stay on show until those have caught up.
class Accumulation {
  public:
    struct Progress {
        int samples = 0;
        int total = 0;
        bool operator==(const Progress&) const = default;
    };

    void start(const Shot& shot, Preview preview);
    void stop();
    bool is_started() const { return traced_.renderer != nullptr; }
    bool has_picture() const { return result_ != nullptr; }

    /// Starts whatever is next. `shot` has the same samples as the one it started with. With `yields` it adds no more
    /// once the picture is fit to look at, which leaves the processor to other work. Returns when to call again.
    Time advance(const Shot& shot, bool yields);

    /// Takes in what has been done, and returns the new picture if there is one.
    std::optional<Framebuffer> collect();

    bool is_using_renderer() const { return tone_mapper_.busy() || (tracer_.busy() && !is_finishing_); }

    /// Nothing before the start, and once the final picture has been collected.
    std::optional<Progress> progress() const;

    std::array<Worker*, 2> workers() { return {&tracer_, &tone_mapper_}; }

  private:
    struct Result;

    void begin_tracing(const Shot& shot);
    void add_batch();
    void finish();
    void show(const Shot& shot);

    Shot traced_;
    std::shared_ptr<RenderPasses> passes_;  ///< The tracer's while it is busy. Null once all the samples are in.
    int samples_ = 0;                       ///< In `passes_`.
    bool is_finishing_ = false;             ///< Whether the last job given to the tracer was the final denoiser.
    Time paused_until_;
    std::shared_ptr<const Result> result_;

    // What the tone mapper was last given.
    std::shared_ptr<const Preview> preview_;
    Shot shown_shot_;
    std::shared_ptr<const Result> shown_result_;

    // What it last delivered.
    std::optional<Framebuffer> picture_;
    bool shows_final_ = false;

    Worker tracer_;
    Worker tone_mapper_;
};

}  // namespace minirt
