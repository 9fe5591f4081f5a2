#pragma once

#include "render/kernel/shade/landing.hpp"
#include "render/kernel/shade/pattern.hpp"
#include "render/kernel/shade/sky.hpp"
#include "render/kernel/shade/surfaces.hpp"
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
            surfaces_.point.set(i, mask, Vec3(0.0F));
            surfaces_.normal.set(i, mask, Vec3(0.0F));
            surfaces_.albedo.set(i, mask, Vec3(0.0F));
            colours_.set(i, mask, sky_colour(sky, rays_.direction[i], frame_.eye.pixel));
        });
    }

    template <class S>
    MINIRT_STAGE void describe_run(Primitive primitive, int first) {
        const Geometry<S> shape = geometry_of<S>(frame_.world, primitive, frame_.eye);
        const Paint paint = record_of<S>(frame_.world.solids, primitive).paint;
        const Finish& finish = frame_.world.finishes[paint.material];
        const Clearance clearance{is_solved<S> && !frame_.marches() ? 2 * solved_tolerance : 3 * shape.blur,
                                  shape.error};
        surfaces_.any_hit = true;
        (std::is_same_v<S, Plane> ? on_plane_ : surfaces_.on_tree) = true;
        if (!finish.plain || frame_.backdrop.fog > 0) return describe_fancy_run<S>(primitive, first, clearance);
        const glm::vec3 ambient = frame_.ambient;
        Boxes box = box_;
        for_run(primitive, first, [&](int i, Mask mask) {
            const Ray ray = rays_[i];
            const Patch patch = patch_of(shape, paint, ray, i, mask);
            const Vec3 point = place(i, mask, ray, patch, clearance).front;
            if constexpr (std::is_same_v<S, Plane>) box = grown(box, mask, point);
            surfaces_.albedo.set(i, mask, patch.colour);
            colours_.set(i, mask, patch.colour * ambient);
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
            if (finish.has_pattern())
                apply_pattern(frame_.world, finish, footprint(shape, pose, patch, ray, i, mask), mask, patch);
            apply_finish(i, mask, patch, finish, clearance, shape.thin);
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

    MINIRT_INLINE Landing place(int i, Mask mask, const Ray& ray, const Patch& patch, Clearance clearance) const {
        const Landing landing(ray, patch, clearance);
        surfaces_.point.set(i, mask, landing.front);
        surfaces_.normal.set(i, mask, patch.smooth * landing.side);

        return landing;
    }

    MINIRT_STAGE void apply_finish(int i, Mask mask, const Patch& patch, const Finish& finish, Clearance clearance,
                                   bool thin) {
        const Ray ray = rays_[i];
        const Landing landing = place(i, mask, ray, patch, clearance);
        if (frame_.view.mode == DisplayMode::flat) return colours_.set(i, mask, patch.colour);
        const Backdrop& sky = frame_.backdrop;
        const Float clear = sky.fog > 0 ? exp(ray.limit * (-1 / sky.fog)) : Float(1.0F);
        surfaces_.albedo.set(i, mask, patch.colour * (clear * finish.diffuse));
        colours_.set(i, mask,
                     mix(sky.horizon, patch.colour * Vec3(frame_.ambient * finish.matte + finish.emit), clear));
        if (finish.specular == 0 && finish.matte == 1) return;

        Gloss& gloss = surfaces_.gloss;
        if (!surfaces_.shines && !surfaces_.bounces) gloss.specular = gloss.reflect = gloss.transmit = {};
        surfaces_.shines = surfaces_.shines || finish.specular > 0;
        surfaces_.bounces = surfaces_.bounces || finish.matte < 1;
        gloss.specular.set(i, mask, clear * finish.specular);
        gloss.shininess.set(i, mask, finish.shininess);
        if (finish.matte == 1) return;
        gloss.reflect.set(i, mask, clear * finish.reflect);
        gloss.blur.set(i, mask, finish.blur);
        gloss.true_normal.set(i, mask, patch.normal * landing.side);
        if (finish.transmit == 0) return;
        const Float ratio = select(landing.side > (thin ? -2.0F : 0.0F), 1 / finish.ior, finish.ior);
        gloss.transmit.set(i, mask, clear * finish.transmit);
        gloss.ratio.set(i, mask, ratio);
        gloss.bend.set(i, mask, thin ? Float(1.0F) : ratio);
        gloss.colour.set(i, mask, patch.colour);
        gloss.behind.set(i, mask, landing.behind);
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
