#pragma once

#include <cassert>

#include "render/kernel/accel/medium.hpp"
#include "render/kernel/integrator/hit_surfaces.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/light/environment.hpp"
#include "render/kernel/material/phong.hpp"
#include "render/kernel/sensor/film.hpp"

KERNEL_NAMESPACE_BEGIN

/// What only some materials have. Every weight is already dimmed by the fog in front.
struct Lobes {
    FloatColumn specular;
    FloatColumn shininess;

    // These are set only if some material reflects or transmits.
    FloatColumn reflection;
    FloatColumn transmission;
    FloatColumn blur;
    Vec3Column geometric_normal;  ///< Faces the ray.
    FloatColumn offset;           ///< How far from the surface a new ray starts.

    // And these, only in a vector where some material transmits.
    FloatColumn eta;
    Vec3Column tint;
    IntColumn far_medium;
};

/// A stream's hits, ready for lights and for new rays. A miss has a zero normal, and so faces no light.
struct Interactions {
    Vec3Column origin;  ///< Just in front of the surface, clear of rounding: new rays start here.
    Vec3Column normal;  ///< The one to shade by. It faces the ray.
    HitSurfaces surfaces;

    /// The fraction of each colour of direct light that goes back along the ray. It replaces `surfaces.colour`.
    const Vec3Column& albedo() const { return surfaces.colour; }

    uint lobe_features;  ///< Which of a highlight, reflection and transmission some hit has.
    Lobes unchecked_lobes;

    const Lobes& lobes() const {
        assert(lobe_features != 0);
        return unchecked_lobes;
    }
};

/// A material in each lane.
struct MaterialLanes {
    Float ambient;
    Float diffuse;
    Float emission;
    Float specular;
    Float shininess;
    Float reflection;
    Float transmission;
    Float blur;
    Float ior;

    KERNEL static MaterialLanes plain() { return {1, 1, 0, 0, 0, 0, 0, 0, 1}; }

    KERNEL void set(Mask mask, const MaterialData& material) {
        ambient = select(mask, material.ambient, ambient);
        diffuse = select(mask, material.diffuse, diffuse);
        emission = select(mask, material.emission, emission);
        specular = select(mask, material.specular, specular);
        shininess = select(mask, material.shininess, shininess);
        reflection = select(mask, material.reflection, reflection);
        transmission = select(mask, material.transmission, transmission);
        blur = select(mask, material.blur, blur);
        ior = select(mask, material.ior, ior);
    }
};

/// The sky in some directions, dithered so that its slow gradients show no bands.
KERNEL Vec3 dithered_sky(const EnvironmentData& sky, Texture panorama, const Vec3& direction, Float dither) {
    if (sky.kind == sky_uniform) return sky.horizon;
    return max(sky_radiance(sky, panorama, direction, 1) + Vec3(dither), Vec3(0.0F));
}

/// The stage that turns a stream's hits into interactions, and starts its radiance with all that no light affects.
class InteractionStage {
  public:
    KERNEL InteractionStage(TraversalContext& traversal, MediumFinder& media, const PathStream& paths, const Hits& hits,
                            bool is_camera, Interactions& interactions, Vec3Column& radiance)
        : traversal_(traversal),
          context_(*traversal.render),
          media_(media),
          paths_(paths),
          hits_(hits),
          is_camera_(is_camera),
          interactions_(interactions),
          surfaces_(interactions.surfaces),
          radiance_(radiance) {}

    KERNEL void run() const {
        SurfaceGatherer(traversal_, paths_.rays, hits_, is_camera_, surfaces_).gather_all();
        const bool is_flat = context_.view.mode == DisplayMode::flat;
        interactions_.lobe_features =
            is_flat ? 0 : surfaces_.features & (feature_highlight | feature_reflection | feature_transmission);
        if (surfaces_.any_hit) {
            const bool is_plain =
                surfaces_.features == 0 && !surfaces_.has_detail && context_.environment.extinction == 0;
            is_plain || is_flat ? apply_materials<true>() : apply_materials<false>();
        }
        if (surfaces_.misses.size() > 0) shade_misses();
    }

  private:
    /// With `is_plain`, the compiler drops all that concerns materials, detail and fog. It overwrites whole vectors.
    template <bool is_plain>
    KERNEL_NOINLINE void apply_materials() const {
        if constexpr (is_plain) {
            paths_.rays.with_rays([&](const auto& ray_at) KERNEL_LAMBDA {
                for (int i = 0, size = paths_.rays.size; i < size; i += lanes) apply_material<true>(i, ray_at(i));
            });
        } else {
            for (int i = 0, size = paths_.rays.size; i < size; i += lanes) apply_material<false>(i, paths_.rays[i]);
        }
    }

