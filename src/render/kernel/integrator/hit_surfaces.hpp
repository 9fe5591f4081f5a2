#pragma once

#include "render/kernel/accel/surface_pattern.hpp"
#include "render/kernel/integrator/primitive_runs.hpp"

KERNEL_NAMESPACE_BEGIN

/// What a stream's primitives say of its hits, before any material is applied. Most streams see only plain, exact
/// shapes, so the later groups of columns are filled only once some hit needs them.
struct HitSurfaces {
    Vec3Column normal;  ///< The geometric one, outwards, at any length. Unset for a miss, as is `colour`.
    Vec3Column colour;  ///< `InteractionStage` turns it into `Interactions::albedo`, in place.
    PrimitiveRuns misses;
    bool any_hit;
    bool any_in_tree;  ///< Some hit is on something other than a plane.

    uint features;       ///< Of all the materials that were hit. The next four are set only if it is not zero.
    IntColumn material;  ///< Zero, the plain material, for a miss.
    RayMask is_thin;
    RayMask is_mesh;  ///< Of one whose faces may be wound either way.
    RayMask is_cut_face;

    bool has_shading_geometry;  ///< Whether the next three are set. If not, they count as zero.
    Vec3Column to_shading_normal;
    Vec3Column terminator_offset;
    FloatColumn error_bound;

    /// What a model's maps give the hits at i. For a caller that has seen `feature_maps` in `features`.
    KERNEL MappedValues mapped(int i) const { return {metallic[i], roughness[i], transmission[i], emission[i]}; }
    FloatColumn metallic;
    FloatColumn roughness;
    FloatColumn transmission;
    Vec3Column emission;

    KERNEL void set(int i, Mask mask, const MaterialData* materials, const Surface& surface,
                    bool with_shading_geometry) {
        const SurfaceInteraction& hit = surface.hit;
        normal.set(i, mask, hit.normal);
        colour.set(i, mask, hit.colour);
        for_each_distinct(surface.material, mask && surface.material != 0U,
                          [&](std::uint32_t index, Mask same)
                              KERNEL_LAMBDA { set_material(i, same, materials, index, surface.is_thin); });
        if (!with_shading_geometry) return;
        need_shading_geometry();
        to_shading_normal.set(i, mask, hit.shading_normal - hit.normal);
        terminator_offset.set(i, mask, hit.terminator_offset);
        error_bound.set(i, mask, hit.error_bound);
    }

    KERNEL void set_material(int i, Mask mask, const MaterialData* materials, std::uint32_t index, bool thin) {
        add_features(materials[index].features & ~(feature_pattern | feature_cutout));
        material.set(i, mask, index);
        if (thin) is_thin.add(i, bits_of(mask));
    }

    /// Call it before `set`, which adds the material's features.
    KERNEL void set_mapped(int i, Mask mask, const MappedValues& values) {
        if ((features & feature_maps) == 0) {
            add_features(feature_maps);
            for (int n = 0; n < stream_size; n += lanes) store_mapped(n, Mask(true), unmapped_values());
        }
        store_mapped(i, mask, values);
    }

    KERNEL void store_mapped(int i, Mask mask, const MappedValues& values) {
        metallic.set(i, mask, values.metallic);
        roughness.set(i, mask, values.roughness);
        transmission.set(i, mask, values.transmission);
        emission.set(i, mask, values.emission);
    }

    KERNEL void add_features(uint more) {
        if (features == 0 && more != 0) {
            for (int i = 0; i < stream_size; i += lanes) material.set(i, 0U);
            is_thin = is_mesh = is_cut_face = {};
        }
        features |= more;
    }

    KERNEL void need_shading_geometry() {
        if (!std::exchange(has_shading_geometry, true)) {
            for (int i = 0; i < stream_size; i += lanes) {
                to_shading_normal.set(i, Vec3(0.0F));
                terminator_offset.set(i, Vec3(0.0F));
                error_bound.set(i, 0.0F);
            }
        }
    }
};

/// The hits of a stream that are on shadow catchers.
KERNEL_NOINLINE RayMask catcher_hits(const World& world, const HitSurfaces& surfaces, int size) {
    RayMask hits;
    for (int i = 0; i < size && (surfaces.features & feature_catcher) != 0; i += lanes) {
        for_each_distinct(surfaces.material[i], Mask(true), [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
            if ((world.materials[index].features & feature_catcher) != 0) hits.add(i, bits_of(same));
        });
    }
    return hits;
}

KERNEL_NAMESPACE_END
