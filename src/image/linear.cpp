#include "image/linear.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <limits>

#include "image/codecs.hpp"
#include "minirt/image/srgb.hpp"

namespace minirt {
namespace {

float usable_radiance(float value) {
    constexpr float largest_half = 65504;  // An infinity is usually a sun that overflowed 16 bits.
    constexpr float largest = 1e15F;       // Leaves room to add up every texel.
    if (value == std::numeric_limits<float>::infinity()) return largest_half;
    return value > 0 ? std::min(value, largest) : 0;
}

/// The nearest sRGB byte to a linear value that is not negative, by a table.
class SrgbEncoder {
  public:
    SrgbEncoder() {
        for (int i = 0; i <= steps; ++i) levels_[i] = std::lround(255 * srgb_from_linear(float(i) / steps));
    }
    unsigned operator()(float linear) const { return levels_[int(std::min(linear, 1.0F) * (2 * steps) + 1) / 2]; }

  private:
    static constexpr int steps = 32767;
    std::array<std::uint8_t, steps + 1> levels_{};
};

}  // namespace

TextureImage linear_texture(std::int64_t width, std::int64_t height) {
    require_image_size(width, height);
    TextureImage image(static_cast<int>(width), static_cast<int>(height));
    image.linear.resize(3 * image.texels.size());
    return image;
}

void derive_texels(TextureImage& image, const Channel& alpha) {
    static const SrgbEncoder srgb;
    using Range = tbb::blocked_range<std::size_t>;
    const auto derive = [&](const Range& range) {
        for (std::size_t index = range.begin(); index < range.end(); ++index) {
            float* rgb = &image.linear[3 * index];
            std::transform(rgb, rgb + 3, rgb, usable_radiance);
            const float opacity = alpha.empty() ? 1 : std::min(usable_radiance(alpha[index]), 1.0F);
            const unsigned level = unsigned(opacity * 510 + 1) / 2;
            const float scale = level > 0 ? 1 / opacity : 1;
            image.texels[index] = texel_of(srgb(rgb[0] * scale), srgb(rgb[1] * scale), srgb(rgb[2] * scale), level);
        }
    };
    // Isolated, because the caller may hold a lock that the other tasks of its arena take too.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(Range(0, image.texels.size(), 1 << 16), derive); });
}

FloatImage to_linear(const Framebuffer& image) {
    std::array<float, 256> linear{};
    for (int level = 0; level < 256; ++level) linear[level] = linear_from_srgb(float(level) / 255);
    FloatImage result{.width = image.width, .height = image.height};
    result.colour.resize(image.pixels.size());
    if (image.has_alpha) result.alpha.resize(image.pixels.size());
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        const Pixel pixel = image.pixels[index];
        glm::vec3 colour(linear[pixel >> 16 & 255], linear[pixel >> 8 & 255], linear[pixel & 255]);
        if (image.has_alpha) colour *= result.alpha[index] = float(pixel >> 24) / 255;
        result.colour.set(index, colour);
    }
    return result;
}

}  // namespace minirt
