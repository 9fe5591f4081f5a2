#pragma once

#include <span>
#include <vector>

#include "minirt/scene/scene.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// Compiles the materials of one model's file.
class FileMaterials {
  public:
    /// `model` must outlive this. Its images are numbered from `first_image`.
    FileMaterials(const ModelData& model, int first_image);

    /// Each material's `traversal_features`, as the file has it.
    std::vector<uint> traversal_features() const;

    /// Fills an entry of each list for each material, as a `model` line with this resolved material draws it.
    void compile(const Material& line, const Scene& scene, std::span<MaterialData> materials,
                 std::span<FileMaterialData> file_materials) const;

  private:
    bool has_holes(const ModelMaterial& material) const;
    MapData map_data_of(const std::optional<TextureMap>& map) const;
    FileMaterialData file_data_of(const ModelMaterial& material, int glass) const;

    const ModelData* model_;
    int first_image_;
    bool has_vertex_alpha_;
    std::vector<int> glass_kinds_;
};

}  // namespace minirt
