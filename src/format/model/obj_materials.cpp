#include "format/model/obj_materials.hpp"

#include "format/model/mtl_file.hpp"

namespace minirt {

bool ObjMaterials::add_library(std::string_view names) {
    if (!names.empty() && names_.insert("mtllib " + std::string(names)).second) libraries_.emplace_back(names);
    return names_.size() < limits::model_materials;
}

bool ObjMaterials::use(std::string_view name, std::size_t first_triangle) {
    if (runs_.back().first_triangle == first_triangle) runs_.pop_back();
    runs_.push_back({first_triangle, std::string(name)});
    names_.emplace(name);
    return names_.size() < limits::model_materials;
}

void ObjMaterials::set_colour(std::size_t position, const glm::vec3& colour) {
    colours_.resize(position, glm::vec3(-1));
    colours_.push_back(colour);
}

void ObjMaterials::apply_colours(TriangleMesh& mesh) const {
    if (colours_.empty()) return;
    const bool is_in_bytes = std::ranges::any_of(colours_, [](auto c) { return std::max({c.r, c.g, c.b}) >= 2; });
    mesh.colours.values.resize(mesh.positions.size(), ~Texel{0});
    for (std::size_t i = 0; i < colours_.size(); ++i) {
        if (colours_[i].r >= 0) mesh.colours.values[i] = vertex_colour({colours_[i] / (is_in_bytes ? 255.0F : 1), 1});
    }
}

void ObjMaterials::apply_to(ImportedModel& imported, const ModelRequest& request) const {
    TriangleMesh& mesh = imported.model.meshes.front();
    apply_colours(mesh);
    MaterialLibrary library(request.file, imported);
    const std::size_t warnings = imported.model.warnings.size();
    for (const std::string& names : libraries_) library.read(names);
    if (!request.with_materials) return imported.model.warnings.resize(warnings);

    std::vector<ModelMaterial>& materials = imported.model.materials;
    materials.clear();
    mesh.materials.clear();
    std::map<std::string_view, std::uint32_t> indices;
    for (std::size_t i = 0; i < runs_.size() && runs_[i].first_triangle < mesh.triangles.size(); ++i) {
        const auto [entry, is_new] = indices.try_emplace(runs_[i].name, materials.size());
        if (is_new) materials.push_back(library.use(runs_[i].name).value_or(default_material(!colours_.empty())));
        const std::size_t end = i + 1 < runs_.size() ? runs_[i + 1].first_triangle : mesh.triangles.size();
        mesh.materials.resize(runs_.size() == 1 ? 1 : end, entry->second);
    }
    mesh.materials.shrink_to_fit();
}

}  // namespace minirt
