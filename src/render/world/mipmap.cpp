#include "render/world/mipmap.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/packing.hpp>
#include <glm/vec4.hpp>

namespace minirt {
namespace {

/// Each texel is the mean of those it covers: two or, where the size is odd, three a side.
void halve(const Pixel* from, int from_width, int from_height, Pixel* to, int width, int height) {
    tbb::parallel_for(0, height, [=](int y) {
        for (int x = 0; x < width; ++x) {
            glm::vec4 sum{};
            float count = 0;
            for (int row = y * from_height / height; row < (y + 1) * from_height / height; ++row) {
                for (int column = x * from_width / width; column < (x + 1) * from_width / width; ++column) {
                    sum += glm::unpackUnorm4x8(from[row * from_width + column]);
                    ++count;
                }
            }
            to[y * width + x] = glm::packUnorm4x8(sum / count);
        }
    });
}

}  // namespace

Mipmap::Mipmap(const Framebuffer& image) {
    std::uint32_t total = 0;
    for (int width = image.width, height = image.height;;
         width = std::max(width / 2, 1), height = std::max(height / 2, 1)) {
        starts.push_back(total);
        widths.push_back(static_cast<float>(width));
        heights.push_back(static_cast<float>(height));
        total += width * height;
        if (width == 1 && height == 1) break;
    }
    texels.resize(total);
    std::ranges::copy(image.pixels, texels.begin());
    for (std::size_t level = 1; level < starts.size(); ++level) {
        halve(&texels[starts[level - 1]], int(widths[level - 1]), int(heights[level - 1]), &texels[starts[level]],
              int(widths[level]), int(heights[level]));
    }
}

}  // namespace minirt
