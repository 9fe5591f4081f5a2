// Any bytes are either refused with a reason, or give a sound mesh with sound normals, as OBJ, binary STL and binary
// PLY. They are the OBJ file's MTL file too.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "format/model/model_images.hpp"
#include "format/model/obj_file.hpp"
#include "format/model/ply_file.hpp"
#include "format/model/stl_file.hpp"
#include "minirt/scene/smooth_normals.hpp"
#include "minirt/scene/vectors.hpp"
#include "support/temporary_folder.hpp"

namespace {

void check_mesh(const minirt::TriangleMesh& mesh) {
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        for (const std::int32_t index : mesh.triangles[face]) {
            if (!std::isfinite(length(mesh.positions.at(index)))) std::abort();
        }
        for (const std::int32_t index : mesh.indices_of(mesh.uvs, face)) {
            if (index >= 0 && !std::isfinite(length(mesh.uvs.values.at(index)))) std::abort();
        }
    }
    for (const double degrees : {30, 180}) {
        const minirt::SmoothNormals smooth = smooth_normals(mesh, degrees);
        for (const auto& triangle : smooth.indices) {
            for (const std::int32_t index : triangle) {
                if (index >= 0 && !(std::abs(length(smooth.normals.at(index)) - 1) < 1e-4)) std::abort();
            }
        }
    }
}

void check_reader(const auto& read, const minirt::ModelRequest& request) try {
    std::optional<minirt::ImportedModel> imported = read(request);
    if (!imported) return;
    const minirt::ModelData model = with_images(std::move(*imported), request);
    const minirt::TriangleMesh& mesh = model.meshes.at(0);
    check_mesh(mesh);
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const minirt::ModelMaterial& material = model.materials.at(mesh.material_of(face));
        if (!(material.alpha >= 0 && material.alpha <= 1) || !std::isfinite(length(material.base_colour))) std::abort();
    }
} catch (const std::runtime_error& refusal) {
    if (*refusal.what() == '\0') std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const minirt::testing::TemporaryFolder folder;
    const minirt::ModelRequest request{folder.write("m.mtl", std::string(data, data + size)), 1000};
    check_reader(minirt::read_obj, request);
    check_reader(minirt::read_binary_stl, request);
    check_reader(minirt::read_binary_ply, request);
    return 0;
}
