#pragma once

#include <optional>

#include "app/window/platform/clock.hpp"
#include "minirt/render/renderer.hpp"

// How much to draw at a time: while things move, and at rest.

namespace minirt {

/// 30 frames a second, less the time that it takes to present each.
inline constexpr Seconds path_frame_period{0.029};

/// The share of the window's width at which frames still come in time.
class AdaptiveScale {
  public:
    static constexpr double lowest = 1.0 / 8;

    /// Frames are to take up to `period` each.
    explicit AdaptiveScale(Seconds period = frame_period, double share = 0.5) : period_(period), share_(share) {}

    double share() const { return share_; }

    /// Learns from a frame of one sample that was drawn at `share`, after the renderer had been updated for `update`.
    void record(double share, Seconds taken, Seconds update = {});

    void drop_to_lowest() { share_ = lowest; }

  private:
    Seconds period_;
    double share_;
    int late_frames_ = 0;
};

/// The passes that turn a picture at rest into the final one, in every mode but `path`: more samples each time, in
/// bands when that is slow.
class Refinement {
  public:
    struct Piece {
        int samples;
        Band band;
    };

    Refinement() = default;

    /// `cost` is a guess at a whole picture of one sample, and `has_first_pass` says that there is one already.
    Refinement(int samples, int height, Seconds cost, bool has_first_pass);

    /// Nothing once the picture is final.
    std::optional<Piece> next() const;

    /// Moves on from the piece that `next` gave.
    void record(Seconds taken);

  private:
    void begin_pass_after(int samples);

    int final_samples_ = 0;
    int height_ = 0;
    Seconds cost_{};
    int samples_ = 0;  ///< Of the pass in hand. Zero at the end.
    int row_ = 0;
    Seconds spent_{};  ///< On the pass in hand.
};

}  // namespace minirt
