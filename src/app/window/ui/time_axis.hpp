#pragma once

namespace minirt {

/// Which stretch of time the timeline shows, and where. Times are in seconds, and places in pixels.
class TimeAxis {
  public:
    void place(float left, float width);

    float x_of(double time) const;
    double time_at(float x) const;
    double start() const { return start_; }
    double end() const { return start_ + span_; }

    /// Shows the whole film with room for later keys, or, if the user has zoomed, pans to a playhead that has moved.
    void fit(double duration, bool has_moved, double time);

    /// Keeps the time at `x` where it is. `steps` are the wheel's, and positive to zoom in.
    void zoom(float x, float steps);
    void forget_zoom() { is_zoomed_ = false; }

    /// The least of 1, 2 or 5 times a power of ten that takes at least this many pixels.
    double tick_for(float pixels) const;

  private:
    static constexpr double least_span = 5;

    float left_ = 0;
    float width_ = 1;
    double start_ = 0;
    double span_ = least_span;
    bool is_zoomed_ = false;
};

}  // namespace minirt
