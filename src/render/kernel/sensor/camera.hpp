#pragma once

#include "render/kernel/accel/entry_points.hpp"
#include "render/kernel/core/lens.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int packet_side = 4;
inline constexpr int stream_side = 16;

/// The column or row of each ray of a camera's stream.
template <bool is_row>
inline constexpr FloatColumn place_in_stream = [] {
    FloatColumn places{};
    for (int i = 0; i < stream_size; ++i) {
        const int ray = i % packet_size;
        const int packet = i / packet_size;
        const int place = is_row ? packet / squares_per_side * packet_side + ray / packet_side
                                 : packet % squares_per_side * packet_side + ray % packet_side;
        places.values[i] = static_cast<float>(place);
    }
    return places;
}();

/// The reverse.
constexpr int ray_in_stream(int column, int row) {
    return (row / packet_side * squares_per_side + column / packet_side) * packet_size +
           row % packet_side * packet_side + column % packet_side;
}

/// One sample's rays through a square of pixels. Its directions are not unit vectors: each goes one unit forward.
class PixelSquare {
  public:
    /// `corner` is the top left pixel.
    KERNEL PixelSquare(const TileSample& sample, glm::ivec2 corner, int side)
        : side_(static_cast<float>(side)),
          corner_(glm::vec2(corner) + sample.first_ray),
          forward_(sample.context.forward),
          right_(sample.context.right),
          down_(sample.context.down) {}

    /// It is measured from the middle of the picture, so that the middle row and column are exact.
    KERNEL Vec3 direction(Float column, Float row, const Vec3& forward) const {
        return forward + Vec3(right_) * (corner_.x + column) + Vec3(down_) * (corner_.y + row);
    }

    /// For the vector that starts at ray i of a stream.
    KERNEL Vec3 direction(int i) const {
        return direction(place_in_stream<false>[i], place_in_stream<true>[i], forward_);
    }

    /// The same without the unit forward.
    KERNEL Vec3 sideways_part(int i) const {
        return direction(place_in_stream<false>[i], place_in_stream<true>[i], Vec3(0.0F));
    }

    /// Corners are numbered from 0 to 3, and then again.
    KERNEL Vec3 corner_direction(Int n) const {
        return direction(to_float(n & 1U) * (side_ - 1), to_float((n >> 1) & 1U) * (side_ - 1), forward_);
    }

    KERNEL RayGrid grid() const { return {forward_ + right_ * corner_.x + down_ * corner_.y, right_, down_, side_}; }

    /// Lists the planes that a pinhole camera might see here: not those behind it, or wholly behind another plane.
    /// Returns whether every ray hits one of them.
    KERNEL bool list_planes(const RenderContext& context, std::vector<Primitive>& planes) const {
        float backmost = 0;
        for (const VisiblePlane& plane : context.planes) {
            if (!plane.has_holes) backmost = std::max(backmost, inverse_depth_bound(plane, -1));
        }
        planes.clear();
        for (const VisiblePlane& plane : context.planes) {
            if (inverse_depth_bound(plane, 1) >= backmost) planes.push_back(plane.primitive);
        }
        return backmost > 0;
    }

  private:
    /// Over the whole square: the lower bound for a `sign` of -1, and the upper for 1.
    KERNEL float inverse_depth_bound(const VisiblePlane& plane, float sign) const {
        const float spread = (std::abs(plane.per_pixel.x) + std::abs(plane.per_pixel.y)) * (side_ / 2);
        const float middle = plane.inverse_depth + glm::dot(plane.per_pixel, corner_ + (side_ - 1) / 2);
        return middle + sign * (spread + 1e-3F * std::abs(plane.inverse_depth));
    }

    float side_;
    glm::vec2 corner_;  ///< Where the first ray crosses the picture, in pixels from its middle.
    vec3 forward_;
    vec3 right_;
    vec3 down_;
};

KERNEL_NOINLINE void generate_pinhole_rays(const PixelSquare square, RayStream& rays) {
    if (rays.apex.kind != Apex::Kind::start) rays = {.apex = {Apex::Kind::start}};
    for (int i = 0; i < stream_size; i += lanes) {
        rays.direction.set(i, safe_normalize(square.direction(i)));
        rays.t_max.set(i, infinity);
    }
}

KERNEL Ray lens_ray(const RenderContext& context, const Vec3& sideways, Point2 in_disk) {
    return lens_ray(context.camera_data(), sideways, in_disk);
}

KERNEL_NOINLINE void generate_lens_rays(const TileSample& sample, const PixelSquare square, const IntColumn& pixels,
                                        RayStream& rays) {
    rays.apex = {Apex::Kind::wide, sample.context.origin.eye};
    const SampleData random = sample.dimension(Sampler::Use::lens);
    for (int i = 0; i < stream_size; i += lanes)
        rays.set(i, lens_ray(sample.context, square.sideways_part(i), sample_disk(random, pixels[i])));
}

KERNEL_NAMESPACE_END
