#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "minirt/scene/scene.hpp"
#include "render/world/aggregate.hpp"
#include "render/world/file_materials.hpp"
#include "render/world/mipmap.hpp"

namespace minirt {

/// A model's materials, as the `model` lines with one material of their own draw them.
struct Palette {
    std::uint32_t first;  ///< Its place in `Models::materials`.
    uint features;        ///< Of all its materials.
    uint line_features;   ///< The `traversal_features` that the line gives to every face.
};

/// The aggregates that instances place, and their shading normals and materials. Lines that name the same file share
/// its trees, so an edit of their smoothing or their material builds none.
class Models {
  public:
    explicit Models(int width) : width_(width) {}

    /// One for each mesh, and one over the instances of each model that has several. `ObjectTable` adds the groups'.
    std::vector<Aggregate> aggregates;

    /// For each model and smoothing angle that is in use, those of each mesh. A flat mesh's are empty.
    std::vector<std::vector<Blocks>> vertex_normals;

    std::vector<Palette> palettes;
    std::vector<MaterialData> materials;  ///< Of all the palettes, as are `file_materials`.
    std::vector<FileMaterialData> file_materials;
    std::vector<std::optional<Mipmap>> images;

    /// Compiles the scene's models that are new.
    void update(const Scene& scene);

    /// Follows a change to one of the scene's materials.
    void update_palettes(const Scene& scene, std::uint32_t material);

    /// Makes the normals and the palette that an object needs, if it is a mesh.
    void prepare(const Object& object, const Scene& scene);

    /// Frees the normals that none of the scene's objects use.
    void release_unused_normals(const Scene& scene);

    /// For a mesh that has been prepared.
    InstanceRecord instance_of(const Object& object, const Scene& scene) const;

  private:
    struct Compiled {
        std::shared_ptr<const ModelData> data;
        std::optional<FileMaterials> materials;
        std::uint32_t first_mesh = 0;  ///< In `aggregates`.
        std::uint32_t first_image = 0;
        InstanceRecord whole;  ///< Places all of it in the space of its instances.
    };

    using NormalsKey = std::pair<std::uint32_t, double>;         ///< A model and an angle.
    using PaletteKey = std::pair<std::uint32_t, std::uint32_t>;  ///< One of the scene's materials, and a model.

    void release(std::uint32_t model);
    void compile(Compiled& model);
    void prepare_normals(const Mesh& mesh);
    void fill_palette(const Scene& scene, const PaletteKey& key, Palette& palette);

    int width_;
    std::vector<Compiled> models_;
    std::map<NormalsKey, std::uint32_t> normals_index_;
    std::map<PaletteKey, std::uint32_t> palette_index_;
    bool has_new_normals_ = false;
};

}  // namespace minirt
