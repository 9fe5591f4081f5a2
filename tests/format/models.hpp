#pragma once

#include <map>

#include "format/scenes.hpp"
#include "minirt/scene/geometry.hpp"
#include "support/model_files.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {

using Files = std::map<std::string, std::string>;

/// Opens the file `name`, with `others` round it.
inline Loaded open_model(const std::string& name, const std::string& bytes, const Files& others = {}) {
    const TemporaryFolder folder;
    for (const auto& [other, contents] : others) folder.write(other, contents);
    return load_scene(folder.write(name, bytes));
}

inline ModelData read_model_file(const std::string& name, const std::string& bytes, const Files& others = {}) {
    const Loaded loaded = open_model(name, bytes, others);
    INFO(to_text(loaded.report));
    REQUIRE(loaded.ok());
    return *loaded.scene.models.at(0).contents;
}

inline ModelData read_glb(const GltfSquare& square) { return read_model_file("m.glb", square.glb()); }

/// The one error of a file that must not open.
inline std::string refusal_of_model(const std::string& name, const std::string& bytes) {
    const Report report = open_model(name, bytes).report;
    REQUIRE(report.errors == 1);
    return to_text(report);
}

inline bool is_close(const dvec3& a, const dvec3& b) { return distance(a, b) < 1e-5; }

inline bool has_box(const ModelData& model, const dvec3& low, const dvec3& high) {
    return is_close(model.origin + dvec3(model.low), low) && is_close(model.origin + dvec3(model.high), high);
}

/// The sum of the faces' areas, each along the normal that its winding gives.
inline dvec3 area_vector_of(const TriangleMesh& mesh) {
    dvec3 sum(0);
    for (const auto& [a, b, c] : mesh.triangles)
        sum += cross(mesh.positions.at(b) - mesh.positions.at(a), mesh.positions.at(c) - mesh.positions.at(a)) / 2.0F;
    return sum;
}

}  // namespace minirt::testing
