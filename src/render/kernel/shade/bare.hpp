#pragma once

#include "render/kernel/shade/sky.hpp"
#include "render/kernel/shapes/plane.hpp"
#include "render/kernel/trace/in_the_way.hpp"
#include "render/kernel/trace/pixel_grid.hpp"

MINIRT_KERNEL_BEGIN

/// Much of most pictures is bare sky, or bare wall in full light. A square that shows nothing else needs no stages:
/// it is coloured in one loop that keeps everything in registers.
class Bare {
  public:
    Bare() = default;

    /// Looks at what lies behind the tree's leaves.
    MINIRT_STAGE Bare(const Frame& frame, const PixelGrid& grid) {
        if (const PlaneInView* seen = grid.only_plane_in_view(frame)) {
            wall_ = &frame.world.solids.posed[seen->plane.index()];
            is_bare_ = is_simply_lit(frame, grid);
        } else {
            is_bare_ = std::ranges::none_of(frame.planes,
                                            [&](const PlaneInView& plane) { return grid.nearness(plane, 1) >= 0; });
        }
    }

    explicit operator bool() const { return is_bare_; }

    /// Calls `use` with the colours of a bundle within the square. `scratch` may be overwritten.
    template <class Use>
    MINIRT_STAGE void colour(const Frame& frame, const PixelGrid& grid, Vectors& scratch, const Use& use) const {
        if (wall_ == nullptr) return colour_sky(frame, grid, scratch), use(scratch);
        const Geometry<Plane> plane(*wall_, frame.eye);
        const glm::vec3 paint = wall_->paint.colour;
        glm::vec3 even = frame.ambient;
        for (const FrameLight& light : frame.lights) {
            if (light.is_sun)
                even +=
                    light.power * std::max(-std::copysign(1.0F, plane.height) * glm::dot(light.place, plane.up), 0.0F);
        }
        const Even base{paint * even};
        if (frame.lights.size() == 1 && !frame.lights[0].is_sun)
            return use(Lit<Even>{base, glow_of(frame.lights[0], grid, plane)});
        for (int i = 0; i < bundle_size; i += lanes) scratch.set(i, base[i]);
        for (const FrameLight& light : frame.lights) {
            if (light.is_sun) continue;
            const Lit<const Vectors&> lit{scratch, glow_of(light, grid, plane)};
            for (int i = 0; i < bundle_size; i += lanes) scratch.set(i, lit[i]);
        }
        use(scratch);
    }

  private:
    struct Even {
        glm::vec3 colour;
        MINIRT_INLINE Vec3 operator[](int /*i*/) const { return colour; }
    };

    /// A point light on the wall.
    struct Glow {
        Ramp ways;  ///< To the light, at any length, in the wall's own axes.
        glm::vec3 returned;
    };

    /// Colours with one more light added.
    template <class Before>
    struct Lit {
        Before before;
        Glow glow;

        MINIRT_INLINE Vec3 operator[](int i) const {
            const Vec3 way = glow.ways[i];
            return before[i] + Vec3(glow.returned) * (way.y * rough_inverse_sqrt(squared_length(way)));
        }
    };

    /// False if the wall is not plain, or if a light is not simple or might be blocked.
    MINIRT_INLINE bool is_simply_lit(const Frame& frame, const PixelGrid& grid) const {
        if (!frame.world.finishes[wall_->paint.material].plain || frame.backdrop.fog > 0) return false;
        if (frame.view.marked == wall_->paint.object) return false;
        const Geometry<Plane> plane(*wall_, frame.eye);
        Boxes corners{Vec3(far_away), Vec3(-far_away)};
        for (std::uint32_t first = 0; first < 4; first += lanes) {
            const Vec3 direction = grid.through_corner(lane_numbers() + first);
            const Vec3 point = direction * (plane.height / dot(direction, plane.up));
            corners = {min(corners.low, point), max(corners.high, point)};
        }
        const Extent box(corners);
        for (const FrameLight& light : frame.lights) {
            if (light.is_spot || light.falloff > 0 || !light.blockers_in_view.empty()) return false;
            if (might_be_shaded(frame, light, box)) return false;
        }
        return true;
    }

    MINIRT_INLINE static void colour_sky(const Frame& frame, const PixelGrid& grid, Vectors& colours) {
        const Backdrop sky = frame.backdrop;
        const bool even = sky.kind == Sky::Kind::gradient && sky.panorama == nullptr && sky.horizon == sky.zenith;
        for (int i = 0; i < bundle_size; i += lanes)
            colours.set(i, even ? Vec3(sky.horizon) : sky_colour(sky, unit(grid[i]), frame.eye.pixel));
    }

    /// The ray d meets the plane at d / w, where w = d . normal / height. So the way from there to the light, scaled
    /// by w, is light * w - d, which like w changes evenly across the picture.
    MINIRT_INLINE Glow glow_of(const FrameLight& light, const PixelGrid& grid, const Flat& plane) const {
        const glm::vec3 scaled = plane.up / plane.height;
        const float above = std::max(std::abs(plane.height) * (1 - glm::dot(light.place, scaled)), 0.0F);
        const glm::mat3 axes(wall_->axes);
        const auto way_from = [&](const glm::vec3& d) {
            const float w = glm::dot(d, scaled);
            const glm::vec3 way = light.place * w - d;
            return glm::vec3(glm::dot(way, axes[0]), above * w, glm::dot(way, axes[2]));
        };
        return {grid.mapped(way_from), wall_->paint.colour * light.power};
    }

    const Posed* wall_ = nullptr;
    bool is_bare_ = false;
};

MINIRT_KERNEL_END
