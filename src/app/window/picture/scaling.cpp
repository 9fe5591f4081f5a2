#include "app/window/picture/scaling.hpp"

#include <algorithm>

namespace minirt {

Framebuffer enlarged(const Framebuffer& picture, glm::ivec2 size, Filter filter) {
    Framebuffer large(size.x, size.y);
    blit(picture, *surface_over(large), {0, 0, size.x, size.y}, filter);
    return large;
}

void blend_in(Framebuffer& picture, const Framebuffer& other, double weight) {
    const auto theirs = static_cast<Pixel>(256 * weight);
    // Red and blue are far enough apart to share one multiplication.
    const auto mix = [theirs](Pixel a, Pixel b, Pixel mask) {
        return ((a & mask) * (256 - theirs) + (b & mask) * theirs + (mask & 0x808080)) >> 8 & mask;
    };
    std::ranges::transform(picture.pixels, other.pixels, picture.pixels.begin(), [&](Pixel a, Pixel b) {
        return (a & 0xFF000000) | mix(a, b, 0xFF00FF) | mix(a, b, 0x00FF00);
    });
}

}  // namespace minirt
