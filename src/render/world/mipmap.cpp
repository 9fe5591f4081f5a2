#include "render/world/mipmap.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/vec3.hpp>

namespace minirt {
namespace {

/// The mean of a few texels.
class TexelMean {
  public:
    void add(const TextureImage& image, std::size_t index) {
        const Texel texel = image.texels[index];
        const unsigned alpha = texel >> 24;
        const glm::uvec3 colour(texel >> 16 & 255, texel >> 8 & 255, texel & 255);
        colour_ += colour;
        weighted_colour_ += colour * alpha;
        alpha_ += alpha;
        if (!image.grey16.empty()) grey16_ += image.grey16[index];
        ++count_;
    }

    /// Where all are transparent their plain mean is kept, for bump maps and panoramas, which ignore alpha.
    Texel texel() const {
        const glm::uvec3 colour = alpha_ > 0 ? rounded(weighted_colour_, alpha_) : rounded(colour_, count_);
        return rounded(alpha_, count_) << 24 | colour.r << 16 | colour.g << 8 | colour.b;
    }

    std::uint16_t grey16() const { return rounded(grey16_, count_); }

  private:
    template <class Sum>
    static Sum rounded(Sum sum, unsigned divisor) {
        return (sum + divisor / 2) / divisor;
    }

    glm::uvec3 colour_{};
    glm::uvec3 weighted_colour_{};
    unsigned alpha_ = 0;
    unsigned grey16_ = 0;
    unsigned count_ = 0;
};

/// Each texel is the mean of those it covers: two a side or, at the end of an odd side, three.
void halve_row(const TextureImage& from, TextureImage& to, int y) {
    const int end_row = y + 1 == to.height ? from.height : 2 * y + 2;
    for (int x = 0; x < to.width; ++x) {
        const int end_column = x + 1 == to.width ? from.width : 2 * x + 2;
        TexelMean mean;
        for (int row = 2 * y; row < end_row; ++row) {
            for (int column = 2 * x; column < end_column; ++column) mean.add(from, from.index(column, row));
        }
        to.texels[to.index(x, y)] = mean.texel();
        if (!to.grey16.empty()) to.grey16[to.index(x, y)] = mean.grey16();
    }
}

TextureImage halved(const TextureImage& from) {
    TextureImage to(std::max(from.width / 2, 1), std::max(from.height / 2, 1), from.depth());
    to.has_transparency = from.has_transparency;
    tbb::parallel_for(0, to.height, [&](int y) { halve_row(from, to, y); });
    return to;
}

}  // namespace

Mipmap::Mipmap(const TextureImage& image) : image_(&image) {
    while (level(level_count() - 1).texels.size() > 1) halvings_.push_back(halved(level(level_count() - 1)));
}

}  // namespace minirt
