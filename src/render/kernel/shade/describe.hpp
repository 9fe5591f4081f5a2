#pragma once

#include "render/kernel/shade/finishing.hpp"
#include "render/kernel/shade/pattern.hpp"
#include "render/kernel/shade/sketch.hpp"
#include "render/kernel/shade/sky.hpp"

MINIRT_KERNEL_BEGIN

/// Turns a bundle's hits into surfaces, and starts its colours with all that no light affects.
class Describer {
  public:
    Describer(const Frame& frame, const Bundle& rays, const Hits& hits, Surfaces& surfaces, Vectors& colours)
        : frame_(frame), rays_(rays), hits_(hits), surfaces_(surfaces), colours_(colours) {}

    MINIRT_STAGE void describe_all() {
        surfaces_.forget();
        Sketch sketch(frame_, rays_, surfaces_);
        Spots alike;
        Spots others;
        for (Spots spots(hits_, rays_.size); spots.size() > 0;) {
            spots.take_one_kind(alike);
            const Primitive first = alike[0].primitive;
            surfaces_.any_hit |= static_cast<bool>(first);
            surfaces_.on_tree |= first && first.kind() != kind_of<Plane>;
            sketch.add(alike, others);
        }
        sketch.finish(hits_, others, colours_);
        for (int n = 0; n < others.size();) {
            const Primitive primitive = others[n].primitive;
            n = primitive ? with_shape(primitive.kind(), [&]<class S>() { return describe_run<S>(others, n); })
                          : describe_sky(others, n);
        }
    }

  private:
    /// Calls `work(i, mask)` for the spot at `first` and those next to it on the same primitive. Returns their end.
    template <class Work>
    MINIRT_INLINE static int for_run(const Spots& spots, int first, const Work& work) {
        int n = first;
        for (; n < spots.size() && spots[n].primitive == spots[first].primitive; ++n) work(spots[n].i, spots[n].mask);
        return n;
    }

    MINIRT_INLINE Slot slot(int i, Mask mask) const { return {surfaces_, colours_, i, mask}; }

    MINIRT_STAGE int describe_sky(const Spots& spots, int first) {
        const Backdrop sky = frame_.backdrop;
        return for_run(spots, first, [&](int i, Mask mask) {
            const Vec3 none(0.0F);
            slot(i, mask).set(none, none, none, sky_colour(sky, rays_.direction[i], frame_.eye.pixel));
        });
    }

    template <class S>
    MINIRT_STAGE int describe_run(const Spots& spots, int first) {
        const Primitive primitive = spots[first].primitive;
        Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        shape.sharpen_for(frame_.eye);
        const auto& record = record_of<S>(frame_.world.solids, primitive);
        const Finish& finish = frame_.world.finishes[record.paint.material];
        const bool marched = !is_solved<S> || frame_.marches();
        const Clearance clearance{std::max(2 * solved_tolerance, marched ? 3 * shape.blur : 0), shape.error,
                                  std::is_same_v<S, Sphere> && !marched};
        const Pose pose = finish.has_pattern() ? pattern_pose(record, finish, frame_.eye) : Pose();
        return for_run(spots, first, [&](int i, Mask mask) {
            const Ray ray = rays_[i];
            Patch patch = patch_of(shape, record.paint, ray, i, mask);
            if (finish.has_pattern()) {
                apply_pattern(frame_.world, finish, footprint(shape, pose, patch, ray, i, mask), mask, patch);
            }
            write_finished(frame_, slot(i, mask), ray, patch, finish, clearance, shape.thin);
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
            patch.normal = patch.smooth = unit(shape.outwards(patch.point));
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
};

MINIRT_KERNEL_END
