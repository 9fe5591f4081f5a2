#pragma once

// Temporal anti-aliasing, as in Karis, "High quality temporal supersampling", 2014. Each pixel finds where its point
// was in the last frame, and takes most of its colour from there, unless the point was hidden or now looks different.

#include "render/post/frame_blend.hpp"
#include "render/post/kernel/pixels.hpp"

KERNEL_NAMESPACE_BEGIN

/// A new frame has a weight of at least one over this.
inline constexpr float max_blended_frames = 12;

/// Depths within this ratio are those of one surface.
inline constexpr float depth_tolerance = 1.1F;

/// Frames are blended in this form, in which nothing exceeds 1, so that a bright edge is smooth and leaves no trail.
KERNEL Vec3 compress(const Vec3& colour) { return colour * (1.0F / (1.0F + max_component(colour))); }
KERNEL Vec3 expand(const Vec3& colour) { return colour * (1.0F / max(1.0F - max_component(colour), 1e-4F)); }

KERNEL_NOINLINE void compress_row(const FrameBlend& blend, int y) {
    for (int x = 0; x < blend.planes.stride(); x += lanes) {
        const PixelRun pixels(blend.passes, x, y);
        const std::ptrdiff_t at = blend.planes.offset(x, y);
        const Vec3 colour = compress(pixels.read_radiance(blend.picture.colour));
        const Float depth = sanitize(pixels.read(blend.passes.depth), 0, max_depth);
        store_planes(blend.colour, at, colour);
        store(blend.noise + at, max_component(abs(compress(pixels.read_radiance(blend.passes.colour)) - colour)));
        store(blend.inverse_depth + at, select(depth > min_depth, 1.0F / depth, 0.0F));
    }
}

/// The colours and depths that a pixel's history may have.
struct Neighbourhood {
    Vec3 darkest;
    Vec3 brightest;
    Float farthest;  ///< An inverse depth, as is `nearest`.
    Float nearest;
};

/// Those of the 3x3 pixels around it, with room for the blotches that the filter leaves where there was much noise.
KERNEL Neighbourhood neighbourhood_at(const FrameBlend& blend, int x, int y) {
    constexpr float blotch_per_noise = 0.4F;
    Neighbourhood around{Vec3(1.0F), Vec3(0.0F), infinity, 0.0F};
    Float noise = 0.0F;
    for_each_neighbour(blend.passes, x, y, 1, [&](int dx, int dy, Mask is_inside) KERNEL_LAMBDA {
        const auto read = [&](const float* plane) KERNEL_LAMBDA {
            return select(is_inside, load(plane + blend.planes.offset(x + dx, y + dy)),
                          load(plane + blend.planes.offset(x, y)));
        };
        const Vec3 colour(read(blend.colour[0]), read(blend.colour[1]), read(blend.colour[2]));
        const Float inverse_depth = read(blend.inverse_depth);
        around = {min(around.darkest, colour), max(around.brightest, colour), min(around.farthest, inverse_depth),
                  max(around.nearest, inverse_depth)};
        noise += read(blend.noise);
    });
    const Vec3 slack(noise * (blotch_per_noise / 9));
    return {max(around.darkest - slack, Vec3(0.0F)), around.brightest + slack, around.farthest, around.nearest};
}

/// A vector of pixels' places along one axis of the history, and the Catmull-Rom weights of the four pixels around
/// each. Linear interpolation would blur the picture a little more with each frame.
struct CubicTaps {
    std::array<std::array<std::uint32_t, lanes>, 4> index;
    std::array<std::array<float, lanes>, 4> weight;
    Int nearest;

    KERNEL CubicTaps(Float place, int size) {
        const auto last = static_cast<float>(size - 1);
        const Float inside = sanitize(place, 0, last);
        const Float whole = floor(inside);
        const Float t = inside - whole;
        const Float u = 1.0F - t;
        for (int n = 0; n < 4; ++n) store(index[n].data(), to_int(clamp(whole + static_cast<float>(n - 1), 0, last)));
        store(weight[0].data(), -0.5F * t * u * u);
        store(weight[1].data(), 1.0F + t * t * (1.5F * t - 2.5F));
        store(weight[2].data(), 1.0F + u * u * (1.5F * u - 2.5F));
        store(weight[3].data(), -0.5F * u * t * t);
        nearest = to_int(inside + 0.5F);
    }
};

