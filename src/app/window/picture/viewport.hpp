#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "app/window/picture/accumulation.hpp"
#include "app/window/picture/frame_stats.hpp"
#include "app/window/picture/pacing.hpp"
#include "app/window/picture/path_frames.hpp"
#include "app/window/platform/blit.hpp"
#include "app/window/platform/worker.hpp"

namespace minirt {

/// Keeps a picture up to date from another thread: quick frames while the shot changes, and better ones at rest.
class Viewport {
  public:
    /// Takes in what has been drawn. Afterwards `is_drawing` says whether the renderer is in use.
    void collect();
    bool is_drawing() const { return painter_.busy() || accumulation_.is_using_renderer(); }

    /// Puts the picture out of date, for a change that the shot does not show.
    void invalidate();

    /// Notes how long the renderer took to follow the scene, which the next frame has to make up for.
    void note_update(Seconds taken) { update_time_ += taken; }

    /// Notes a key or mouse event, to measure how long its picture takes.
    void note_input(Time time);

    /// Starts whatever should be drawn next, and returns when to call again if nothing else happens. With `yields`,
    /// path tracing at rest stops early, to leave the processor to a photo.
    Time aim(const Shot& shot, bool yields);

    const Framebuffer& picture() const { return shown_; }
    const Camera& shown_camera() const { return shown_camera_; }

    /// How to enlarge the picture. A denoised one has no detail as fine as its pixels.
    Filter filter() const { return filter_; }

    /// How far path tracing at rest has got, until it is done.
    std::optional<Accumulation::Progress> progress() const { return accumulation_.progress(); }

    /// The size that the picture has once it is refined.
    glm::ivec2 full_size() const { return full_size_; }

    /// Whether there is a change that no frame has been started for.
    bool is_stale() const { return stale_since_.has_value(); }

    /// Whether a frame of motion is on its way.
    bool is_moving() const { return stale_since_ || (painter_.busy() && !refining_); }

    /// Whether the picture has changed since `presented`.
    bool has_news() const { return has_news_; }
    void presented();

    const FrameStats& stats() const { return stats_; }
    std::vector<Worker*> workers();

  private:
    void follow(const Shot& shot);
    void put_out_of_date();
    Time refine(bool yields);
    void abandon_slow_frame();
    AdaptiveScale& scale_for(const Shot& shot) { return shot.is_path_traced() ? path_scale_ : scale_; }
    void start_frame();
    void start_piece(const Refinement::Piece& piece);
    void paint(const Shot& shot, Band band, std::function<void(Seconds)> then);
    Preview preview() const;
    void show_canvas();
    void show_band(Band band);

    Shot shot_;
    std::optional<Time> stale_since_;
    std::optional<Time> input_;
    Time next_frame_;
    Time frame_deadline_ = never;  ///< When the frame of motion that is being drawn gives way to a smaller one.
    Seconds update_time_{};
    bool refining_ = false;
    AdaptiveScale scale_;
    AdaptiveScale path_scale_{path_frame_period, 1.0 / 3};
    int path_frame_count_ = 0;  ///< Since anything but the camera changed.
    Refinement refinement_;
    Accumulation accumulation_;

    // The painter's, while it is busy.
    Framebuffer canvas_;
    PathFrames path_frames_;

    Framebuffer shown_;
    Filter filter_ = Filter::nearest;
    Camera shown_camera_;
    glm::ivec2 full_size_{};
    bool has_news_ = false;
    std::optional<Motion> motion_;  ///< Of the frame that waits to be presented.
    FrameStats stats_;

    Worker painter_;
};

}  // namespace minirt
