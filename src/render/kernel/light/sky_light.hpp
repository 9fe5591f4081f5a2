#ifndef MINIRT_RENDER_KERNEL_LIGHT_SKY_LIGHT_HPP
#define MINIRT_RENDER_KERNEL_LIGHT_SKY_LIGHT_HPP

// The sky as a source of light: its radiance in linear RGB, and how to aim rays at a panorama.

#include "render/kernel/core/colour.hpp"
#include "render/kernel/core/sampling.hpp"
#include "render/kernel/light/environment.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL Vec3 linear_texel_at(Texture image, Int index) {
    if (has_floats(image)) return floats_at(image, index);
    return linear_from_srgb(unpack_colour(argb_at(image, 0, index)));
}

KERNEL_NOINLINE Vec3 linear_panorama_radiance(EnvironmentData sky, Texture panorama, Point2 uv) {
    const uint width = level_width(panorama, 0);
    const TexelPair x = texels_around(clamp_or_zero(Mask(true), uv.u, 1.0F), float(width), true);
    const TexelPair y = texels_around(clamp_or_zero(Mask(true), uv.v, 1.0F), float(level_height(panorama, 0)), false);
    const Int upper = y.first * width;
    const Int lower = y.second * width;
    return mix(mix(linear_texel_at(panorama, upper + x.first), linear_texel_at(panorama, upper + x.second), x.weight),
               mix(linear_texel_at(panorama, lower + x.first), linear_texel_at(panorama, lower + x.second), x.weight),
               y.weight) *
           sky.brightness;
}

/// `sharpness` is as for `sky_radiance`, but a panorama is never blurred.
KERNEL Vec3 linear_sky_radiance(EnvironmentData sky, Texture panorama, Vec3 direction, Float sharpness) {
    if (sky.kind == sky_panorama) return linear_panorama_radiance(sky, panorama, panorama_uv(sky, direction));
    return linear_from_srgb(sky_radiance(sky, panorama, direction, sharpness)) * sky.brightness;
}

/// A place from 0 to 1, drawn from a row of cells.
struct CellSample {
    Int cell;
    Float place;
    Float probability;  ///< Of the cell.
};

/// The `count + 1` cumulative probabilities start at `first`. `count` is a power of two.
KERNEL CellSample sample_cells(Table cdf, Int first, uint count, Float random) {
    Int cell = 0U;
    for (uint stride = count / 2U; stride > 0U; stride /= 2U)
        cell = select(table_at(cdf, first + cell + stride) <= random, cell + stride, cell);
    const Float start = table_at(cdf, first + cell);
    const Float probability = table_at(cdf, first + cell + 1U) - start;
    const CellSample result = {cell, (to_float(cell) + reused(random, start, probability)) * (1.0F / float(count)),
                               probability};
    return result;
}

KERNEL Int cell_at(Float place, uint count) {
    return to_int(clamp_or_zero(Mask(true), place * float(count), float(count - 1U)));
}

/// From the probability of a cell to the pdf of a direction in it.
KERNEL Float panorama_cell_pdf(Float probability, uint columns, Vec3 direction) {
    return probability * (square(float(columns)) / (4.0F * pi * pi)) / max(hypot(direction.x, direction.z), 1e-6F);
}

struct SkySample {
    Point2 uv;
    Vec3 direction;
    Float pdf;
};

/// `cdf` and `columns` are a `PanoramaDistribution`'s.
KERNEL_NOINLINE SkySample sample_panorama(EnvironmentData sky, Table cdf, uint columns, Point2 random) {
    const CellSample row = sample_cells(cdf, Int(columns / 2U * (columns + 1U)), columns / 2U, random.v);
    const CellSample column = sample_cells(cdf, row.cell * (columns + 1U), columns, random.u);
    const Point2 uv = {column.place, row.place};
    const Vec3 direction = panorama_direction(sky, uv);
    const SkySample result = {uv, direction,
                              panorama_cell_pdf(row.probability * column.probability, columns, direction)};
    return result;
}

/// `uv` is where the direction lies on the panorama.
KERNEL_NOINLINE Float panorama_pdf(Table cdf, uint columns, Point2 uv, Vec3 direction) {
    const Int row = cell_at(uv.v, columns / 2U);
    const Int in_rows = row + columns / 2U * (columns + 1U);
    const Int in_row = row * (columns + 1U) + cell_at(uv.u, columns);
    return panorama_cell_pdf(
        (table_at(cdf, in_rows + 1U) - table_at(cdf, in_rows)) * (table_at(cdf, in_row + 1U) - table_at(cdf, in_row)),
        columns, direction);
}

KERNEL_NAMESPACE_END

#endif
