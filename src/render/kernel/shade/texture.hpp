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
MINIRT_INLINE Vec3 bilinear(const TextureImage& level, Float u, Float v, Repeats repeats, bool grey16) {
    const Neighbours columns(u, static_cast<float>(level.width), repeats.across);
    const Neighbours rows(v, static_cast<float>(level.height), repeats.down);
    const auto texel = [&](Int index) {
        if (!grey16) return unpack_colour(gather(level.texels.data(), index));
        const Int pair = gather(reinterpret_cast<const std::uint32_t*>(level.grey16.data()), index >> 1);
        return Vec3(mix(to_float(pair & 0xFFFFU), to_float(pair >> 16), to_float(index & 1U)) * (1.0F / 65535));
    };
    const auto row = [&](Int index) {
        const Int start = index * static_cast<std::uint32_t>(level.width);
        return mix(texel(start + columns.first), texel(start + columns.second), columns.share);
    };
    return mix(row(rows.first), row(rows.second), rows.share);
}

/// The image's mean colour over `texels` around (u, v), which run from 0 to 1 across it.
/// With `grey16`, it is read from the 16-bit grey plane.
MINIRT_STAGE Vec3 look_up(const Mipmap& image, Mask wanted, Float u, Float v, Float texels, Repeats repeats,
                          bool grey16 = false) {
    // Comparisons are false for NaN, so no lane can index outside the image.
    const auto within = [&](Float value, float limit) { return select(wanted & (value > 0.0F), min(value, limit), 0); };
    u = within(repeats.across ? u - floor(u) : u, 1);
    v = within(repeats.down ? v - floor(v) : v, 1);
    // A float's bits, read as a number, are its base 2 logarithm with straight lines between the whole values.
    // The little taken off lets a texel that fits a pixel read one level only.
    const Float level = within(to_float(as_int(texels)) * 0x1p-23F - 127.01F, float(image.level_count() - 1));
    Vec3 sum(0.0F);
    const float coarsest = std::ceil(highest(level));
    for (int n = static_cast<int>(lowest(select(wanted, level, coarsest))); n <= static_cast<int>(coarsest); ++n) {
        const Float weight = max(1.0F - abs(level - static_cast<float>(n)), 0);
        if (any(wanted & (weight > 0.0F))) sum = sum + bilinear(image.level(n), u, v, repeats, grey16) * weight;
    }
    return sum;
}

MINIRT_KERNEL_END
