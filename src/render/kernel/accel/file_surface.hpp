#pragma once

// What the materials of a model's file do to hits on its faces.

#include "render/kernel/accel/space.hpp"
#include "render/kernel/accel/surface_pattern.hpp"
#include "render/kernel/core/colour.hpp"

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
            if (has_maps) interpolate_uvs(triangle, corner_uvs(mesh_, faces, mask), weights, direction);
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
        const auto corner = [&](int n) KERNEL_LAMBDA {
            return Rgba{linear_from_srgb(unpack_colour(corners[n])), to_float(corners[n] >> 24) * (1.0F / 255)};
        };
        const Rgba none{Vec3(0.0F), 0.0F};
        vertex_ = add_weighted(add_weighted(add_weighted(none, corner(0), weights.x), corner(1), weights.y), corner(2),
                               weights.z);
    }

    KERNEL void interpolate_uvs(const Triangles& triangle, const std::array<Vec3, 3>& corners, const Vec3& weights,
                                const Vec3& direction) {
        const Vec3& normal = surface_.hit.normal;
        const Vec3 uv = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
        const Float per_area = 1.0F / nonzero(dot(normal_of(triangle), normal));
        const Vec3 gradient_b = cross(triangle.ac, normal) * per_area;
        const Vec3 gradient_c = cross(normal, triangle.ab) * per_area;
        const Vec3 ab = corners[1] - corners[0];
        const Vec3 ac = corners[2] - corners[0];
        at_ = {Vec3(uv.x, uv.y, 1),
               gradient_b * ab.x + gradient_c * ac.x,
               gradient_b * ab.y + gradient_c * ac.y,
               normal,
               direction,
               request_.ray_width};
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

    /// The factor, the map and the vertices' colours are multiplied in linear light.
    KERNEL Vec3 colour_of(const FileMaterialData& material, Mask mask) const {
        const MapData& map = material.colour_map;
        const bool has_colours = !mesh_.colours.values.empty();
        if (map.image == no_texture)
            return has_colours ? srgb_from_linear(vertex_.colour * material.linear_colour) : material.colour;
        const bool has_alpha = material.alpha_map.image == map.image && material.alpha_map.channel == alpha_channel;
        const Vec3 texel = read(map, mask, has_alpha).colour;
        if (!has_colours && material.linear_colour == vec3(1)) return texel;
        return srgb_from_linear(linear_from_srgb(texel) * vertex_.colour * material.linear_colour);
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
        if (const MapData& map = material.bump_map; map.image != no_texture) {
            // The relief's height is a fraction of the image's width on the surface.
            UVFootprint place = place_in_map(map, at_);
            const Float height = material.normal_scale * inverse_sqrt(length_squared(place.gradient_u) + 1e-12F);
            place.gradient_u = place.gradient_u * height;
            place.gradient_v = place.gradient_v * height;
            hit = bump_mapped(hit, image_of(map), mapping_of(image_of(map), map, place), place, mask);
        }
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
