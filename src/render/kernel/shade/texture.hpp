#pragma once

#include "render/kernel/simd/vec3.hpp"
#include "render/world/mipmap.hpp"

MINIRT_KERNEL_BEGIN

/// Blends the four texels around a place in one level. The image repeats; `wraps_down` false stops it doing so in v.
MINIRT_STAGE Vec3 bilinear(const Mipmap& image, Int level, Float u, Float v, bool wraps_down) {
    const Float width = gather(image.widths.data(), level);
    const Float height = gather(image.heights.data(), level);
    const Int start = gather(image.starts.data(), level);
    const Float x = u * width - 0.5F;
    const Float y = v * height - 0.5F;
    const Float left = floor(x);
    const Float top = floor(y);
    const Int west = to_int(select(left < 0.0F, width - 1.0F, left));
    const Int east = to_int(select(left + 1.0F < width, left + 1.0F, 0));
    const auto row = [&](Float index) {
        const Int first = start + to_int(index) * to_int(width);
        return mix(unpack_colour(gather(image.texels.data(), first + west)),
                   unpack_colour(gather(image.texels.data(), first + east)), x - left);
    };
    const Float north = select(top < 0.0F, wraps_down ? height - 1.0F : Float(0.0F), top);
    const Float south = select(top + 1.0F < height, top + 1.0F, wraps_down ? Float(0.0F) : top);
    return mix(row(north), row(south), y - top);
}

/// The image's mean colour over `texels` around (u, v), which run from 0 to 1 across it.
MINIRT_STAGE Vec3 look_up(const Mipmap& image, Mask wanted, Float u, Float v, Float texels, bool wraps_down = true) {
    // Comparisons are false for NaN, so no lane can index outside the image.
    const auto within = [&](Float value, float limit) { return select(wanted & (value > 0.0F), min(value, limit), 0); };
    u = within(u - floor(u), 1);
    v = within(wraps_down ? v - floor(v) : v, 1);
    const auto last = static_cast<float>(image.starts.size() - 1);
    const Float level = within(log(texels) * std::numbers::log2e_v<float>, last);
    const Float finer = floor(level);
    const Vec3 fine = bilinear(image, to_int(finer), u, v, wraps_down);
    if (!any(level > finer)) return fine;
    return mix(fine, bilinear(image, to_int(min(finer + 1.0F, last)), u, v, wraps_down), level - finer);
}

MINIRT_KERNEL_END
