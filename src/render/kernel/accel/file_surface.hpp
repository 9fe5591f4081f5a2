#pragma once

// What the materials of a model's file do to hits on its faces.

#include "render/kernel/accel/space.hpp"
#include "render/kernel/accel/surface_pattern.hpp"
#include "render/kernel/core/colour.hpp"
#include "render/kernel/material/file_material.hpp"

KERNEL_NAMESPACE_BEGIN

/// The index in its mesh of the face in each slot.
KERNEL Int faces_in(const Aggregate& mesh, Int slots, Mask mask) {
    return as_int(TriangleReader(mesh.triangles).gather_rows<triangle_row::id, 1>(slots, mask)[0]) &
           ~traversal_features;
}

/// The texture coordinates at the corners of each lane's face, in x and y. A corner that has none is at 0,0.
KERNEL std::array<Vec3, 3> corner_uvs(const TriangleMesh& mesh, Int faces, Mask mask) {
    std::array<Vec3, 3> corners{Vec3(0.0F), Vec3(0.0F), Vec3(0.0F)};
    if (mesh.uvs.values.empty()) return corners;
    for_each_distinct(faces, mask, [&](std::uint32_t face, Mask same) KERNEL_LAMBDA {
        const CornerIndices indices = mesh.indices_of(mesh.uvs, face);
        for (int n = 0; n < 3; ++n) {
            if (indices[n] < 0) continue;
            corners[n].x = select(same, mesh.uvs.values[indices[n]].x, corners[n].x);
            corners[n].y = select(same, mesh.uvs.values[indices[n]].y, corners[n].y);
        }
    });
    return corners;
}

/// Gives the hits of a vector the materials of their faces, with the maps and the vertices' colours.
class FileSurface {
  public:
    KERNEL FileSurface(const RenderContext& context, const Space& space, const SurfaceRequest& request,
                       Surface& surface)
        : context_(context), space_(space), mesh_(*space.aggregate->mesh), request_(request), surface_(surface) {}

    KERNEL_NOINLINE void apply(const Triangles& triangle, Int slots, const Vec3& direction, Mask mask) {
        const bool has_colours = !mesh_.colours.values.empty();
        const bool has_maps = (space_.features & feature_maps) != 0;
        const bool is_uniform = mesh_.materials.size() == 1;
        const Int faces = has_colours || has_maps || !is_uniform ? faces_in(*space_.aggregate, slots, mask) : Int(0U);
        const Int materials = is_uniform ? Int(mesh_.materials[0]) : gather(mesh_.materials.data(), faces);
        surface_.material = materials + space_.first_material;
        if (has_colours || has_maps) {
            const Vec3 weights = barycentrics(triangle, surface_.hit.normal, surface_.hit.point);
            if (has_colours) interpolate_colours(faces, weights, mask);
            if (has_maps) {
                const std::array<Vec3, 3> uvs = corner_uvs(mesh_, faces, mask);
                at_ = mesh_coordinates(triangle, {uvs[0], uvs[1], uvs[2]}, weights, surface_.hit.normal, direction,
                                       request_.ray_width);
            }
        }
        for_each_distinct(materials, mask, [&](std::uint32_t index, Mask same) KERNEL_LAMBDA {
            const FileMaterialData& material = space_.file_materials[index];
            const uint features = context_.world.materials[space_.first_material + index].features;
            surface_.hit.colour = select(same, material.colour, surface_.hit.colour);
            if (has_colours || (features & feature_maps) != 0) apply_material(material, features, same);
        });
    }

  private:
    KERNEL void interpolate_colours(Int faces, const Vec3& weights, Mask mask) {
        std::array<Int, 3> corners{~0U, ~0U, ~0U};
        for_each_distinct(faces, mask, [&](std::uint32_t face, Mask same) KERNEL_LAMBDA {
            const CornerIndices indices = mesh_.indices_of(mesh_.colours, face);
            for (int n = 0; n < 3; ++n) {
                if (indices[n] >= 0) corners[n] = select(same, mesh_.colours.values[indices[n]], corners[n]);
            }
        });
        vertex_ = vertex_colour(corners[0], corners[1], corners[2], weights);
    }

