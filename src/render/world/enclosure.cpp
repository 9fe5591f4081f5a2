#include "render/world/enclosure.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "render/world/records.hpp"

namespace minirt {
namespace {

/// Integrals over a surface, of its points x and its normals n.
struct Moments {
    double area = 0;
    dvec3 points{};          ///< Of x.
    dvec3 normals{};         ///< Of n.
    glm::dmat3 products{0};  ///< Of the outer product of n and x.

    void add(const Moments& other) {
        area += other.area;
        points += other.points;
        normals += other.normals;
        products += other.products;
    }
};

Moments moments_of(const TriangleMesh& mesh, std::size_t face) {
    const auto corner = [&](int n) { return dvec3(mesh.positions[mesh.triangles[face][n]]); };
    const dvec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
    const dvec3 centroid = (corner(0) + corner(1) + corner(2)) / 3.0;
    return {length(normal), length(normal) * centroid, normal, outerProduct(normal, centroid)};
}

/// The area is exact only if the instance stretches equally in all directions.
Moments placed(const Moments& local, const MeshInstance& instance) {
    const double volume_scale = std::abs(determinant(instance.linear));
    const double area_scale = std::cbrt(volume_scale * volume_scale);
    const glm::dmat3 for_normals = volume_scale * transpose(inverse(instance.linear));
    const dvec3 normals = for_normals * local.normals;
    return {area_scale * local.area, area_scale * (instance.linear * local.points + instance.translation * local.area),
            normals,
            for_normals * local.products * transpose(instance.linear) + outerProduct(normals, instance.translation)};
}

/// By the divergence theorem, the normals of a closed surface sum to zero, and `products` is its volume times the
/// identity. Unlike matching edges, this is not misled by seams, T-junctions or the holes of a scan.
int kind_of(const Moments& surface) {
    constexpr double most_open_area = 0.25;
    constexpr double most_volume_error = 0.6;
    if (length(surface.normals) >= most_open_area * surface.area) return glass_sheet;
    const glm::dmat3 centred = surface.products - outerProduct(surface.normals, surface.points / surface.area);
    const double volume = (centred[0][0] + centred[1][1] + centred[2][2]) / 3;
    const glm::dmat3 error = centred - glm::dmat3(volume);
    if (std::max({length(error[0]), length(error[1]), length(error[2])}) >= most_volume_error * std::abs(volume))
        return glass_sheet;
    return volume > 0 ? glass_solid : glass_unwound;
}

}  // namespace

std::vector<int> glass_kinds_of(const ModelData& model) {
    std::vector<int> kinds(model.materials.size(), glass_sheet);
    const auto is_glass = [](const ModelMaterial& material) { return material.surface.transmit > 0; };
    if (std::ranges::none_of(model.materials, is_glass)) return kinds;

    std::vector<std::map<std::uint32_t, Moments>> by_mesh(model.meshes.size());
    for (std::size_t n = 0; n < by_mesh.size(); ++n) {
        const TriangleMesh& mesh = model.meshes[n];
        for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
            const std::uint32_t material = mesh.material_of(face);
            if (is_glass(model.materials[material])) by_mesh[n][material].add(moments_of(mesh, face));
        }
    }
    std::vector<Moments> by_material(kinds.size());
    for (const MeshInstance& instance : model.instances) {
        for (const auto& [material, moments] : by_mesh[instance.mesh])
            by_material[material].add(placed(moments, instance));
    }
    // Those that are open may close one another, as the coloured faces of a cube do.
    Moments open;
    for (std::size_t n = 0; n < kinds.size(); ++n) {
        kinds[n] = kind_of(by_material[n]);
        if (kinds[n] == glass_sheet) open.add(by_material[n]);
    }
    std::ranges::replace(kinds, glass_sheet, kind_of(open));
    return kinds;
}

}  // namespace minirt
