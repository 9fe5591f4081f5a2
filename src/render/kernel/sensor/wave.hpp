#pragma once

#include "render/kernel/core/sampling.hpp"
#include "render/kernel/core/sobol.hpp"
#include "render/kernel/sensor/film.hpp"
#include "render/path_context.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int wave_size = streams_per_tile * stream_size;

/// The even bits of a number of 12 bits. Of a Morton code, that is x; of half of one, y.
template <class Number>
KERNEL Number even_bits(Number code) {
    code = code & 0x555U;
    code = (code | code >> 1) & 0x333U;
    code = (code | code >> 2) & 0xF0FU;
    return (code | code >> 4) & 0xFFU;
}

/// The paths that are in flight together: one batch of samples, for as many of a tile's pixels as make `wave_size`.
/// Paths are numbered pixel by pixel, in Morton order, so those of a packet and of a stream start close together.
struct Wave {
    const PathContext& context;
    glm::ivec2 tile_corner;
    std::uint32_t first_pixel;  ///< A Morton code within the tile.
    SampleRange samples;

    int batch() const { return samples.end - samples.begin; }
    int batch_bits() const { return std::countr_zero(static_cast<unsigned>(batch())); }

    KERNEL Int pixel_code(Int path) const { return (path >> batch_bits()) + first_pixel; }

    /// Of a pixel that is counted from the wave's first.
    glm::ivec2 place_of(std::uint32_t pixel) const {
        return tile_corner + glm::ivec2(even_bits(first_pixel + pixel), even_bits((first_pixel + pixel) >> 1));
    }

    bool is_in_picture(glm::ivec2 place) const {
        return place.x < context.render.width && place.y < context.render.height;
    }

    /// What `sobol_point` needs to know of a path.
    KERNEL Int reversed_index(Int path) const {
        const int sample_bits = std::bit_width(static_cast<unsigned>(context.render.view.samples - 1));
        const Int sample = (path & (batch() - 1U)) + static_cast<std::uint32_t>(samples.begin);
        return reverse_bits((pixel_code(path) << sample_bits) + sample);
    }

    KERNEL SobolKeys keys(uint dimension, int depth = 0, std::uint32_t light = 0) const {
        return path_keys(tile_corner.x, tile_corner.y, context.render.view.seed, dimension + light, depth);
    }
};

/// The camera's rays for these paths. Those of pixels past the picture's edge are inactive.
KERNEL_NOINLINE void generate_wave_rays(const Wave& wave, const IntColumn& paths, RayStream& rays) {
    const RenderContext& context = wave.context.render;
    const SobolKeys pixel_keys = wave.keys(dimension_pixel);
    const SobolKeys lens_keys = wave.keys(dimension_lens);
    const glm::vec2 size(context.width, context.height);
    const glm::vec2 corner = glm::vec2(wave.tile_corner) - size / 2.0F;
    rays.apex = context.is_pinhole() ? Apex{Apex::Kind::start} : Apex{Apex::Kind::wide, context.origin.eye};
    for (int i = 0; i < stream_size; i += lanes) {
        const Int code = wave.pixel_code(paths[i]);
        const Int index = wave.reversed_index(paths[i]);
        const Float x = to_float(even_bits(code)) + corner.x;
        const Float y = to_float(even_bits(code >> 1)) + corner.y;
        const Point2 within = sobol_point(index, pixel_keys);
        const Vec3 sideways = Vec3(context.right) * (x + within.u) + Vec3(context.down) * (y + within.v);
        Ray ray{Vec3(0.0F), safe_normalize(sideways + context.forward), 0, infinity, 0, false};
        if (!context.is_pinhole())
            ray = lens_ray(context, sideways, square_to_disk(centred(sobol_point(index, lens_keys))));
        ray.t_max = select(x < size.x / 2 && y < size.y / 2, infinity, inactive);
        rays.set(i, ray);
    }
}

KERNEL_NAMESPACE_END