    /// Traversal asks for alpha, and for what glass lets through. Shading asks for all the rest.
    KERNEL_NOINLINE void apply_material(const FileMaterialData& material, uint features, Mask mask) const {
        SurfaceInteraction& hit = surface_.hit;
        if (!request_.is_shaded && (features & feature_cutout) != 0) {
            const Float alpha = vertex_.alpha * number_in(material.alpha_map, mask);
            hit.alpha = select(mask, opacity_of(material, alpha), hit.alpha);
        }
        if (!request_.is_shaded && (features & feature_transmission) == 0) return;
        hit.colour = select(mask, colour_of(material, mask), hit.colour);
        if (request_.values != nullptr) read_values(material, mask, *request_.values);
        if (request_.is_shaded)
            hit.shading_normal = select(mask, shading_normal_of(material, mask), hit.shading_normal);
    }

    KERNEL Vec3 colour_of(const FileMaterialData& material, Mask mask) const {
        return file_colour(material, read(material.colour_map, mask, colour_map_has_alpha(material)).colour,
                           !mesh_.colours.values.empty(), vertex_.colour);
    }

    KERNEL void read_values(const FileMaterialData& material, Mask mask, MappedValues& values) const {
        const Rgba metal = read(material.metallic_map, mask, material.metallic_map.channel == alpha_channel);
        values.metallic = select(mask, channel_of(metal, material.metallic_map.channel), values.metallic);
        values.transmission = select(mask, number_in(material.transmission_map, mask), values.transmission);
        if (!request_.is_shaded) return;
        const Float roughness = read_alike(material.metallic_map, material.roughness_map)
                                    ? channel_of(metal, material.roughness_map.channel)
                                    : number_in(material.roughness_map, mask);
        values.roughness = select(mask, roughness, values.roughness);
        if (material.emission == vec3(0)) return;
        const Vec3 emitted = linear_from_srgb(read(material.emission_map, mask, false).colour) * material.emission;
        values.emission = select(mask, emitted, values.emission);
    }

    KERNEL Vec3 shading_normal_of(const FileMaterialData& material, Mask mask) const {
        SurfaceInteraction hit = surface_.hit;
        if (const MapData& map = material.normal_map; map.image != no_texture) {
            const UVFootprint place = place_in_map(map, at_);
            hit = normal_mapped(hit, read(map, mask, false).colour, material.normal_scale, place.gradient_u,
                                place.gradient_v);
        }
        if (const MapData& map = material.bump_map; map.image != no_texture)
            hit = bump_mapped(hit, image_of(map), map, at_, material.normal_scale, mask);
        return hit.shading_normal;
    }

    /// A map that is missing is white.
    KERNEL Rgba read(const MapData& map, Mask mask, bool has_alpha) const {
        if (map.image == no_texture) return {Vec3(1.0F), 1.0F};
        return read_map(image_of(map), map, at_, mask, context_.sample_angle / context_.origin.pixel_angle, has_alpha);
    }

    KERNEL Float number_in(const MapData& map, Mask mask) const {
        return channel_of(read(map, mask, map.channel == alpha_channel), map.channel);
    }

    KERNEL Texture image_of(const MapData& map) const {
        return &*context_.world.models.images[map.image];  // NOLINT(bugprone-unchecked-optional-access)
    }

    const RenderContext& context_;
    const Space& space_;
    const TriangleMesh& mesh_;
    const SurfaceRequest& request_;
    Surface& surface_;
    Rgba vertex_{Vec3(1.0F), 1.0F};  ///< Linear.
    MeshCoordinates at_;             ///< Set if some material has maps.
};

KERNEL_NAMESPACE_END
