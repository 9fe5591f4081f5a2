#pragma once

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
/// Albedo and normal are those of the first surface that is not a smooth mirror or smooth glass. The sky's albedo is
/// one, and its normal zero. Alpha is empty unless the view is transparent.
struct RenderPasses : FloatImage {
    Channels3 emission;           ///< The part of the colour that comes straight from a glowing surface or the sky.
    Channel emission_coverage;    ///< The fraction of the samples that have such a part.
    Channel luminance_squared;    ///< Of the rest of the colour, for an estimate of its variance.
    ShadowCatcherPasses catcher;  ///< Empty unless the scene has a shadow catcher.
    bool operator==(const RenderPasses&) const = default;
};

/// Samples `begin` up to `end` of a view's.
struct SampleRange {
    int begin = 0;
    int end = 1;
};

}  // namespace minirt
