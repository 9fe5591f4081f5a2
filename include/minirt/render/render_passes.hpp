#pragma once

#include <algorithm>

#include "minirt/image/float_image.hpp"

namespace minirt {

/// What the samples that hit a shadow catcher found. The others count as zero.
struct ShadowCatcherPasses {
    Channel coverage;
    Channels3 background;  ///< The sky behind the catcher. It is no part of the picture's colour yet.
    Channel lit;           ///< The luminance that the catcher receives.
    Channel unshadowed;    ///< What it would receive if it were alone with the lights.
    bool operator==(const ShadowCatcherPasses&) const = default;
};

/// What the path tracer has found so far. Each value is the mean over a pixel's samples, so the picture can be shown at
/// any time.
///
/// Albedo and normal are those of the first surface that is not mostly a mirror or glass. The sky has no normal, and an
/// albedo of one in a mirror but zero if it is seen directly. A shadow catcher has no albedo. Alpha is empty unless the
/// view is transparent.
struct RenderPasses : FloatImage {
    Channels3 emission;         ///< The part of the colour that comes straight from a glowing surface, the sky or fog.
    Channels3 bright_emission;  ///< The part of that from samples in which the view's exposure makes it over white.
    Channel bright_coverage;    ///< The fraction of the samples that those are.
    Channel luminance_squared;  ///< Of the colour less the emission, for an estimate of its variance.
    ShadowCatcherPasses catcher;  ///< Empty unless the scene has a shadow catcher.
    bool operator==(const RenderPasses&) const = default;
};

/// Samples `begin` up to `end` of a view's.
struct SampleRange {
    int begin = 0;
    int end = 1;
};

/// The samples that are traced together after the first `done` of `total`. Rays through one pixel travel together, so
/// large batches are faster; the first ones are small, so that there is soon a picture to show.
inline SampleRange batch_after(int done, int total) {
    const int most = std::min(done, total - done);
    return {done, done + (most >= 16 ? 16 : most >= 4 ? 4 : 1)};
}

}  // namespace minirt
