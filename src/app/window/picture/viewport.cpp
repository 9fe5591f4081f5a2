#include "app/window/picture/viewport.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "app/window/picture/outline.hpp"

namespace minirt {
namespace {

/// Longer than the gaps between the events of a moving mouse.
constexpr Seconds rest_delay{0.07};

/// A frame of motion that takes longer is started again at the lowest resolution.
constexpr Seconds slow_frame{0.1};

int outline_thickness(const Framebuffer& picture) {
    return std::clamp(picture.width / 640, 1, 2 + picture.width / 2560);
}

void enlarge(Framebuffer& picture, int width, int height) {
    Framebuffer large(width, height);
    for (int y = 0; y < height; ++y) {
        const std::span<const Pixel> from = picture.row(y * picture.height / height);
        for (int x = 0; Pixel & pixel : large.row(y))
            pixel = from[static_cast<std::size_t>(x++ * picture.width / width)];
    }
    picture = std::move(large);
}

}  // namespace

void Viewport::invalidate() {
    if (!stale_since_) stale_since_ = now();
    // A frame of motion is left to finish: under steady input, none would otherwise be seen.
    if (refining_) painter_.cancel();
}

void Viewport::note_input(Time time) {
    if (!input_) input_ = time;
}

Time Viewport::aim(const Shot& shot) {
    if (shot != shot_) invalidate();
    if (shot.renderer != shot_.renderer) painter_.cancel();
    if (is_drawing() && now() > frame_deadline_) abandon_slow_frame();
    shot_ = shot;
    if (!stale_since_) input_.reset();
    if (is_drawing()) return frame_deadline_;
    if (stale_since_) {
        if (now() < next_frame_) return next_frame_;
        start_frame();
        return frame_deadline_;
    }
    if (const std::optional<Refinement::Piece> piece = refinement_.next()) {
        if (now() < next_frame_ + rest_delay) return next_frame_ + rest_delay;
        start_piece(*piece);
    }
    return never;
}

void Viewport::presented() {
    if (motion_) stats_.record(*motion_, now());
    motion_.reset();
    has_news_ = false;
}

void Viewport::abandon_slow_frame() {
    painter_.cancel();
    invalidate();
    scale_.drop_to_lowest();
    frame_deadline_ = never;
}

void Viewport::start_frame() {
    // Counting from the last frame's due time, not from now, keeps late wake-ups from adding up.
    next_frame_ = std::max(next_frame_, now() - frame_period / 2) + frame_period;
    const double share = scale_.share();
    const glm::ivec2 size = max(glm::ivec2(ceil(glm::dvec2(shot_.size) * share)), 1);
    const Motion motion{stale_since_.value_or(now()), std::exchange(input_, {}), share};
    stale_since_.reset();
    refining_ = false;
    frame_deadline_ = share > AdaptiveScale::lowest ? now() + slow_frame : never;
    paint(1, size, {}, [this, motion, view = shot_.view, full_size = shot_.size](Seconds taken) {
        if (!shown_.pixels.empty()) motion_ = motion;  // The opening frame is no motion.
        show_canvas();
        shown_camera_ = view.camera;
        full_size_ = full_size;
        scale_.record(motion.scale, taken);
        refinement_ = Refinement(view.samples, full_size.y, taken / (motion.scale * motion.scale), motion.scale == 1);
    });
}

void Viewport::start_piece(const Refinement::Piece& piece) {
    refining_ = true;
    frame_deadline_ = never;
    paint(piece.samples, shot_.size, piece.band, [this, piece](Seconds taken) {
        const bool is_whole = piece.band.begin == 0 && piece.band.end >= canvas_.height;
        if (is_whole && piece.samples == 1) scale_.record(1, taken);
        is_whole ? show_canvas() : show_band(piece.band);
        refinement_.record(taken);
    });
}

void Viewport::paint(int samples, glm::ivec2 size, Band band, std::function<void(Seconds)> then) {
    Shot shot{shot_.renderer, shot_.view, size};
    shot.view.samples = samples;
    painter_.post([this, shot, band, then = std::move(then)](const std::stop_token& stop) -> Worker::Sequel {
        canvas_.resize(shot.size.x, shot.size.y);
        const Time start = now();
        shot.renderer->render(shot.view, canvas_, band, stop);
        return [this, then, band, marked = shot.view.marked, taken = now() - start] {
            then(taken);
            const int thickness = outline_thickness(shown_);
            if (marked) draw_outline(shown_, band.begin, band.end, thickness);
            has_news_ = true;
        };
    });
}

void Viewport::show_canvas() { std::swap(canvas_, shown_); }

void Viewport::show_band(Band band) {
    if (shown_.width != canvas_.width || shown_.height != canvas_.height)
        enlarge(shown_, canvas_.width, canvas_.height);
    for (int y = band.begin; y < std::min(band.end, canvas_.height); ++y) {
        std::ranges::copy(canvas_.row(y), shown_.row(y).begin());
    }
}

}  // namespace minirt