    template <bool is_plain>
    KERNEL void apply_material(int i, const Ray& ray) const {
        const bool has_detail = !is_plain && surfaces_.has_detail;
        const Vec3 outwards = surfaces_.normal[i];
        const Float side = -copy_sign(1, dot(outwards, ray.direction));
        const Float squared = length_squared(outwards);
        const Vec3 normal = outwards * (side * (is_plain ? rough_inverse_sqrt(squared) : inverse_sqrt(squared)));
        const Float offset = has_detail ? offset_distance(ray) + surfaces_.error_bound[i] : offset_distance(ray);
        Vec3 origin = offset_origin(ray, normal, offset);
        if (has_detail)
            origin = select(dot(surfaces_.to_smooth[i], normal) > 0.0F, origin + surfaces_.to_smooth[i], origin);
        interactions_.origin.set(i, origin);
        interactions_.normal.set(i, has_detail ? normal + surfaces_.to_shading_normal[i] * side : normal);

        MaterialLanes material = MaterialLanes::plain();
        const Vec3 colour = surfaces_.colour[i];
        if (!is_plain && surfaces_.features != 0) {
            const Int index = surfaces_.material[i];
            for_each_distinct(index, index != 0U, [&](std::uint32_t n, Mask same) KERNEL_LAMBDA {
                material.set(same, context_.world.materials[n]);
            });
            if (any(material.transmission > 0.0F)) cross_glass(i, ray, normal, offset, side > 0.0F, material);
        }
        Vec3 radiance = ambient_term(colour, context_.ambient, material.ambient, material.emission);
        if constexpr (!is_plain) {
            const Float visibility = context_.environment.extinction > 0 ? add_fog(i, ray, radiance) : Float(1.0F);
            surfaces_.colour.set(i, colour * (visibility * material.diffuse));
            if (interactions_.lobe_features != 0) set_lobes(i, material, visibility, normal, offset);
        }
        radiance_.set(i, radiance);
    }

    /// Returns the fraction of the surface's light that gets through.
    KERNEL Float add_fog(int i, const Ray& ray, Vec3& radiance) const {
        const Float visibility =
            fog_transmittance(context_.environment, ray.t_max + (is_camera_ ? context_.origin.eye_distance : 0));
        radiance =
            mix(fog_radiance(context_.environment, context_.panorama, ray.direction, visibility), radiance, visibility);
        if (is_camera_) radiance = max(radiance + Vec3(dither_pattern[i]), Vec3(0.0F));
        return visibility;
    }

    KERNEL void set_lobes(int i, const MaterialLanes& material, Float visibility, const Vec3& normal,
                          Float offset) const {
        Lobes& lobes = interactions_.unchecked_lobes;
        lobes.specular.set(i, visibility * material.specular);
        lobes.shininess.set(i, material.shininess);
        if (interactions_.lobe_features == feature_highlight) return;
        lobes.reflection.set(i, visibility * material.reflection);
        lobes.transmission.set(i, visibility * material.transmission);
        lobes.blur.set(i, material.blur);
        lobes.geometric_normal.set(i, normal);
        lobes.offset.set(i, offset);
    }

    /// Works out what is on each side of a glass surface. If that is the same glass, the surface is not there.
    KERNEL void cross_glass(int i, const Ray& ray, const Vec3& normal, Float offset, Mask is_front,
                            MaterialLanes& material) const {
        const Mask is_glass = material.transmission > 0.0F;
        const Mask is_thin = surfaces_.is_thin[i];
        const Medium own{hits_.object[i] + 1U, material.ior, surfaces_.colour[i] * material.transmission};
        // A mesh's faces may be wound either way, so the ray remembers whether it is inside.
        const Mask is_mesh = surfaces_.is_mesh[i];
        const Mask enters = (is_mesh && paths_.medium[i] != own.order) || (!is_mesh && is_front);
        Medium near = Medium::air();
        Medium far = Medium::air();
        if (context_.world.has_overlapping_glass) {
            near = media_.at(traversal_, offset_origin(ray, normal, offset), is_glass, hits_.object[i]);
            far = media_.at(traversal_, point_at(ray, ray.t_max) - normal * offset, is_glass, hits_.object[i]);
        }
        near = near.overlapped_by(!enters && !is_thin, own);
        far = far.overlapped_by(enters && !is_thin, own);
        const Mask is_absent = is_glass && !is_thin && is_same_glass(near, far);
        Lobes& lobes = interactions_.unchecked_lobes;
        lobes.eta.set(i, near.ior / select(is_thin, own.ior, far.ior));
        lobes.tint.set(i, select(is_absent, Vec3(1.0F), surfaces_.colour[i]));
        lobes.far_medium.set(i, select(is_thin, paths_.medium[i], far.order));
        if (any(is_absent)) material.set(is_absent, {.transmission = 1, .ior = 1});
    }

    KERNEL_NOINLINE void shade_misses() const {
        const EnvironmentData sky = context_.environment;
        const bool has_hits = surfaces_.any_hit;
        for (int n = 0; n < surfaces_.misses.size(); ++n) {
            const auto [none, i, mask] = surfaces_.misses[n];
            Float dither = 0;
            if (sky.kind != sky_uniform)
                dither = is_camera_ ? dither_pattern[i]
                                    : gather(dither_pattern.values.data(), paths_.pixel[i] & (stream_size - 1U));
            radiance_.set(i, mask, dithered_sky(sky, context_.panorama, paths_.rays.direction[i], dither));
            if (!has_hits) continue;
            interactions_.origin.set(i, mask, Vec3(0.0F));
            interactions_.normal.set(i, mask, Vec3(0.0F));
            surfaces_.colour.set(i, mask, Vec3(0.0F));
        }
    }

    TraversalContext& traversal_;
    const RenderContext& context_;
    MediumFinder& media_;
    const PathStream& paths_;
    const Hits& hits_;
    bool is_camera_;
    Interactions& interactions_;
    HitSurfaces& surfaces_;
    Vec3Column& radiance_;
};

KERNEL_NAMESPACE_END
