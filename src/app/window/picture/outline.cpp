#include "app/window/picture/outline.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "minirt/render/view.hpp"

namespace minirt {

int outline_thickness(const Framebuffer& picture) {
    return std::clamp(picture.width / 640, 1, 2 + picture.width / 2560);
}

void draw_outline(Framebuffer& picture, int begin, int end, int thickness) {
    // The marks are spread down the columns and then along the row, in loops that the compiler vectorises.
    const auto width = static_cast<std::size_t>(picture.width);
    const auto margin = static_cast<std::size_t>(thickness);
    std::vector<Pixel> column(width + 2 * margin);
    const std::span<Pixel> inside(column.data() + margin, width);
    for (int y = std::max(begin, 0); y < std::min(end, picture.height); ++y) {
        std::ranges::fill(inside, 0);
        for (int near = std::max(y - thickness, 0); near <= std::min(y + thickness, picture.height - 1); ++near) {
            std::ranges::transform(inside, picture.row(near), inside.begin(), std::bit_or());
        }
        Pixel any = 0;
        for (const Pixel pixel : inside) any |= pixel;
        if ((any & mark_bit) == 0) continue;
        const std::span<Pixel> row = picture.row(y);
        for (std::size_t shift = 0; shift <= 2 * margin; ++shift) {
            for (std::size_t x = 0; x < width; ++x) {
                row[x] = (column[x + shift] & ~row[x] & mark_bit) != 0 ? outline_colour : row[x];
            }
        }
    }
}

}  // namespace minirt
