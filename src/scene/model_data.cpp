#include "minirt/scene/model_data.hpp"

#include <span>

namespace minirt {
namespace {

std::size_t bytes_of(const auto&... lists) { return (std::span(lists).size_bytes() + ...); }

}  // namespace

std::size_t triangle_count(const ModelData& model) {
    std::size_t count = 0;
    for (const TriangleMesh& mesh : model.meshes) count += mesh.triangles.size();
    return count;
}

std::size_t bytes_in(const ModelData& model) {
    std::size_t bytes = bytes_of(model.instances, model.materials);
    for (const TriangleMesh& mesh : model.meshes) {
        bytes += bytes_of(mesh.positions, mesh.triangles, mesh.normals.values, mesh.normals.indices, mesh.uvs.values,
                          mesh.uvs.indices, mesh.colours.values, mesh.colours.indices, mesh.materials);
    }
    for (const TextureImage& image : model.images) bytes += bytes_of(image.texels, image.grey16, image.linear);
    return bytes;
}

}  // namespace minirt
