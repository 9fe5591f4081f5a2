#include "app/window/picture/pacing.hpp"

#include <algorithm>
#include <cmath>

namespace minirt {

void AdaptiveScale::record(double share, Seconds taken, Seconds update) {
    // Fewer pixels cannot make up for a very slow update, so drawing always gets a part of the period.
    const Seconds budget = std::max(period_ - update, period_ / 3);
    // The cost goes with the area. Aiming below the period leaves room for presenting and for unsteady frames.
    const double fitting = share * std::sqrt(0.85 * budget / taken);
    late_frames_ = taken > budget ? late_frames_ + 1 : 0;
    // One late frame is more often another program's doing than the scene's.
    if (late_frames_ >= 3 || taken > 3 * period_) {
        share_ = std::max(fitting, lowest);
        late_frames_ = 0;
    } else if (fitting > share_ * 1.03 || fitting > 0.97) {
        share_ = fitting > 0.97 ? 1 : fitting;
    }
}

Refinement::Refinement(int samples, int height, Seconds cost, bool has_first_pass)
    : final_samples_(samples), height_(height), cost_(cost) {
    begin_pass_after(has_first_pass ? 1 : 0);
}

std::optional<Refinement::Piece> Refinement::next() const {
    if (samples_ == 0) return std::nullopt;
    constexpr Seconds band_time{0.08};
    const double rows = std::min<double>(height_ * band_time / (cost_ * samples_), height_);
    return Piece{samples_, {row_, row_ + (static_cast<int>(rows) / Band::step + 1) * Band::step}};
}

void Refinement::record(Seconds taken) {
    if (const std::optional<Piece> piece = next()) row_ = piece->band.end;
    spent_ += taken;
    if (row_ < height_) return;
    cost_ = spent_ / samples_;
    begin_pass_after(samples_);
}

void Refinement::begin_pass_after(int samples) {
    // Every pass starts afresh, so one is worth drawing only well before a final pass that would be a long wait.
    const bool end_is_near = cost_ * final_samples_ < Seconds(0.25) || samples * 16 > final_samples_;
    samples_ = std::max(1, end_is_near && samples > 0 ? final_samples_ : samples * 4);
    if (samples == final_samples_) samples_ = 0;
    row_ = 0;
    spent_ = {};
}

}  // namespace minirt
