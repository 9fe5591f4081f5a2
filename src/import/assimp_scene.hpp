#pragma once

#include <assimp/scene.h>

#include <glm/mat4x4.hpp>

#include "format/model/imported_model.hpp"
#include "import/gltf_document.hpp"

namespace minirt {

/// A file as one of Assimp's importers gives it. Nothing has checked its indices.
struct AssimpScene {
    const aiScene& scene;  ///< It is never freed.
    ModelFormat format;
    std::optional<GltfDetails> gltf;   ///< For glTF 2.
    std::vector<MeshGeometry> meshes;  ///< For each of the scene's.
};

/// Adds to the `files` and `warnings` of `model`. Throws `std::runtime_error` with the reason.
AssimpScene read_with_assimp(const ModelRequest& request, ModelFormat format, ModelData& model);

inline glm::vec3 to_glm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline glm::dmat4 to_glm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

}  // namespace minirt
