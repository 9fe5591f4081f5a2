// Any bytes are either refused with a reason, or give a sound mesh with sound normals.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "format/model/obj_file.hpp"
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

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const minirt::testing::TemporaryFolder folder;
    try {
        check_mesh(minirt::read_obj({folder.write("m.obj", std::string(data, data + size)), 1000}).model.meshes.at(0));
    } catch (const std::runtime_error& refusal) {
        if (*refusal.what() == '\0') std::abort();
    }
    return 0;
}
