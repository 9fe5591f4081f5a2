#pragma once

#include "render/kernel/integrator/path/vertices.hpp"
#include "render/kernel/integrator/surface_gatherer.hpp"

KERNEL_NAMESPACE_BEGIN

/// Takes rays that were aimed at a source of light straight through the glass in their way.
///
/// Light normally crosses glass only along bounces. Few of those hit a small, bright source, and the clamp on fireflies
/// (`radiance_limit`) removes most of what they carry. These rays add that lost share back, though unfocused.
class RaysThroughGlass {
  public:
    KERNEL static bool is_needed(const PathStep& step) {
        return step.world().has_glass() && step.context().radiance_limit < infinity;
    }

    /// `pdf` chose the ray's direction, which a bounce would have chosen with `bounce_pdf`.
    KERNEL void set(int i, const Ray& ray, const Vec3& throughput, Float pdf, Float bounce_pdf) {
        stream_.rays.set(i, ray);
        stream_.throughput.set(i, throughput);
        reach_.set(i, ray.t_max);
        pdf_.set(i, pdf);
        bounce_pdf_.set(i, bounce_pdf);
        spread_.set(i, 0);
    }

    KERNEL void drop(int i, Mask mask) { stream_.rays.t_max.set(i, mask, inactive); }

    /// The share of this radiance that the limit would take from a bounce along the ray.
    KERNEL Float excess_share(const PathStep& step, int i, const Vec3& radiance) const {
        return share_over_limit(radiance * stream_.throughput[i], step.context().radiance_limit, pdf_[i],
                                bounce_pdf_[i], spread_[i]);
    }

    /// Adds that share to the film. `radiance_at(i, hits, surfaces)` is the source's, where the rays have found it.
    template <class RadianceAt>
    KERNEL_NOINLINE void add_excess(const PathStep& step, const RadianceAt& radiance_at) {
        for (int i = 0; i < step.size(); i += lanes) added_.set(i, Vec3(0.0F));
        follow(step, [&](int i, Mask has_ended, const Vec3& throughput) KERNEL_LAMBDA {
            const Vec3 radiance = radiance_at(i, hits_, surfaces_);
            added_.set(i, has_ended, radiance * throughput * excess_share(step, i, radiance));
        });
        step.film.radiance.add(step.paths,
                               [&](int i) KERNEL_LAMBDA { return step.limited(added_[i], step.depth + 1); });
    }

    /// Adds to `lit` the luminance of each ray that ends on nothing or on an emitter.
    KERNEL_NOINLINE void measure(const PathStep& step, FloatColumn& lit) {
        follow(step, [&](int i, Mask has_ended, const Vec3& throughput) KERNEL_LAMBDA {
            lit.set(i, has_ended && (hits_.primitive[i] == 0U || emits(step, i)), lit[i] + luminance(throughput));
        });
    }

  private:
    KERNEL Mask emits(const PathStep& step, int i) const {
        return surfaces_.any_hit ? max_component(emission_at(step.world(), surfaces_, i).light) > 0.0F : Mask(false);
    }

    /// Calls `end(i, lanes, throughput)` as rays come to something other than glass, or to nothing.
    template <class End>
    KERNEL void follow(const PathStep& step, const End& end) {
        RayStream& rays = stream_.rays;
        rays.size = step.size();
        rays.has_t_min = step.world().has_glass();
        for (int crossings = 0; crossings <= max_straight_crossings && rays.active_packets() != 0; ++crossings) {
            closest_hit(step.traversal, rays, hits_, {step.world().root.planes});
            SurfaceGatherer(step.traversal, rays, hits_, false, surfaces_).gather_all();
            for (int i = 0; i < rays.size; i += lanes) {
                const Mask is_active = rays.is_active(i);
                if (!any(is_active)) continue;
                const Mask goes_on = (surfaces_.features & feature_transmission) != 0 ? cross(step, i) : Mask(false);
                end(i, is_active && !goes_on, stream_.throughput[i]);
                rays.t_min.set(i, goes_on, rays.t_max[i] + offset_distance(rays[i]));
                rays.t_max.set(i, select(goes_on, reach_[i], inactive));
            }
        }
    }

    /// Tints the rays that have hit glass, and returns them.
    KERNEL Mask cross(const PathStep& step, int i) {
        const Mask is_hit = hits_.primitive[i] != 0U;
        const BsdfInputs material = bsdf_inputs_at(step.world(), surfaces_, i, is_hit);
        const Mask is_glass = is_hit && material.glass > 0.0F && !emits(step, i);
        stream_.throughput.set(i, is_glass, stream_.throughput[i] * straight_transmittance(material));
        spread_.set(i, is_glass, spread_[i] + spread_by_glass(material, surfaces_.is_thin[i]));
        return is_glass;
    }

    PathStream stream_{};
    FloatColumn reach_{};
    FloatColumn pdf_{};
    FloatColumn bounce_pdf_{};
    FloatColumn spread_{};  ///< A solid angle.
    Vec3Column added_{};
    Hits hits_{};
    HitSurfaces surfaces_{};
};

KERNEL_NAMESPACE_END
