#pragma once

#include "render/kernel/simd/vec3.hpp"
#include "render/world/mipmap.hpp"

MINIRT_KERNEL_BEGIN

/// Whether an image starts again past its edges. Otherwise they extend.
struct Repeats {
    bool across;
    bool down;
};

/// The two texels on either side of a place from 0 to 1, along one side of an image.
struct Neighbours {
    Int first;
    Int second;
    Float share;  ///< Of the second.

    MINIRT_INLINE Neighbours(Float place, float size, bool repeats) {
        const Float exact = place * size - 0.5F;
        const Float before = floor(exact);
        first = to_int(select(before < 0.0F, repeats ? size - 1 : 0, before));
        second = to_int(select(before + 1.0F < size, before + 1.0F, repeats ? 0 : size - 1));
        share = exact - before;
    }
};

/// Blends the four texels around a place in one level.
MINIRT_INLINE Vec3 bilinear(const Mipmap& image, int level, Float u, Float v, Repeats repeats) {
    const Neighbours columns(u, image.widths[level], repeats.across);
    const Neighbours rows(v, image.heights[level], repeats.down);
    const Pixel* texels = &image.texels[image.starts[level]];
    const auto row = [&](Int index) {
        const Int start = index * static_cast<std::uint32_t>(image.widths[level]);
        return mix(unpack_colour(gather(texels, start + columns.first)),
                   unpack_colour(gather(texels, start + columns.second)), columns.share);
    };
    return mix(row(rows.first), row(rows.second), rows.share);
}

/// The image's mean colour over `texels` around (u, v), which run from 0 to 1 across it.
MINIRT_STAGE Vec3 look_up(const Mipmap& image, Mask wanted, Float u, Float v, Float texels, Repeats repeats) {
    // Comparisons are false for NaN, so no lane can index outside the image.
    const auto within = [&](Float value, float limit) { return select(wanted & (value > 0.0F), min(value, limit), 0); };
    u = within(repeats.across ? u - floor(u) : u, 1);
    v = within(repeats.down ? v - floor(v) : v, 1);
    // A float's bits, read as a number, are its base 2 logarithm with straight lines between the whole values.
    // The little taken off lets a texel that fits a pixel read one level only.
    const Float level = within(to_float(as_int(texels)) * 0x1p-23F - 127.01F, float(image.starts.size() - 1));
    Vec3 sum(0.0F);
    const float coarsest = std::ceil(highest(level));
    for (int n = static_cast<int>(lowest(select(wanted, level, coarsest))); n <= static_cast<int>(coarsest); ++n) {
        const Float weight = max(1.0F - abs(level - static_cast<float>(n)), 0);
        if (any(wanted & (weight > 0.0F))) sum = sum + bilinear(image, n, u, v, repeats) * weight;
    }
    return sum;
}

MINIRT_KERNEL_END
