#pragma once

#include "render/kernel/integrator/background.hpp"
#include "render/kernel/integrator/interactions.hpp"
#include "render/kernel/integrator/material_lanes.hpp"
#include "render/kernel/integrator/surface_gatherer.hpp"

KERNEL_NAMESPACE_BEGIN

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
        interactions_.lobe_features = is_flat ? 0 : lobes_for(surfaces_.features);
        interactions_.responds_to_light = surfaces_.any_hit;
        if (surfaces_.any_hit) {
            const bool skips_materials = is_flat || (surfaces_.features == 0 && context_.environment.extinction == 0);
            interactions_.lobe_features == 0 && !surfaces_.has_shading_geometry ? set_geometry<true>()
                                                                                : set_geometry<false>();
            if (!skips_materials)
                (surfaces_.features & metallic_roughness_features) != 0 ? apply_materials<true>(hits)
                                                                        : apply_materials<false>(hits);
        }
        if (surfaces_.misses.size() > 0) shade_misses();
    }

  private:
    /// Metal has a highlight and a mirror of its own.
    KERNEL static uint lobes_for(uint features) {
        if ((features & feature_metal) != 0) features |= feature_highlight | feature_reflection;
        return features & (feature_highlight | feature_metal | scattering_features);
    }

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

    template <bool has_metallic_roughness>
    KERNEL_NOINLINE void apply_materials(const Hits& hits) const {
        Interactions& at = interactions_;
        const MaterialData* materials = context_.world.materials.data();
        const bool has_materials = surfaces_.features != 0;
        const uint features = at.lobe_features;
        const Vec3 ambient = context_.ambient;
        Float most_diffuse = 0;
        for (int i = 0, size = paths_.rays.size; i < size; i += lanes) {
            PhongMaterial material = has_materials ? phong_materials_at(materials, at.surfaces.material, i)
                                                   : phong_material_of(materials[0]);
            const Float polished =
                has_metallic_roughness ? apply_metallic_roughness(materials, at.surfaces, i, material) : 0;
            const Vec3 colour = at.surfaces.colour[i];
            Vec3 radiance = ambient_term(colour, ambient, material.ambient, material.emission);
            if (has_metallic_roughness && (surfaces_.features & feature_maps) != 0) {
                const Vec3 emission = surfaces_.mapped(i).emission;
                if (any(max_component(emission) > 0.0F)) radiance = radiance + srgb_from_linear(emission);
            }
            const Float transmittance = add_fog(context_, paths_.rays, i, is_camera_, radiance);
            radiance_.set(i, radiance);
            at.albedo().set(i, colour * (transmittance * material.diffuse));
            if (features != 0) set_lobes(i, features, material, colour, transmittance, at.lobes(features));
            if (has_metallic_roughness && (features & feature_metal) != 0) {
                const Vec3 tint = metal_tint(colour, -dot(at.normal[i], paths_.rays.direction[i]));
                at.lobes(features).metal.set(i, select(polished > 0.0F, tint * (transmittance * polished), Vec3(0.0F)));
            }
            most_diffuse = max(most_diffuse, select(hits.primitive[i] != 0U, material.diffuse, 0));
        }
        at.responds_to_light = (features & feature_highlight) != 0 || any(most_diffuse > 0.0F);
    }

    KERNEL static void set_lobes(int i, uint features, const PhongMaterial& material, const Vec3& colour,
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
            radiance_.set(i, mask, sky_ahead(sky, context_.panorama, paths_, i, is_camera_));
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
