#include "render/world/panorama_distribution.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <numeric>
#include <span>

#include "minirt/image/srgb.hpp"

namespace minirt {
namespace {

float luminance_at(const TextureImage& image, std::size_t index) {
    static const auto decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level) table[level] = linear_from_srgb(float(level) / 255);
        return table;
    }();
    if (!image.linear.empty())
        return luminance({image.linear[3 * index], image.linear[3 * index + 1], image.linear[3 * index + 2]});
    const Texel texel = image.texels[index];
    return luminance({decoded[texel >> 16 & 255], decoded[texel >> 8 & 255], decoded[texel & 255]});
}

/// The mean over the texels that a cell's light can come from, which filtering takes one past its edges.
double cell_luminance(const TextureImage& image, int column, int row, int columns) {
    const int rows = columns / 2;
    const int top = std::max(row * image.height / rows - 1, 0);
    const int bottom = std::min(((row + 1) * image.height + rows - 1) / rows + 1, image.height);
    const int left = column * image.width / columns - 1;
    const int right = ((column + 1) * image.width + columns - 1) / columns + 1;
    double sum = 0;
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) sum += luminance_at(image, image.index((x + image.width) % image.width, y));
    }
    return sum / ((bottom - top) * (right - left));
}

/// Returns the sum of the weights.
double append_cdf(std::span<const double> weights, std::vector<float>& cdf) {
    const double total = std::reduce(weights.begin(), weights.end());
    double sum = 0;
    for (const double weight : weights) {
        cdf.push_back(total > 0 ? float(sum / total) : 0);
        sum += weight;
    }
    cdf.push_back(1);
    return total;
}

}  // namespace

PanoramaDistribution::PanoramaDistribution(const TextureImage& panorama)
    : columns(std::clamp(std::bit_floor(static_cast<std::uint32_t>(panorama.width)), 64U, 1024U)) {
    const std::size_t rows = columns / 2;
    const auto sine_of = [&](std::size_t row) {
        return std::sin(std::numbers::pi * (double(row) + 0.5) / double(rows));
    };
    std::vector<double> cells(rows * columns);
    tbb::parallel_for(std::size_t{0}, cells.size(), [&](std::size_t cell) {
        cells[cell] = cell_luminance(panorama, int(cell % columns), int(cell / columns), int(columns));
    });
    const auto cells_of = [&](std::size_t row) { return std::span(cells).subspan(row * columns, columns); };
    double mean = 0;
    for (std::size_t row = 0; row < rows; ++row)
        mean += std::reduce(cells_of(row).begin(), cells_of(row).end()) * sine_of(row);
    mean *= std::numbers::pi / 2 / double(cells.size());

    constexpr double least_contrast = 1.25;
    if (std::ranges::max(cells) <= least_contrast * mean) return;
    for (double& cell : cells) cell = std::max(cell - mean, 0.0);
    std::vector<double> row_weights(rows);
    for (std::size_t row = 0; row < rows; ++row) row_weights[row] = append_cdf(cells_of(row), cdf) * sine_of(row);
    append_cdf(row_weights, cdf);
}

}  // namespace minirt
