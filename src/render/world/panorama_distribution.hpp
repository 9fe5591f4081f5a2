#pragma once

#include <cstdint>
#include <vector>

#include "minirt/image/texture_image.hpp"

namespace minirt {

/// Where to aim rays at a panorama: a grid of cells, each as likely as it is brighter than the mean. Bounces find the
/// even part of the sky well enough. Karlik and others, "MIS compensation", 2019.
struct PanoramaDistribution {
    PanoramaDistribution() = default;
    explicit PanoramaDistribution(const TextureImage& panorama);

    /// A power of two. There are half as many rows.
    std::uint32_t columns = 0;

    /// For each row, the `columns + 1` cumulative probabilities from 0 to 1 of its cells; then those of the rows.
    /// Empty if nothing stands out.
    std::vector<float> cdf;
};

}  // namespace minirt
