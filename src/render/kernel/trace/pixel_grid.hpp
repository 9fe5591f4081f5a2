#pragma once

#include "render/frame.hpp"
#include "render/kernel/trace/outline.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr int block_side = 4;
inline constexpr int bundle_side = 16;

/// The column or row of each ray of a camera's bundle.
template <bool row>
inline constexpr Floats place_in_bundle = [] {
    Floats places{};
    for (int i = 0; i < bundle_size; ++i) {
        const int ray = i % block_size;
        const int block = i / block_size;
        const int place = row ? block / 4 * block_side + ray / block_side : block % 4 * block_side + ray % block_side;
        places.values[i] = static_cast<float>(place);
    }
    return places;
}();

/// A vector that changes evenly across a bundle.
struct Ramp {
    glm::vec3 first;
    glm::vec3 right;
    glm::vec3 down;

    MINIRT_INLINE Vec3 operator[](int i) const {
        return first + Vec3(right) * place_in_bundle<false>[i] + Vec3(down) * place_in_bundle<true>[i];
    }
};

/// The directions from the eye through a square of pixels. They are not unit vectors: each goes one unit forward.
class PixelGrid {
  public:
    /// `corner` is the top left pixel.
    MINIRT_INLINE PixelGrid(const Pass& pass, glm::ivec2 corner, int side)
        : side_(static_cast<float>(side)),
          corner_(glm::vec2(corner) + pass.first_ray),
          middle_(pass.frame.forward),
          right_(pass.frame.right),
          down_(pass.frame.down) {}

    /// It is measured from the middle of the picture, so that the middle row and column are exact.
    MINIRT_INLINE Vec3 through(Float column, Float row) const {
        return middle_ + Vec3(right_) * (corner_.x + column) + Vec3(down_) * (corner_.y + row);
    }

    /// Corners are numbered from 0 to 3, and then again.
    MINIRT_INLINE Vec3 through_corner(Int n) const {
        return through(to_float(n & 1U) * (side_ - 1), to_float((n >> 1) & 1U) * (side_ - 1));
    }

    /// The vector that starts at ray i of a bundle.
    MINIRT_INLINE Vec3 operator[](int i) const { return through(place_in_bundle<false>[i], place_in_bundle<true>[i]); }

    /// What a linear map makes of the directions.
    template <class Map>
    MINIRT_INLINE Ramp mapped(const Map& map) const {
        return {map(top_left()), map(right_), map(down_)};
    }

    /// A bound on one over a plane's depth within the square: the lower for a `side` of -1, and the upper for 1.
    MINIRT_INLINE float nearness(const PlaneInView& plane, float side) const {
        const float spread = (std::abs(plane.per_pixel.x) + std::abs(plane.per_pixel.y)) * (side_ / 2);
        const float middle = plane.at_middle + glm::dot(plane.per_pixel, corner_ + (side_ - 1) / 2);
        return middle + side * (spread + 1e-3F * std::abs(plane.at_middle));
    }

    /// Leaves out each plane that is behind the eye, or behind another plane, over the whole square.
    template <class Use>
    MINIRT_INLINE void for_each_plane_in_view(const Frame& frame, const Use& use) const {
        float backmost = 0;
        for (const PlaneInView& plane : frame.planes) backmost = std::max(backmost, nearness(plane, -1));
        for (const PlaneInView& plane : frame.planes) {
            if (nearness(plane, 1) >= backmost) use(plane);
        }
    }

    /// The plane that every ray meets before any other, if there is one.
    MINIRT_INLINE const PlaneInView* only_plane_in_view(const Frame& frame) const {
        int count = 0;
        const PlaneInView* only = nullptr;
        for_each_plane_in_view(frame, [&](const PlaneInView& plane) {
            ++count;
            only = &plane;
        });
        return count == 1 && nearness(*only, -1) > 0 ? only : nullptr;
    }

    /// Of its 4x4 smaller squares. A square's rays lie between those at its corners, so the rest need no look.
    MINIRT_INLINE Outline outline() const {
        const float size = side_ / 4;

        Outline result;
        result.heading = Heading::of(top_left() + (right_ + down_) * (2 * size));
        result.near_depth = 0;
        result.length = 1e16F;  // Past everything, so that the slopes are not lost in the rounding of the eye's place.
        const Vec3 start = result.heading.turn(top_left());
        const Vec3 right = result.heading.turn(right_);
        const Vec3 down = result.heading.turn(down_);
        result.wild = test_sixteen([&](int i) {
            const Vec3 first = start + (right * place_in_bundle<false>[i] + down * place_in_bundle<true>[i]) * size;
            const Vec3 next = first + right * (size - 1);
            const std::array<Vec3, 4> corners{first, next, first + down * (size - 1), next + down * (size - 1)};
            Boxes crossings{Vec3(far_away), Vec3(-far_away)};
            Mask wild = mask_of(0);
#pragma GCC unroll 4
            for (const Vec3& ray : corners) {
                const Vec3 crossing = ray * (result.length / max(ray.z, 1e-6F));
                wild = wild | (ray.z < least_advance * max(abs(ray.x), abs(ray.y)));
                crossings = {min(crossings.low, crossing), max(crossings.high, crossing)};
            }
            const std::array<Float, 4> sides{crossings.low.x, crossings.low.y, -crossings.high.x, -crossings.high.y};
#pragma GCC unroll 4
            for (int n = 0; n < 4; ++n) {
                result.near[n].set(i, 0.0F);
                result.far[n].set(i, sides[n]);
            }
            result.start.set(i, 0.0F);
            result.end.set(i, far_away);
            return wild;
        });
        return result;
    }

  private:
    MINIRT_INLINE glm::vec3 top_left() const { return middle_ + right_ * corner_.x + down_ * corner_.y; }

    float side_;
    glm::vec2 corner_;  ///< Where the first ray crosses the picture, in pixels from its middle.
    glm::vec3 middle_;
    glm::vec3 right_;
    glm::vec3 down_;
};

MINIRT_KERNEL_END
