#include "app/window/picture/viewport.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "app/window/picture/outline.hpp"
#include "app/window/picture/scaling.hpp"

namespace minirt {
namespace {

/// Longer than the gaps between the events of a moving mouse.
constexpr Seconds rest_delay{0.07};

/// A frame of motion that takes longer is started again at the lowest resolution.
constexpr Seconds slow_frame{0.1};

}  // namespace

void Viewport::collect() {
    painter_.deliver();
    const std::optional<Accumulation::Progress> before = progress();
    std::optional<Framebuffer> picture = accumulation_.collect();
    has_news_ = has_news_ || picture || progress() != before;
    if (picture) shown_ = std::move(*picture);
}

void Viewport::invalidate() {
    path_frame_count_ = 0;
    put_out_of_date();
}

void Viewport::note_input(Time time) {
    if (!input_) input_ = time;
}

Time Viewport::aim(const Shot& shot, bool yields) {
    follow(shot);
    if (!stale_since_) input_.reset();
    if (painter_.busy() && now() > frame_deadline_) abandon_slow_frame();
    if (painter_.busy()) return frame_deadline_;
    if (!stale_since_) return refine(yields);
    if (is_drawing()) return never;
    if (now() < next_frame_) return next_frame_;
    start_frame();
    return frame_deadline_;
}

std::vector<Worker*> Viewport::workers() {
    const auto [tracer, tone_mapper] = accumulation_.workers();
    return {&painter_, tracer, tone_mapper};
}

void Viewport::follow(const Shot& shot) {
    if (shot == shot_) return;
    if (!has_same_lighting(shot, shot_)) path_frame_count_ = 0;
    if (!accumulation_.has_picture() || !has_same_samples(shot, shot_)) put_out_of_date();
    if (shot.renderer != shot_.renderer) painter_.cancel();
    shot_ = shot;
}

void Viewport::put_out_of_date() {
    if (!stale_since_) stale_since_ = now();
    // A frame of motion is left to finish: under steady input, none would otherwise be seen.
    if (refining_) painter_.cancel();
    accumulation_.stop();
}

Time Viewport::refine(bool yields) {
    const std::optional<Refinement::Piece> piece = refinement_.next();
    if (!piece && !shot_.is_path_traced()) return never;
    if (now() < next_frame_ + rest_delay) return next_frame_ + rest_delay;
    if (shot_.is_path_traced()) {
        if (!accumulation_.is_started()) accumulation_.start(shot_, preview());
        return accumulation_.advance(shot_, yields);
    }
    if (piece) start_piece(*piece);
    return never;
}

Preview Viewport::preview() const {
    // Samples at rest have to make up for those that the frames of motion have gathered in the same area.
    const double share = static_cast<double>(shown_.width) / shot_.size.x;
    const double gathered = shot_.view.denoises ? std::min(path_frame_count_, 8) * share * share : 0;
    return {shown_, static_cast<int>(std::clamp(4 * gathered + 1, 1.0, 12.0))};
}

void Viewport::presented() {
    if (motion_) stats_.record(*motion_, now());
    motion_.reset();
    has_news_ = false;
}

void Viewport::abandon_slow_frame() {
    painter_.cancel();
    put_out_of_date();
    scale_for(shot_).drop_to_lowest();
    frame_deadline_ = never;
}

void Viewport::start_frame() {
    // Counting from the last frame's due time, not from now, keeps late wake-ups from adding up.
    next_frame_ = std::max(next_frame_, now() - frame_period / 2) + frame_period;
    const double share = scale_for(shot_).share();
    Shot frame = shot_;
    frame.view.samples = 1;
    frame.size = max(glm::ivec2(ceil(glm::dvec2(shot_.size) * share)), 1);
    const Motion motion{stale_since_.value_or(now()), std::exchange(input_, {}), share};
    stale_since_.reset();
    refining_ = false;
    frame_deadline_ = share > AdaptiveScale::lowest ? now() + slow_frame : never;
    paint(frame, {}, [this, motion, shot = shot_, update = std::exchange(update_time_, {})](Seconds taken) {
        if (!shown_.pixels.empty()) motion_ = motion;  // The opening frame is no motion.
        show_canvas();
        filter_ = shot.is_path_traced() ? Filter::bilinear : Filter::nearest;
        shown_camera_ = shot.view.camera;
        full_size_ = shot.size;
        scale_for(shot).record(motion.scale, taken, update);
        refinement_ =
            Refinement(shot.view.samples, shot.size.y, taken / (motion.scale * motion.scale), motion.scale == 1);
    });
}

void Viewport::start_piece(const Refinement::Piece& piece) {
    refining_ = true;
    frame_deadline_ = never;
    Shot pass = shot_;
    pass.view.samples = piece.samples;
    paint(pass, piece.band, [this, piece](Seconds taken) {
        const bool is_whole = piece.band.begin == 0 && piece.band.end >= canvas_.height;
        if (is_whole && piece.samples == 1) scale_.record(1, taken);
        is_whole ? show_canvas() : show_band(piece.band);
        refinement_.record(taken);
    });
}

void Viewport::paint(const Shot& shot, Band band, std::function<void(Seconds)> then) {
    const int earlier_frames = shot.is_path_traced() ? path_frame_count_++ : 0;
    painter_.post([this, shot, band, earlier_frames, then = std::move(then)](const std::stop_token& stop) {
        canvas_.resize(shot.size.x, shot.size.y);
        const Time start = now();
        if (shot.is_path_traced()) {
            path_frames_.draw(shot, earlier_frames, canvas_, stop);
        } else {
            shot.renderer->render(shot.view, canvas_, band, stop);
        }
        return Worker::Sequel([this, then, band, marked = shot.view.marked != nullptr, taken = now() - start] {
            then(taken);
            if (marked) draw_outline(shown_, band.begin, band.end, outline_thickness(shown_));
            has_news_ = true;
        });
    });
}

void Viewport::show_canvas() { std::swap(canvas_, shown_); }

void Viewport::show_band(Band band) {
    if (shown_.width != canvas_.width || shown_.height != canvas_.height)
        shown_ = enlarged(shown_, {canvas_.width, canvas_.height}, filter_);
    for (int y = band.begin; y < std::min(band.end, canvas_.height); ++y) {
        std::ranges::copy(canvas_.row(y), shown_.row(y).begin());
    }
}

}  // namespace minirt
