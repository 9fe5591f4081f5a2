#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <utility>

#include "app/window/picture/frame_stats.hpp"
#include "app/window/picture/pacing.hpp"
#include "app/window/platform/worker.hpp"

namespace minirt {

/// All that decides a picture, but for edits to the renderer's scene.
struct Shot {
    std::shared_ptr<const Renderer> renderer;
    View view;
    glm::ivec2 size{};
    bool operator==(const Shot&) const = default;
};

/// Keeps a picture up to date from another thread: quick frames while the shot changes, and better ones at rest.
class Viewport {
  public:
    /// Takes in what has been drawn. Afterwards `is_drawing` says whether the renderer is in use.
    void collect() { painter_.deliver(); }
    bool is_drawing() const { return painter_.busy(); }

    /// Puts the picture out of date, for a change that the shot does not show.
    void invalidate();

    /// Notes a key or mouse event, to measure how long its picture takes.
    void note_input(Time time);

    /// Starts whatever should be drawn next, and returns when to call again if nothing else happens.
    Time aim(const Shot& shot);

    const Framebuffer& picture() const { return shown_; }
    const Camera& shown_camera() const { return shown_camera_; }

    /// The size that the picture has once it is refined.
    glm::ivec2 full_size() const { return full_size_; }

    /// Whether a frame of motion is on its way.
    bool is_moving() const { return stale_since_ || (is_drawing() && !refining_); }

    /// Whether the picture has changed since `presented`.
    bool has_news() const { return has_news_; }
    void presented();

    const FrameStats& stats() const { return stats_; }
    Worker& worker() { return painter_; }

  private:
    void abandon_slow_frame();
    void start_frame();
    void start_piece(const Refinement::Piece& piece);
    void paint(int samples, glm::ivec2 size, Band band, std::function<void(Seconds)> then);
    void show_canvas();
    void show_band(Band band);

    Shot shot_;
    std::optional<Time> stale_since_;
    std::optional<Time> input_;
    Time next_frame_;
    Time frame_deadline_ = never;  ///< When the frame of motion that is being drawn gives way to a smaller one.
    bool refining_ = false;
    AdaptiveScale scale_;
    Refinement refinement_;

    Framebuffer canvas_;  ///< The painter's, while it is busy.
    Framebuffer shown_;
    Camera shown_camera_;
    glm::ivec2 full_size_{};
    bool has_news_ = false;
    std::optional<Motion> motion_;  ///< Of the frame that waits to be presented.
    FrameStats stats_;

    Worker painter_;
};

}  // namespace minirt
