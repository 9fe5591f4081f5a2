#pragma once

#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/integrator/path_queue.hpp"
#include "render/kernel/integrator/surface_gatherer.hpp"
#include "render/kernel/light/environment.hpp"
#include "render/kernel/material/phong.hpp"
#include "render/kernel/sensor/film.hpp"

KERNEL_NAMESPACE_BEGIN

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

    KERNEL static MaterialLanes of(const MaterialData& m) {
        return {m.ambient, m.diffuse, m.emission, m.specular, m.shininess, m.reflection, m.transmission, m.blur, m.ior};
    }

    KERNEL static MaterialLanes of(const MaterialData* materials, const IntColumn& indices, int i) {
        MaterialLanes all = of(materials[indices.values[i]]);
        for_each_distinct(indices[i], indices[i] != indices.values[i],
                          [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
                              const MaterialData& m = materials[index];
                              all = {select(same, m.ambient, all.ambient),
                                     select(same, m.diffuse, all.diffuse),
                                     select(same, m.emission, all.emission),
                                     select(same, m.specular, all.specular),
                                     select(same, m.shininess, all.shininess),
                                     select(same, m.reflection, all.reflection),
                                     select(same, m.transmission, all.transmission),
                                     select(same, m.blur, all.blur),
                                     select(same, m.ior, all.ior)};
                          });
        return all;
    }
};

/// The sky in some directions, dithered so that its slow gradients show no bands.
KERNEL Vec3 dithered_sky(const EnvironmentData& sky, Texture panorama, const Vec3& direction, Float dither) {
    if (sky.kind == sky_uniform) return sky.horizon;
    return max(sky_radiance(sky, panorama, direction, 1) + Vec3(dither), Vec3(0.0F));
}

/// Puts the fog that a ray has come through in front of a surface's radiance, and returns the fraction of that which is
/// left. `is_camera` says that the ray at i comes straight from it.
KERNEL Float add_fog(const RenderContext& context, const RayStream& rays, int i, bool is_camera, Vec3& radiance) {
    if (context.environment.extinction == 0) return 1;
    const Float transmittance =
        fog_transmittance(context.environment, rays.t_max[i] + (is_camera ? context.origin.eye_distance : 0));
    radiance = mix(fog_radiance(context.environment, context.panorama, rays.direction[i], transmittance), radiance,
                   transmittance);
    if (is_camera) radiance = max(radiance + Vec3(dither_pattern[i]), Vec3(0.0F));
    return transmittance;
}

/// The stage that turns a stream's hits into interactions, and starts its radiance with all that no light affects.
class InteractionStage {
  public:
    KERNEL InteractionStage(const RenderContext& context, const PathStream& paths, bool is_camera,
                            Interactions& interactions, Vec3Column& radiance)
        : context_(context),
          paths_(paths),
          is_camera_(is_camera),
          interactions_(interactions),
          surfaces_(interactions.surfaces),
          radiance_(radiance) {}

    KERNEL void run(const TraversalContext& traversal, const Hits& hits) const {
        SurfaceGatherer(traversal, paths_.rays, hits, is_camera_, surfaces_).gather_all();
        const bool is_flat = context_.view.mode == DisplayMode::flat;
        interactions_.lobe_features = is_flat ? 0 : surfaces_.features & (feature_highlight | scattering_features);
        interactions_.responds_to_light = surfaces_.any_hit;
        if (surfaces_.any_hit) {
            const bool skips_materials = is_flat || (surfaces_.features == 0 && context_.environment.extinction == 0);
            interactions_.lobe_features == 0 && !surfaces_.has_shading_geometry ? set_geometry<true>()
                                                                                : set_geometry<false>();
            if (!skips_materials) apply_materials(hits);
        }
        if (surfaces_.misses.size() > 0) shade_misses();
    }

