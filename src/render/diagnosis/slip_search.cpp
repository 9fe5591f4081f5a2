// One slip can hide another: no pixel of a mirrored picture with gamma is right until both are taken out. So the search
// first tries many combinations on a few thousand pixels, and then adds and drops single slips on all of them.

#include "render/diagnosis/slip_search.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace minirt {
namespace {

constexpr std::array picture_slips{Slip::mirrored, Slip::upside_down, Slip::swapped_channels, Slip::gamma,
                                   Slip::shadow_acne};

Slips chosen_from(std::span<const Slip> slips, unsigned bits, Slips more = {}) {
    for (std::size_t n = 0; n < slips.size(); ++n) more = (bits >> n & 1) != 0 ? more.toggled(slips[n]) : more;
    return more;
}

/// Spread evenly over the picture, by the plastic number's sequence.
std::vector<glm::ivec2> some_pixels_of(const Framebuffer& picture) {
    constexpr int count = 4000;
    std::vector<glm::ivec2> pixels;
    pixels.reserve(count);
    for (int n = 0; n < count; ++n)
        pixels.emplace_back(std::fmod(0.7548776662 * n, 1.0) * picture.width,
                            std::fmod(0.5698402910 * n, 1.0) * picture.height);
    return pixels;
}

Explanation best_on_some_pixels(const Framebuffer& theirs, SlipRenderer& renderer) {
    constexpr int most_drawn_slips = 2;
    const std::vector<glm::ivec2> pixels = some_pixels_of(theirs);
    const auto cost = [](const Explanation& e) {
        return double(e.unexplained + 1) * std::pow(1.2, e.slips.bits.count());
    };
    Explanation best{{}, 0, pixels.size()};
    for (unsigned drawn = 0; drawn < 1U << drawn_slips.size(); ++drawn) {
        const Slips base = chosen_from(drawn_slips, drawn);
        const auto is_idle = [&](Slip slip) { return base.has(slip) && !renderer.matters(slip); };
        if (std::popcount(drawn) > most_drawn_slips || std::ranges::any_of(drawn_slips, is_idle)) continue;
        const Framebuffer& ours = renderer.draw(base);
        std::vector<Explanation> trials;
        for (unsigned rest = 0; rest < 1U << picture_slips.size(); ++rest) {
            const Slips slips = chosen_from(picture_slips, rest, base);
            for (int curve = 0; curve < (slips.has(Slip::gamma) ? gamma_curve_count : 1); ++curve)
                trials.push_back({slips, curve});
        }
        tbb::parallel_for(std::size_t{0}, trials.size(), [&](std::size_t n) {
            const CorrectedPicture corrected(theirs, trials[n].slips, trials[n].gamma_curve);
            trials[n].unexplained =
                std::ranges::count_if(pixels, [&](glm::ivec2 p) { return !corrected.explains(ours, p.x, p.y); });
        });
        best = std::ranges::min(best, std::ranges::min(trials, {}, cost), {}, cost);
    }
    return best;
}

Explanation counted(Explanation trial, const Framebuffer& theirs, SlipRenderer& renderer) {
    const Framebuffer& ours = renderer.draw(trial.slips);
    const CorrectedPicture corrected(theirs, trial.slips, trial.gamma_curve);
    const auto count_rows = [&](const tbb::blocked_range<int>& rows, std::size_t count) {
        for (int y = rows.begin(); y < rows.end(); ++y) {
            for (int x = 0; x < ours.width; ++x) count += corrected.explains(ours, x, y) ? 0 : 1;
        }
        return count;
    };
    trial.unexplained =
        tbb::parallel_reduce(tbb::blocked_range(0, ours.height), std::size_t{0}, count_rows, std::plus());
    return trial;
}

}  // namespace

Explanation explain(const Framebuffer& theirs, SlipRenderer& renderer) {
    // Two renderers always disagree on a few pixels along edges, and more of those can pass for specks.
    const auto helps = [&](const Explanation& with, const Explanation& without) {
        const bool adds_acne = with.slips.has(Slip::shadow_acne) && !without.slips.has(Slip::shadow_acne);
        const std::size_t noise = theirs.pixels.size() / (adds_acne ? 400 : 10'000);
        return 4 * (with.unexplained + noise) < 3 * without.unexplained;
    };
    Explanation best = counted(best_on_some_pixels(theirs, renderer), theirs, renderer);
    // Dropping one slip may make room for another, so it goes round until a whole turn changes nothing.
    for (std::size_t turn = 0, unchanged = 0; unchanged < slip_count && turn < 4 * slip_count; ++turn, ++unchanged) {
        const auto slip = static_cast<Slip>(turn % slip_count);
        if (!renderer.matters(slip)) continue;
        const Explanation other = counted({best.slips.toggled(slip), best.gamma_curve}, theirs, renderer);
        if (best.slips.has(slip) ? helps(best, other) : !helps(other, best)) continue;
        best = other;
        unchanged = 0;
    }
    return best;
}

}  // namespace minirt
