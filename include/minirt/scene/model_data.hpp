#pragma once

#include <filesystem>
#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "minirt/scene/camera.hpp"
#include "minirt/scene/model_material.hpp"
#include "minirt/scene/triangle_mesh.hpp"

namespace minirt {

/// One copy of a mesh in a model: its point p lies at `ModelData::origin + translation + linear * p`.
struct MeshInstance {
    std::uint32_t mesh = 0;  ///< An index into `ModelData::meshes`.
    glm::dmat3 linear{1};    ///< Invertible. It may mirror, and the mesh's front then stays its front.
    dvec3 translation{};
    bool operator==(const MeshInstance&) const = default;
};

/// What a model's file holds, turned so that +y is up.
///
/// The file's meshes that are used once are merged into one, whose instance is the first and has no transform. So most
/// models have one mesh and one instance. No mesh is empty or unused.
struct ModelData {
    std::vector<TriangleMesh> meshes;
    std::vector<MeshInstance> instances;
    std::vector<ModelMaterial> materials{ModelMaterial{}};
    std::vector<TextureImage> images;

    /// The point of the file's space that the instances, `low` and `high` are measured from. It is zero unless the
    /// model lies so far out, as in map coordinates, that floats would lose its detail.
    dvec3 origin{};
    glm::vec3 low{};  ///< With `high`, the box around the instances.
    glm::vec3 high{};

    std::optional<Camera> camera;  ///< The file's first, in the file's space.

    bool has_materials = false;                ///< False if only the geometry was read, for `mesh` lines.
    std::vector<std::filesystem::path> files;  ///< The others that it names: buffers, MTL files and images.
    std::vector<std::string> warnings;         ///< Each a part that was left out, and why.

    bool operator==(const ModelData&) const = default;
};

/// A mesh counts once, however many instances it has.
std::size_t triangle_count(const ModelData& model);

/// Calls `visit` with points whose convex hull holds the model, measured from its origin. They are its vertices or,
/// where instances make those too many, the corners of the instances' boxes.
template <class Visit>
void for_each_hull_point(const ModelData& model, Visit visit) {
    std::size_t points = 0;
    for (const MeshInstance& instance : model.instances) points += model.meshes[instance.mesh].positions.size();
    const bool is_exact = points < 2'000'000 + 3 * triangle_count(model);
    for (const auto& [index, linear, translation] : model.instances) {
        const TriangleMesh& mesh = model.meshes[index];
        for (std::size_t i = 0; i < (is_exact ? mesh.positions.size() : 8); ++i) {
            const glm::vec3 point =
                is_exact ? mesh.positions[i] : mix(mesh.low, mesh.high, glm::bvec3(i & 1, i & 2, i & 4));
            visit(translation + linear * dvec3(point));
        }
    }
}

/// The memory that the meshes, instances and images take.
std::size_t bytes_in(const ModelData& model);

}  // namespace minirt
