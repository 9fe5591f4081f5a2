#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "render/world/lights.hpp"
#include "render/world/mipmap.hpp"
#include "render/world/models.hpp"
#include "render/world/objects.hpp"

namespace minirt {

/// A scene compiled for tracing: flat arrays of plain records, joined by index. It does not depend on the view.
struct World {
    /// `width` is that of the trees, and suits the instruction set that will trace them.
    World(const Scene& scene, int width);
    void update(const Scene& scene, std::span<const Id> changed);

    bool has_glass() const { return (root.features & feature_transmission) != 0; }
    const std::shared_ptr<const TextureImage>& image(std::uint32_t texture) const { return images_[texture]; }

    Aggregate root;
    Models models;                        ///< What instances refer to.
    std::vector<MaterialData> materials;  ///< This and `textures` have the same indices as the scene's.
    std::vector<std::optional<Mipmap>> textures;
    bool has_overlapping_glass = false;  ///< If not, every glass surface has air on one side.

    Ambient ambient;
    std::optional<Sky> sky;
    std::vector<LightRecord> lights;
    std::map<std::uint32_t, LightRecord> lamps;  ///< By object.

  private:
    ObjectTable::Resources resources(const Scene& scene) const;
    void update_surroundings(const Scene& scene);
    void update_material(const Scene& scene, std::uint32_t index);
    void update_materials(const Scene& scene);
    void follow_all_materials(const Scene& scene);
    void follow_material(const Scene& scene, std::uint32_t object);
    bool overlaps_other_glass(const Scene& scene, std::uint32_t object) const;

    ObjectTable objects_;
    std::vector<double> lamp_brightness_;  ///< By material.
    std::vector<std::shared_ptr<const TextureImage>> images_;
};

}  // namespace minirt
