#pragma once

#include "render/kernel/shade/sampling.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr int block_side = 4;
inline constexpr int bundle_side = 16;

/// The column and row of each ray of a camera's bundle.
template <bool row>
inline constexpr Floats place_in_bundle = [] {
    Floats places{};
    for (int i = 0; i < bundle_size; ++i) {
        const int ray = i % block_size;
        const int block = i / block_size;
        places.values[i] = static_cast<float>(row ? block / 4 * block_side + ray / block_side
                                                  : block % 4 * block_side + ray % block_side);
    }
    return places;
}();

/// The rays through one square of pixels.
class CameraRays {
  public:
    /// `corner` is where the first ray crosses the picture, in pixels from its middle.
    CameraRays(const Frame& frame, glm::vec2 corner)
        : frame_(frame),
          corner_(corner),
          first_(frame.forward + frame.right * corner.x + frame.down * corner.y),
          right_(frame.right),
          down_(frame.down) {}

    /// Expects the origins and the ways travelled to be zero already.
    MINIRT_STAGE void trace_from_eye(Bundle& rays, Hits& hits) const {
        const CameraRays camera = *this;  // A copy stays in registers while the rays are written.
        for (int i = 0; i < bundle_size; i += lanes) {
            rays.direction.set(i, unit(camera.through(place_in_bundle<false>[i], place_in_bundle<true>[i])));
            rays.limit.set(i, far_away);
        }
        forget_hits(frame_, rays, hits);
        Search search(frame_, NearestHit{rays, hits});
        meet_planes_in_view(search);
        if (frame_.world.solids.tree.empty()) return;
        Shafts shafts(outline(), frame_.eye_in_tree);
        search.meet_tree(shafts, all_sixteen);
    }

    /// Each ray starts somewhere on the lens, and meets the pinhole's ray where the picture is in focus.
    MINIRT_STAGE void trace_from_lens(const Draw& draw, const Ints& pixels, Bundle& rays, Hits& hits) const {
        const float spread = frame_.lens_radius / frame_.eye.pixel;
        const auto focus = static_cast<float>(frame_.view.camera.focus);
        for (int i = 0; i < bundle_size; i += lanes) {
            const auto [u, v] = draw.in_disk(pixels[i]);
            const Vec3 origin = (Vec3(frame_.right) * u + Vec3(frame_.down) * v) * spread;
            const Vec3 target = through(place_in_bundle<false>[i], place_in_bundle<true>[i]) * focus;
            rays.set(i, {origin, unit(target - origin), frame_.lens_radius, far_away});
        }
        find_hits(frame_, rays, hits);
    }

  private:
    MINIRT_INLINE Vec3 through(Float column, Float row) const {
        return first_ + Vec3(right_) * column + Vec3(down_) * row;
    }

    /// Leaves out each plane that is behind the eye, or behind another plane, over the whole square.
    MINIRT_INLINE void meet_planes_in_view(Search<NearestHit>& search) const {
        const glm::vec2 middle = corner_ + (bundle_side - 1) / 2.0F;
        const auto nearness = [&](const PlaneInView& plane, float sign) {
            const float spread = (std::abs(plane.per_pixel.x) + std::abs(plane.per_pixel.y)) * (bundle_side / 2.0F);
            return plane.at_middle + glm::dot(plane.per_pixel, middle) +
                   sign * (spread + 1e-3F * std::abs(plane.at_middle));
        };
        float backmost = 0;
        for (const PlaneInView& plane : frame_.planes) backmost = std::max(backmost, nearness(plane, -1));
        for (const PlaneInView& plane : frame_.planes) {
            if (nearness(plane, 1) >= backmost) search.meet(plane.plane.link, Selection{all_sixteen});
        }
    }

    /// A block's rays lie between those at its corners, so there is no need to look at the rest.
    MINIRT_INLINE Outline outline() const {
        Outline result;
        result.heading = Heading::of(first_ + (right_ + down_) * (bundle_side / 2.0F));
        result.near_depth = 0;
        result.length = 1;
        const Vec3 start = result.heading.turn(first_);
        const Vec3 right = result.heading.turn(frame_.right);
        const Vec3 down = result.heading.turn(frame_.down);
        result.wild = test_sixteen([&](int i) {
            const Vec3 first =
                start + (right * place_in_bundle<false>[i] + down * place_in_bundle<true>[i]) * block_side;
            Vec3 low(far_away);
            Vec3 high(-far_away);
            Mask wild = mask_of(0);
#pragma GCC unroll 4
            for (int corner = 0; corner < 4; ++corner) {
                const Vec3 ray =
                    first + right * float(corner % 2 * (block_side - 1)) + down * float(corner / 2 * (block_side - 1));
                const Vec3 crossing = ray * (1.0F / max(ray.z, 1e-6F));
                wild = wild | (ray.z < least_advance * max(abs(ray.x), abs(ray.y)));
                low = min(low, crossing);
                high = max(high, crossing);
            }
            const std::array<Float, 4> sides{low.x, low.y, -high.x, -high.y};
            for (int side = 0; side < 4; ++side) {
                result.near[side].set(i, 0.0F);
                result.far[side].set(i, sides[side]);
            }
            result.start.set(i, 0.0F);
            result.end.set(i, far_away);
            return wild;
        });
        return result;
    }

    const Frame& frame_;
    glm::vec2 corner_;
    glm::vec3 first_;
    glm::vec3 right_;
    glm::vec3 down_;
};

MINIRT_KERNEL_END
