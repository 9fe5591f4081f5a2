#include "import/mesh_builder.hpp"

#include <cmath>
#include <stdexcept>

#include "format/model/mesh_positions.hpp"
#include "format/model/weld.hpp"
#include "minirt/image/srgb.hpp"
#include "minirt/platform/prefault.hpp"
#include "minirt/scene/triangulate.hpp"

namespace minirt {
namespace {

class MeshBuilder {
  public:
    MeshBuilder(std::span<const MeshPart> parts, const AssimpScene& source) : source_(source) {
        std::size_t vertices = 0;
        std::size_t faces = 0;
        for (const MeshPart& part : parts) {
            vertices += part.mesh->positions.size();
            faces += triangles_in(*part.mesh);
            has_one_material_ &= part.style.material == parts.front().style.material;
        }
        if (vertices > 3 * limits::triangles) throw std::runtime_error(std::string(too_many_triangles));
        reserve_to_fill(mesh_.positions, vertices);
        reserve_to_fill(mesh_.triangles, faces);
        mesh_.materials.clear();
    }

    void add(const MeshPart& part) {
        if (part.mesh->positions.empty() || (part.mesh->faces.empty() && part.mesh->triangle_list.empty())) return;
        const std::size_t first = mesh_.positions.size();
        add_positions(part);
        // STL's normals are those of its faces, and so say nothing of where the surface is smooth.
        if (!part.mesh->normals.empty() && source_.format != ModelFormat::stl) add_normals(part, first);
        if (part.style.uv_set < part.mesh->uvs.size() && !part.mesh->uvs[part.style.uv_set].empty())
            add_uvs(part, first);
        if (part.style.has_colours) add_colours(part, first);
        add_faces(part, static_cast<std::int32_t>(first));
        mesh_.materials.resize(has_one_material_ ? 1 : mesh_.triangles.size(), part.style.material);
    }

    TriangleMesh finish() {
        const auto fill = [&](auto& attribute, auto missing) {
            if (!attribute.values.empty()) attribute.values.resize(mesh_.positions.size(), missing);
        };
        fill(mesh_.normals, glm::vec3(0));
        fill(mesh_.uvs, glm::vec2(0));
        fill(mesh_.colours, ~Texel{0});
        if (mesh_.triangles.empty()) return {};
        set_box(mesh_);
        if (mesh_.positions.size() > mesh_.triangles.size()) weld(mesh_);
        return std::move(mesh_);
    }

  private:
    void add_positions(const MeshPart& part) {
        const glm::dmat3 linear(part.transform);
        const dvec3 translation(part.transform[3]);
        for (const aiVector3D& point : part.mesh->positions) {
            mesh_.positions.emplace_back(translation + linear * dvec3(to_glm(point)));
            are_all_usable_ &= is_within_limit(mesh_.positions.back());
        }
    }

    /// By the cofactors, which unlike the inverse exist for a transform that flattens.
    void add_normals(const MeshPart& part, std::size_t first) {
        const glm::dmat3 m(part.transform);
        const glm::dmat3 cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
        const double size = length(cofactors[0]) + length(cofactors[1]) + length(cofactors[2]);
        const glm::mat3 turn(cofactors * std::copysign(3 / size, determinant(m)));
        reserve_to_fill(mesh_.normals.values, mesh_.positions.capacity());
        mesh_.normals.values.resize(first);
        for (const aiVector3D& given : part.mesh->normals) {
            const glm::vec3 normal = turn * to_glm(given);
            mesh_.normals.values.push_back(is_within_limit(normal) ? normal : glm::vec3(0));
        }
    }

    void add_uvs(const MeshPart& part, std::size_t first) {
        mesh_.uvs.values.resize(first);
        for (const aiVector3D& uv : part.mesh->uvs[part.style.uv_set])
            mesh_.uvs.values.push_back(is_within_limit({uv.x, uv.y, 0}) ? glm::vec2(uv.x, uv.y) : glm::vec2(0));
    }

    /// Only glTF's are linear, and only there does their alpha mean opacity. Assimp 5.2 makes it 0 where there is none.
    void add_colours(const MeshPart& part, std::size_t first) {
        mesh_.colours.values.resize(first, ~Texel{0});
        const std::span<const aiColor4D> colours = part.mesh->colours;
        const bool has_alpha = std::ranges::any_of(colours, [](const aiColor4D& c) { return c.a != 0; });
        for (const aiColor4D& c : colours) {
            mesh_.colours.values.push_back(vertex_colour(source_.gltf
                                                             ? glm::vec4(srgb_from_linear(c.r), srgb_from_linear(c.g),
                                                                         srgb_from_linear(c.b), has_alpha ? c.a : 1)
                                                             : glm::vec4(c.r, c.g, c.b, 1)));
        }
    }

    void add_faces(const MeshPart& part, std::int32_t first) {
        const bool is_mirrored = determinant(glm::dmat3(part.transform)) < 0;
        const std::span<const glm::vec3> positions = std::span(mesh_.positions).subspan(first);
        const auto add_face = [&](const auto& corners) {
            if (corners.size() < 3) return;
            if (std::ranges::max(corners) >= positions.size()) throw std::runtime_error(std::string(no_such_vertex));
            const auto is_sound = [&](unsigned index) { return is_within_limit(positions[index]); };
            if (!are_all_usable_ && !std::ranges::all_of(corners, is_sound)) return;
            const auto vertex = [&](std::uint32_t n) { return first + static_cast<std::int32_t>(corners[n]); };
            const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
                mesh_.triangles.push_back({vertex(a), vertex(is_mirrored ? c : b), vertex(is_mirrored ? b : c)});
            };
            if (corners.size() == 3) return add_triangle(0, 1, 2);
            polygon_.clear();
            for (const unsigned index : corners) polygon_.emplace_back(positions[index]);
            triangulate(polygon_, triples_);
            for (const auto& [a, b, c] : triples_) add_triangle(a, b, c);
        };
        for (const aiFace& face : part.mesh->faces) add_face(std::span(face.mIndices, face.mNumIndices));
        const std::span<const std::uint32_t> list = part.mesh->triangle_list;
        for (std::size_t i = 0; i < list.size(); i += 3) add_face(list.subspan(i).first<3>());
    }

    const AssimpScene& source_;
    TriangleMesh mesh_;
    bool has_one_material_ = true;
    bool are_all_usable_ = true;
    // For the face in hand. They are members only to keep their memory.
    std::vector<dvec3> polygon_;
    std::vector<CornerTriple> triples_;
};

}  // namespace

std::size_t triangles_in(const MeshGeometry& mesh) {
    std::size_t count = mesh.triangle_list.size() / 3;
    for (const aiFace& face : mesh.faces) count += std::max(face.mNumIndices, 2U) - 2;
    return count;
}

TriangleMesh build_mesh(std::span<const MeshPart> parts, const AssimpScene& source) {
    MeshBuilder builder(parts, source);
    for (const MeshPart& part : parts) builder.add(part);
    return builder.finish();
}

}  // namespace minirt