  private:
    /// Faces each normal to its ray and offsets the origin. The radiance is that of a plain material.
    template <bool is_matte_and_exact>
    KERNEL_NOINLINE void set_geometry() const {
        Interactions& at = interactions_;
        const HitSurfaces& surfaces = at.surfaces;
        Vec3Column& radiance = radiance_;
        const RayStream& rays = paths_.rays;
        const Vec3 ambient = context_.ambient;
        const bool has_shading_geometry = !is_matte_and_exact && surfaces.has_shading_geometry;
        const bool scatters = !is_matte_and_exact && (at.lobe_features & scattering_features) != 0;
        rays.with_rays([&](const auto& ray_at) KERNEL_LAMBDA {
            for (int i = 0, size = rays.size; i < size; i += lanes) {
                const Ray ray = ray_at(i);
                const Vec3 outwards = surfaces.normal[i];
                const Float side = -copy_sign(1, dot(outwards, ray.direction));
                const Float squared = length_squared(outwards);
                const Vec3 normal =
                    outwards * (side * (is_matte_and_exact ? rough_inverse_sqrt(squared) : inverse_sqrt(squared)));
                const Float offset =
                    has_shading_geometry ? offset_distance(ray) + surfaces.error_bound[i] : offset_distance(ray);
                const Vec3 origin = offset_origin(ray, normal, offset);
                at.origin.set(i, has_shading_geometry ? select(dot(surfaces.terminator_offset[i], normal) > 0.0F,
                                                               origin + surfaces.terminator_offset[i], origin)
                                                      : origin);
                at.normal.set(i, has_shading_geometry ? normal + surfaces.to_shading_normal[i] * side : normal);
                radiance.set(i, ambient_term(surfaces.colour[i], ambient, 1, 0));
                if (!scatters) continue;
                at.lobes(scattering_features).geometric_normal.set(i, normal);
                at.lobes(scattering_features).offset.set(i, offset);
            }
        });
    }

    KERNEL_NOINLINE void apply_materials(const Hits& hits) const {
        Interactions& at = interactions_;
        const MaterialData* materials = context_.world.materials.data();
        const bool has_materials = surfaces_.features != 0;
        const uint features = at.lobe_features;
        const Vec3 ambient = context_.ambient;
        Float most_diffuse = 0;
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) {
            const MaterialLanes material =
                has_materials ? MaterialLanes::of(materials, at.surfaces.material, i) : MaterialLanes::of(materials[0]);
            const Vec3 colour = at.surfaces.colour[i];
            Vec3 radiance = ambient_term(colour, ambient, material.ambient, material.emission);
            const Float transmittance = add_fog(context_, paths_.rays, i, is_camera_, radiance);
            radiance_.set(i, radiance);
            at.albedo().set(i, colour * (transmittance * material.diffuse));
            if (features != 0) set_lobes(i, features, material, colour, transmittance, at.lobes(features));
            most_diffuse = max(most_diffuse, select(hits.primitive[i] != 0U, material.diffuse, 0));
        }
        at.responds_to_light = (features & feature_highlight) != 0 || any(most_diffuse > 0.0F);
    }

    KERNEL static void set_lobes(int i, uint features, const MaterialLanes& material, const Vec3& colour,
                                 Float transmittance, Lobes& lobes) {
        if ((features & feature_highlight) != 0) {
            lobes.specular.set(i, transmittance * material.specular);
            lobes.shininess.set(i, material.shininess);
        }
        if ((features & scattering_features) == 0) return;
        lobes.reflection.set(i, transmittance * material.reflection);
        lobes.transmission.set(i, transmittance * material.transmission);
        lobes.blur.set(i, material.blur);
        if ((features & feature_transmission) == 0) return;
        lobes.ior.set(i, material.ior);
        lobes.tint.set(i, colour);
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
            interactions_.albedo().set(i, mask, Vec3(0.0F));
        }
    }

    const RenderContext& context_;
    const PathStream& paths_;
    bool is_camera_;
    Interactions& interactions_;
    HitSurfaces& surfaces_;
    Vec3Column& radiance_;
};

KERNEL_NAMESPACE_END