struct HistorySample {
    Vec3 colour;
    Float frames;
    Float inverse_depth;
};

/// It goes pixel by pixel, with a pixel's four numbers in one load, which is several times as fast as gathering.
KERNEL HistorySample sample_history(const HistoryFrame& history, Float column, Float row) {
    const CubicTaps across(column, history.width);
    const CubicTaps down(row, history.height);
    std::array<std::array<float, lanes>, 4> sums;
    for (int lane = 0; lane < lanes; ++lane) {
        HistoryPixel sum{};
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
            const HistoryPixel* pixels = &history.pixels[std::size_t{down.index[j][lane]} * history.width];
            HistoryPixel along{};
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) along += pixels[across.index[i][lane]] * across.weight[i][lane];
            sum += along * down.weight[j][lane];
        }
        for (int n = 0; n < 4; ++n) sums[n][lane] = sum[n];
    }
    const Int nearest = down.nearest * static_cast<std::uint32_t>(history.width) + across.nearest;
    return {{load(sums[0].data()), load(sums[1].data()), load(sums[2].data())},
            load(sums[3].data()),
            gather(history.inverse_depth.data(), nearest)};
}

/// What the last frame showed of these pixels' points. The frame count is zero for those that it did not show.
KERNEL HistorySample reproject(const FrameBlend& blend, int x, int y, Float inverse_depth,
                               const Neighbourhood& around) {
    const Reprojection& motion = blend.reprojection;
    const Vec3 direction = safe_normalize(motion.to_direction * Vec3(columns_from(x), static_cast<float>(y), 1.0F));
    // The offset from the earlier eye, over the depth.
    const Vec3 offset = direction + Vec3(motion.eye_motion) * inverse_depth;
    const Vec3 projected = motion.to_earlier * offset;
    const Float column = projected.x / nonzero(projected.z);
    const Float row = projected.y / nonzero(projected.z);
    const auto is_within = [](Float place, int size)
                               KERNEL_LAMBDA { return place > -0.5F && place < static_cast<float>(size) - 0.5F; };
    HistorySample seen = sample_history(blend.earlier, column, row);
    const Float found = seen.inverse_depth * length(offset);
    const Mask was_seen = projected.z > 0.0F && is_within(column, blend.earlier.width) &&
                          is_within(row, blend.earlier.height) && found * depth_tolerance >= around.farthest &&
                          found <= around.nearest * depth_tolerance;
    seen.frames = select(was_seen, max(seen.frames, 0.0F), 0.0F);
    return seen;
}

KERNEL void remember(HistoryFrame& history, int x, int y, const Vec3& colour, Float frames) {
    std::array<std::array<float, lanes>, 4> parts;
    store_planes({parts[0].data(), parts[1].data(), parts[2].data()}, 0, colour);
    store(parts[3].data(), frames);
    HistoryPixel* pixels = &history.pixels[static_cast<std::size_t>(y) * history.width + x];
    for (int lane = 0; lane < std::min(history.width - x, int{lanes}); ++lane)
        pixels[lane] = HistoryPixel{parts[0][lane], parts[1][lane], parts[2][lane], parts[3][lane]};
}

KERNEL_NOINLINE void blend_row(const FrameBlend& blend, int y) {
    for (int x = 0; x < blend.passes.width; x += lanes) {
        const std::ptrdiff_t at = blend.planes.offset(x, y);
        const Neighbourhood around = neighbourhood_at(blend, x, y);
        // A pixel at an edge mixes both sides. It counts as part of the nearer one, so that it is not left behind.
        const Float own = load(blend.inverse_depth + at);
        const Float inverse_depth = select(around.nearest > own * depth_tolerance, around.nearest, own);
        const HistorySample seen = reproject(blend, x, y, inverse_depth, around);
        const Float frames = min(seen.frames + 1.0F, max_blended_frames);
        const Vec3 earlier = min(max(seen.colour, around.darkest), around.brightest);
        const Vec3 colour = mix(earlier, load_planes(blend.colour, at), 1.0F / frames);
        const PixelRun pixels(blend.passes, x, y);
        pixels.write(blend.picture.colour, expand(colour));
        pixels.write(blend.next.inverse_depth, inverse_depth);
        remember(blend.next, x, y, colour, frames);
    }
}

KERNEL_NAMESPACE_END
