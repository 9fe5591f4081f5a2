#pragma once

#include "render/kernel/accel/file_surface.hpp"
#include "render/world/mesh.hpp"

KERNEL_NAMESPACE_BEGIN

/// Where each lane's face lies on a mesh's pattern: the file's texture coordinates or, without any, a globe around it.
class MeshUVs {
  public:
    KERNEL MeshUVs(const Space& space, Int faces, Mask mask)
        : mesh_(*space.aggregate->mesh),
          size_(float(space.aggregate->mesh_scale * glm::length(dvec3(mesh_.high - mesh_.low)))),
          offset_(space.bvh_offset),
          corners_(corner_uvs(mesh_, faces, mask)) {}

    KERNEL UV at(const Triangles& triangle, const Vec3& normal, const Vec3& point) const {
        if (mesh_.uvs.values.empty()) return spherical_uv(point + offset_, size_ / 4);
        return mesh_uv({corners_[0], corners_[1], corners_[2]}, barycentrics(triangle, normal, point), size_);
    }

  private:
    const TriangleMesh& mesh_;
    float size_;
    vec3 offset_;
    std::array<Vec3, 3> corners_;
};

KERNEL_NOINLINE void apply_triangle_patterns(const RenderContext& context, const Space& space,
                                             const Triangles& triangle, Int slots, const Ray& ray, Mask mask,
                                             const SurfaceRequest& request, Surface& surface) {
    const TriangleMesh* mesh = space.aggregate->mesh;
    const SurfaceInteraction plain = surface.hit;
    UVFootprint at;
    if (mesh == nullptr) {
        at = footprint_of(plain, ray, request, [&](const Vec3& p) { return triangle_uv(triangle, p); });
    } else {
        const MeshUVs uvs(space, faces_in(*space.aggregate, slots, mask), mask);
        at = footprint_of(plain, ray, request, [&](const Vec3& p) { return uvs.at(triangle, plain.normal, p); });
    }
    for_each_distinct(surface.material, mask, [&](std::uint32_t material, Mask same) {
        SurfaceInteraction hit = plain;
        apply_pattern(context, context.world.materials[material], at, same, request.is_shaded,
                      mesh == nullptr || mesh->uvs.values.empty(), hit);
        surface.hit.colour = select(same, hit.colour, surface.hit.colour);
        surface.hit.alpha = select(same, hit.alpha, surface.hit.alpha);
        surface.hit.shading_normal = select(same, hit.shading_normal, surface.hit.shading_normal);
    });
}

/// For packed triangles, which may differ from lane to lane.
KERNEL Surface triangle_surface(const RenderContext& context, const Space& space, Int primitives, const Ray& ray,
                                Mask mask, const SurfaceRequest& request) {
    const Aggregate& aggregate = *space.aggregate;
    const Int slots = primitives & ((1U << Primitive::index_bits) - 1);
    const auto rows = TriangleReader(aggregate.triangles).gather_rows<0, triangle_row::size + 1>(slots, mask);
    const auto vec3_from = [&](int row) KERNEL_LAMBDA { return Vec3(rows[row], rows[row + 1], rows[row + 2]); };
    const Triangles triangle{vec3_from(triangle_row::a) - space.bvh_offset, vec3_from(triangle_row::ab),
                             vec3_from(triangle_row::ac), rows[triangle_row::size]};

    // Dividing by the size first keeps the square within float32's range.
    const Float per_area = 1.0F / max(triangle.size * triangle.size, 1e-30F);
    const Vec3 normal = normal_of(triangle) * per_area;
    const Float inverse_length = inverse_sqrt(length_squared(normal));
    Surface surface{make_interaction(point_at(ray, select(mask, ray.t_max, 0)), normal * inverse_length, Vec3(0.0F)),
                    0U, aggregate.mesh == nullptr};
    surface.hit.error_bound = error_bound(triangle, inverse_length * per_area);
    if (space.overridden != nullptr) {
        surface.hit.colour = space.overridden->colour;
        surface.material = space.overridden->material;
    } else if (aggregate.mesh == nullptr) {
        const auto own = BlockReader<attribute_row::count>(aggregate.triangle_attributes)
                             .gather_rows<0, attribute_row::count>(slots, mask);
        surface.hit.colour = unpack_colour(as_int(own[attribute_row::colour]));
        surface.material = as_int(own[attribute_row::material]);
    }
    if (space.vertex_normals != nullptr && request.is_shaded) {
        const auto [a, b, c] =
            BlockReader<vertex_normal_rows>(*space.vertex_normals).gather_rows<0, vertex_normal_rows>(slots, mask);
        surface.hit = smooth_shaded(surface.hit, triangle, unpack_direction(as_int(a)), unpack_direction(as_int(b)),
                                    unpack_direction(as_int(c)));
    }
    const bool has_pattern = (space.features & feature_pattern) != 0;
    if (!has_pattern && space.file_materials == nullptr) return surface;
    // Copies leave the originals free to stay in registers.
    Surface mapped = surface;
    const Triangles copy = triangle;
    const SurfaceRequest wanted = request;
    if (space.file_materials != nullptr)
        FileSurface(context, space, wanted, mapped).apply(copy, slots, Vec3(ray.direction), mask);
    if (has_pattern) apply_triangle_patterns(context, space, copy, slots, Ray(ray), mask, wanted, mapped);
    return mapped;
}

KERNEL_NAMESPACE_END
