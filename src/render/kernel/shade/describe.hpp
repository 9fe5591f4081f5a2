#pragma once

#include "render/kernel/shade/finishing.hpp"
#include "render/kernel/shade/pattern.hpp"
#include "render/kernel/shade/sky.hpp"

#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

/// Turns a bundle's hits into surfaces, and starts its colours with all that no light affects.
///
/// It takes one primitive at a time, through all the neighbouring vectors that hold it, so nothing is gathered.
class Describer {
  public:
    Describer(const Frame& frame, const Bundle& rays, const Hits& hits, Surfaces& surfaces, Vectors& colours)
        : frame_(frame), rays_(rays), hits_(hits), surfaces_(surfaces), colours_(colours) {}

    MINIRT_STAGE void describe_all() {
        surfaces_.forget();
        pending_.fill(all_lanes);
        for (int i = 0; i < rays_.size; i += lanes) {
            while (pending_[i / lanes] != 0) {
                const Primitive primitive{hits_.primitive.values[i + *EachBit{pending_[i / lanes]}]};
                if (primitive) {
                    with_shape(primitive.kind(), [&]<class S>() { describe_run<S>(primitive, i); });
                } else {
                    describe_sky(i);
                }
            }
        }
        surfaces_.low = on_plane_ ? lowest(box_.low) : glm::vec3(0);
        surfaces_.high = on_plane_ ? highest(box_.high) : glm::vec3(0);
    }

  private:
    MINIRT_INLINE Slot slot(int i, Mask mask) const { return {surfaces_, colours_, i, mask}; }

    /// Calls `work(i, mask)` from the vector at `first` on, until one holds none of the primitive.
    template <class Work>
    MINIRT_INLINE void for_run(Primitive primitive, int first, const Work& work) {
        for (int i = first, size = rays_.size; i < size; i += lanes) {
            const Mask mask = hits_.primitive[i] == primitive.link;
            if (!any(mask)) return;
            pending_[i / lanes] &= ~bits_of(mask);
            work(i, mask);
        }
    }

    MINIRT_STAGE void describe_sky(int first) {
        const Backdrop sky = frame_.backdrop;
        for_run({}, first, [&](int i, Mask mask) {
            const Vec3 none(0.0F);
            slot(i, mask).set(none, none, none, sky_colour(sky, rays_.direction[i], frame_.eye.pixel));
        });
    }

    template <class S>
    MINIRT_STAGE void describe_run(Primitive primitive, int first) {
        const Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        const Paint paint = record_of<S>(frame_.world.solids, primitive).paint;
        const Finish& finish = frame_.world.finishes[paint.material];
        const Clearance clearance{is_solved<S> && !frame_.marches() ? 2 * solved_tolerance : 3 * shape.blur,
                                  shape.error, std::is_same_v<S, Sphere> && !frame_.marches()};
        surfaces_.any_hit = true;
        (std::is_same_v<S, Plane> ? on_plane_ : surfaces_.on_tree) = true;
        if (!finish.plain || frame_.backdrop.fog > 0) return describe_fancy_run<S>(primitive, first, clearance);
        const glm::vec3 ambient = frame_.ambient;
        Boxes box = box_;
        for_run(primitive, first, [&](int i, Mask mask) {
            const Ray ray = rays_[i];
            const Patch patch = patch_of(shape, paint, ray, i, mask);
            const Landing landing(ray, patch, clearance);
            slot(i, mask).set(landing.front, patch.smooth * landing.side, patch.colour, patch.colour * ambient);
            if constexpr (std::is_same_v<S, Plane>) box = grown(box, mask, landing.front);
        });
        if constexpr (std::is_same_v<S, Plane>) box_ = box;
    }

    template <class S>
    MINIRT_STAGE void describe_fancy_run(Primitive primitive, int first, Clearance clearance) {
        const Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        const auto& record = record_of<S>(frame_.world.solids, primitive);
        const Finish& finish = frame_.world.finishes[record.paint.material];
        const Pose pose = finish.has_pattern() ? pattern_pose(record, finish, frame_.eye) : Pose();
        for_run(primitive, first, [&](int i, Mask mask) {
            const Ray ray = rays_[i];
            Patch patch = patch_of(shape, record.paint, ray, i, mask);
            if (finish.has_pattern()) {
                apply_pattern(frame_.world, finish, footprint(shape, pose, patch, ray, i, mask), mask, patch);
            }
            write_finished(frame_, slot(i, mask), ray, patch, finish, clearance, shape.thin);
            if constexpr (std::is_same_v<S, Plane>) box_ = grown(box_, mask, surfaces_.point[i]);
        });
    }

    template <class S>
    MINIRT_INLINE Patch patch_of(const Geometry<S>& shape, const Paint& paint, const Ray& ray, int i, Mask mask) const {
        Patch patch(ray.at(select(mask, ray.limit, 0)), paint.colour);
        if constexpr (std::is_same_v<S, Mesh>) {
            shape.describe(patch, hits_.face, i, mask);
        } else if constexpr (requires { shape.describe(patch); }) {
            shape.describe(patch);
        } else {
            patch.normal = patch.smooth = shape.normal(patch.point);
        }
        return patch;
    }

    template <class S>
    MINIRT_STAGE Footprint footprint(const Geometry<S>& shape, const Pose& pose, const Patch& patch, const Ray& ray,
                                     int i, Mask mask) const {
        const Vec3 normal = into(pose.axes, patch.normal);
        // Away from the middle of the picture, a pixel spans a smaller angle.
        const Float narrowing =
            select(ray.travelled > frame_.lens_radius, 1, square(dot(ray.direction, frame_.forward)));
        const Float width = (ray.travelled + select(mask, ray.limit, 1)) * narrowing * frame_.sample_width;
        return footprint_of(patch, ray.direction, width, [&](const Vec3& point) {
            if constexpr (std::is_same_v<S, Mesh>) {
                return shape.chart(pose.local(point), hits_.face, i, mask);
            } else {
                return shape.chart(pose.local(point), normal);
            }
        });
    }

    const Frame& frame_;
    const Bundle& rays_;
    const Hits& hits_;
    Surfaces& surfaces_;
    Vectors& colours_;
    std::array<std::uint16_t, bundle_size / lanes> pending_;
    bool on_plane_ = false;
    Boxes box_{Vec3(far_away), Vec3(-far_away)};
};

MINIRT_KERNEL_END
