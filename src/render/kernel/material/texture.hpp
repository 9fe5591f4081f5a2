#ifndef MINIRT_RENDER_KERNEL_MATERIAL_TEXTURE_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_TEXTURE_HPP

#include "render/kernel/material/texels.hpp"

KERNEL_NAMESPACE_BEGIN

/// A filtered texel.
struct Rgba {
    Vec3 colour;
    Float alpha;
};

KERNEL Rgba add_weighted(Rgba sum, Rgba term, Float weight) {
    const Rgba result = {sum.colour + term.colour * weight, sum.alpha + term.alpha * weight};
    return result;
}

/// How an image is read.
struct TextureSampler {
    bool repeats_u;  ///< It starts again past its edges. Otherwise they extend.
    bool repeats_v;
    bool is_height;  ///< Only its brightness is wanted, at 16 bits if it has them.
    bool has_alpha;  ///< Its colours come out premultiplied, so that those of transparent texels do not show.
};

KERNEL Rgba texel_at(Texture image, int level, Int index, TextureSampler how) {
    if (how.is_height && has_grey16(image)) {
        const Rgba grey = {Vec3(grey16_at(image, level, index)), 1.0F};
        return grey;
    }
    const Int argb = argb_at(image, level, index);
    Rgba texel = {unpack_colour(argb), 1.0F};
    if (how.has_alpha) {
        texel.alpha = to_float(argb >> 24) * (1.0F / 255.0F);
        texel.colour = texel.colour * texel.alpha;
    }
    return texel;
}

/// The two texels on either side of a place from 0 to 1, along one side of an image.
struct TexelPair {
    Int first;
    Int second;
    Float weight;  ///< Of the second.
};

KERNEL TexelPair texels_around(Float place, float size, bool repeats) {
    const Float exact = place * size - 0.5F;
    const Float before = floor(exact);
    const TexelPair pair = {to_int(select(before < 0.0F, repeats ? size - 1.0F : 0.0F, before)),
                            to_int(select(before + 1.0F < size, before + 1.0F, repeats ? 0.0F : size - 1.0F)),
                            exact - before};
    return pair;
}

KERNEL Rgba bilinear(Texture image, int level, Float u, Float v, TextureSampler how) {
    const uint width = level_width(image, level);
    const TexelPair x = texels_around(u, float(width), how.repeats_u);
    const TexelPair y = texels_around(v, float(level_height(image, level)), how.repeats_v);
    Rgba sum = {Vec3(0.0F), 0.0F};
    sum = add_weighted(sum, texel_at(image, level, y.first * width + x.first, how),
                       (1.0F - y.weight) * (1.0F - x.weight));
    sum = add_weighted(sum, texel_at(image, level, y.first * width + x.second, how), (1.0F - y.weight) * x.weight);
    sum = add_weighted(sum, texel_at(image, level, y.second * width + x.first, how), y.weight * (1.0F - x.weight));
    return add_weighted(sum, texel_at(image, level, y.second * width + x.second, how), y.weight * x.weight);
}

/// Comparisons are false for NaN, so no lane can come out of range.
KERNEL Float clamp_or_zero(Mask mask, Float value, float high) {
    return select(mask && value > 0.0F, min(value, high), 0.0F);
}

/// The image's mean over a square, `texels` wide, around (u, v), which run from 0 to 1 across it.
KERNEL_NOINLINE Rgba trilinear(Texture image, Mask mask, Float u, Float v, Float texels, TextureSampler how) {
    u = clamp_or_zero(mask, how.repeats_u ? u - floor(u) : u, 1.0F);
    v = clamp_or_zero(mask, how.repeats_v ? v - floor(v) : v, 1.0F);
    // A float's bits, read as a number, are its base 2 logarithm with straight lines between the whole values.
    // The little taken off lets a texel that fits a pixel read one level only.
    const Float log2_texels = to_float(as_int(texels)) * (1.0F / 8388608.0F) - 127.01F;
    const Float level = clamp_or_zero(mask, log2_texels, float(level_count(image) - 1));
    const float coarsest = max_of_lanes(level);
    Rgba sum = {Vec3(0.0F), 0.0F};
    for (int n = int(min_of_lanes(select(mask, level, coarsest))); float(n - 1) < coarsest; ++n) {
        const Float weight = max(1.0F - abs(level - float(n)), 0.0F);
        if (any(mask && weight > 0.0F)) sum = add_weighted(sum, bilinear(image, n, u, v, how), weight);
    }
    return sum;
}

/// The ellipse that one sample covers in an image.
struct TextureFootprint {
    Float u;  ///< From 0 to 1 across the image.
    Float v;
    Float width;  ///< In texels.
    Float height;
    Float correlation;  ///< From -1 to 1: how far the ellipse leans.
};

/// The mean over a footprint. A long one, as on a floor that runs into the distance, is read as a row of squares.
/// Where a pixel has many samples, they fall along the row themselves, and `tap_fraction` of the squares is enough.
KERNEL Rgba anisotropic(Texture image, Mask mask, TextureFootprint at, float tap_fraction, TextureSampler how) {
    const float max_anisotropy = tap_fraction < 1.0F ? 16.0F : 8.0F;
    const float allowed_blur = 1.5F;
    const Float longest = max(max(at.width, at.height), 1e-6F);
    const Float x = at.width / longest;
    const Float y = at.height / longest;
    const Float shortest = longest * x * y * safe_sqrt(1.0F - at.correlation * at.correlation);
    const Float squares =
        floor(clamp_or_zero(mask, longest / max(allowed_blur * shortest, 1.0F) - 1.0F, max_anisotropy - 1.0F)) + 1.0F;
    const Float taps = -floor(-squares * tap_fraction);
    const Mask is_wide = x > y;
    const Float step_u = at.width * select(is_wide, 1.0F, at.correlation) / (taps * float(level_width(image, 0)));
    const Float step_v = at.height * select(is_wide, at.correlation, 1.0F) / (taps * float(level_height(image, 0)));
    Rgba sum = {Vec3(0.0F), 0.0F};
    for (int n = 0; any(mask && float(n) < taps); ++n) {
        const Mask reads = mask && float(n) < taps;
        const Float place = float(n) - 0.5F * (taps - 1.0F);
        const Rgba tap = trilinear(image, reads, at.u + step_u * place, at.v + step_v * place, longest / squares, how);
        sum = add_weighted(sum, tap, select(reads, 1.0F / taps, 0.0F));
    }
    return sum;
}

KERNEL_NAMESPACE_END

#endif
