#pragma once

#include "render/frame.hpp"
#include "render/kernel/shade/texture.hpp"
#include "render/kernel/shapes/shape.hpp"

MINIRT_KERNEL_BEGIN

/// A chart, how it changes along the surface, and how much of it one sample covers.
struct Footprint {
    Chart chart;
    Vec3 along_u;
    Vec3 along_v;
    Float size_u;
    Float size_v;
};

/// Finds a footprint from the chart at three points close together, so that no shape needs to give its derivatives.
/// `chart_at(point)` takes a point as `patch` gives it; `width` is that of the ray.
template <class ChartAt>
MINIRT_INLINE Footprint footprint_of(const Patch& patch, const Vec3& direction, Float width, const ChartAt& chart_at) {
    Footprint result{chart_at(patch.point), Vec3(0.0F), Vec3(0.0F), 0, 0};
    const Chart& here = result.chart;
    const Float step = max(width, 1e-4F * max(abs(here.u), abs(here.v)));
    for (const float first : {1.0F, 0.0F}) {
        const Vec3 tangent = sideways(patch.normal, first, 1 - first);
        const Chart there = chart_at(patch.point + tangent * step);
        const auto change = [&](Float by, Float period) {
            return (here.wraps ? by - round(by / period) * period : by) / step;
        };
        result.along_u = result.along_u + tangent * change(there.u - here.u, here.width);
        result.along_v = result.along_v + tangent * change(there.v - here.v, here.height);
    }
    const Float slant = 1.0F / max(abs(dot(direction, patch.normal)), 1e-4F);
    result.size_u = width * length(length(result.along_u), dot(result.along_u, direction) * slant);
    result.size_v = width * length(length(result.along_v), dot(result.along_v, direction) * slant);
    return result;
}

/// An image as it lies on a surface.
class Decal {
  public:
    MINIRT_INLINE Decal(const Mipmap& image, const Footprint& at, float tile)
        : image_(image),
          width_(tile > 0 ? tile : at.chart.width),
          height_(tile > 0 ? tile * float(image.level(0).height) / float(image.level(0).width) : at.chart.height),
          u_(at.chart.u / width_),
          v_(at.chart.v / height_),
          texels_(max(at.size_u / width_ * float(image.level(0).width),
                      at.size_v / height_ * float(image.level(0).height))),
          repeats_{tile > 0 || !at.chart.ends || at.chart.wraps, tile > 0 || !at.chart.ends} {}

    Vec3 colour(Mask wanted) const { return look_up(image_, wanted, u_, v_, texels_, repeats_); }

    /// The slope of the image's brightness as a height: white stands a fiftieth of the image's width above black.
    Vec3 slope(Mask wanted, const Footprint& at) const {
        const bool grey16 = !image_.level(0).grey16.empty();
        const auto height = [&](Float du, Float dv) {
            return dot(look_up(image_, wanted, u_ + du, v_ + dv, texels_, repeats_, grey16),
                       Vec3(width_ * (0.02F / 3)));
        };
        const Float du = max(texels_, 1) / float(image_.level(0).width);
        const Float dv = max(texels_, 1) / float(image_.level(0).height);
        const Float here = height(0, 0);
        return at.along_u * ((height(du, 0) - here) / (du * width_)) +
               at.along_v * ((height(0, dv) - here) / (dv * height_));
    }

  private:
    const Mipmap& image_;
    Float width_;
    Float height_;
    Float u_;
    Float v_;
    Float texels_;
    Repeats repeats_;
};

/// 1 on the second colour's checks and 0 on the first's, fading to a half where checks are too small to see.
MINIRT_INLINE Float checker_share(const Footprint& at, float tile) {
    const float per_check = 1 / (tile > 0 ? tile : at.chart.check);
    // The nudge keeps rounding from speckling an edge that runs exactly along a row of pixels.
    const Float half = 0.5F * (floor(at.chart.u * per_check + 1e-4F) + floor(at.chart.v * per_check + 1e-4F));
    return mix(2.0F * (half - floor(half)), 0.5F, smoothstep(0.4F, 1.2F, max(at.size_u, at.size_v) * per_check));
}

/// Gives a patch its texture, checks and bumps.
MINIRT_STAGE void apply_pattern(const World& world, const Finish& finish, const Footprint& at, Mask wanted,
                                Patch& patch) {
    const auto image = [&](std::optional<std::uint32_t> index) {
        return index ? world.textures[*index].product.get() : nullptr;
    };
    if (const Mipmap* texture = image(finish.texture)) patch.colour = Decal(*texture, at, finish.tile).colour(wanted);
    if (finish.checker) patch.colour = mix(patch.colour, *finish.checker / 255.0F, checker_share(at, finish.tile));
    if (const Mipmap* bump = image(finish.bump))
        patch.smooth = unit(patch.smooth - Decal(*bump, at, finish.tile).slope(wanted, at));
}

MINIRT_KERNEL_END
