#pragma once

#include "render/kernel/accel/occluded.hpp"
#include "render/kernel/integrator/interaction_stage.hpp"
#include "render/kernel/light/light.hpp"

KERNEL_NAMESPACE_BEGIN

/// Much of most pictures is open sky, or a plain wall in full light. A square of pixels that shows nothing else needs
/// no rays and no stages: it is shaded in one loop that keeps everything in registers.
class OpenView {
  public:
    OpenView() = default;

    /// For a square that sees no leaf of the tree: decides whether it is all sky, or all one unshadowed plane.
    /// `planes` is overwritten.
    KERNEL_NOINLINE OpenView(const TraversalContext& traversal, const PixelSquare& square,
                             std::vector<Primitive>& planes) {
        const bool is_covered = square.list_planes(*traversal.render, planes);
        is_open_ = planes.empty();
        if (!is_covered || planes.size() != 1) return;
        wall_ = &record_of<Plane>(traversal.root, planes[0]);
        plane_ = shape_of<Plane>(traversal.root, planes[0]);
        is_open_ = is_plainly_lit(traversal, square);
    }

    explicit operator bool() const { return is_open_; }

    /// Calls `use` with the radiance of a stream within the square. `scratch` may be overwritten.
    template <class Use>
    KERNEL_NOINLINE void shade(const RenderContext& context, const PixelSquare& square, Vec3Column& scratch,
                               const Use& use) const {
        if (wall_ == nullptr) return shade_sky(context, square, scratch), use(scratch);
        const Vec3 colour = wall_->attributes.colour;
        Vec3 even = ambient_term(colour, context.ambient, 1, 0);
        for (const RenderLight& light : context.lights) {
            if (light.data.is_sun)
                even = even + lambert(colour, glm::dot(light.data.position, facing_normal())) * light.data.intensity;
        }
        if (context.lights.size() == 1 && !context.lights[0].data.is_sun)
            return use(lit_by(context.lights[0].data, square, first_lane(even)));
        for (int i = 0; i < stream_size; i += lanes) scratch.set(i, even);
        for (const RenderLight& light : context.lights) {
            if (light.data.is_sun) continue;
            const LitWall lit = lit_by(light.data, square, {});
            for (int i = 0; i < stream_size; i += lanes) scratch.set(i, scratch[i] + lit[i]);
        }
        use(scratch);
    }

  private:
    /// A point light on the wall, added to an even radiance.
    struct LitWall {
        RayGrid to_light;  ///< From each pixel's point, at any length, in the wall's own axes.
        vec3 albedo;       ///< Times the light's intensity.
        vec3 even;

        KERNEL Vec3 at(Float column, Float row) const {
            const Vec3 way = to_light.first + Vec3(to_light.right) * column + Vec3(to_light.down) * row;
            return even + lambert(albedo, way.y * rough_inverse_sqrt(length_squared(way)));
        }

        KERNEL Vec3 operator[](int i) const { return at(place_in_stream<false>[i], place_in_stream<true>[i]); }
    };

    vec3 facing_normal() const { return plane_.normal * -std::copysign(1.0F, plane_.height); }

    /// False if the wall is not plain, or if a light is not uniform or might be blocked.
    KERNEL bool is_plainly_lit(const TraversalContext& traversal, const PixelSquare& square) const {
        const RenderContext& context = *traversal.render;
        if (context.world.materials[wall_->attributes.material].features != 0 || context.environment.extinction > 0)
            return false;
        if (context.view.marked &&
            context.world.is_among(wall_->attributes.object, wall_->attributes.copy, *context.view.marked))
            return false;
        Boxes corners = Boxes::empty();
        for (std::uint32_t first = 0; first < 4; first += lanes) {
            const Ray ray{Vec3(0.0F), square.corner_direction(lane_numbers() + first), 0, 0, 0, true};
            corners = corners.grown(ray.direction * intersect_plane(plane_, ray));
        }
        const vec3 low = min_of_lanes(corners.low);
        const vec3 high = max_of_lanes(corners.high);
        return std::ranges::all_of(context.lights, [&](const RenderLight& light) {
            return is_uniform(light.data) && light.planes_between_eye_and_light.empty() &&
                   !may_be_occluded(traversal, light.data, low, high);
        });
    }

    KERNEL static void shade_sky(const RenderContext& context, const PixelSquare& square, Vec3Column& radiance) {
        const EnvironmentData sky = context.environment;
        for (int i = 0; i < stream_size; i += lanes)
            radiance.set(i,
                         dithered_sky(sky, context.panorama, safe_normalize(square.direction(i)), dither_pattern[i]));
    }

    /// The ray d hits the wall at d / w, where w is the inverse of its distance. So the way from there to the light,
    /// times w, is light * w - d, which is a linear map of d.
    KERNEL LitWall lit_by(const LightData& light, const PixelSquare& square, const vec3& even) const {
        const vec3 to_w = plane_.normal / plane_.height;
        const mat3 axes(wall_->axes);
        const float above = std::abs(plane_.height) + glm::dot(light.position, facing_normal());
        const mat3 by_rows(glm::dot(light.position, axes[0]) * to_w - axes[0], above * to_w,
                           glm::dot(light.position, axes[2]) * to_w - axes[2]);
        return {square.grid().transformed(glm::transpose(by_rows)), wall_->attributes.colour * light.intensity, even};
    }

    const ShapeRecord* wall_ = nullptr;
    PlaneData plane_{};
    bool is_open_ = false;
};

KERNEL_NAMESPACE_END
