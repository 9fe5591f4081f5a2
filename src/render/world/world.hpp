#pragma once

#include <memory>
#include <set>
#include <span>
#include <vector>

#include "render/world/exposed_panorama.hpp"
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
    bool has_copies() const { return objects_.groups().has_copies(); }
    const std::shared_ptr<const TextureImage>& image(std::uint32_t texture) const { return images_[texture]; }

    /// Whether an object, or the copy that draws it if there is one, is among some ids or in a group that is.
    bool is_among(std::uint32_t object, std::uint32_t copy, std::span<const Id> ids) const {
        return objects_.groups().is_among(copy != no_copy ? Id{Id::Kind::copy, copy} : Id{Id::Kind::object, object},
                                          ids);
    }

    /// Of a palette, the index in `materials` of the file's first.
    std::uint32_t first_material_of(const Palette& palette) const { return scene_material_count_ + palette.first; }

    Aggregate root;
    Models models;                                ///< What instances refer to.
    std::vector<MaterialData> materials;          ///< The scene's, with the same indices, and then the models'.
    std::vector<std::optional<Mipmap>> textures;  ///< With the same indices as the scene's.
    bool has_overlapping_glass = false;           ///< If not, every glass surface has air on one side.
    float primitive_size = 0;                     ///< A typical one. Zero in a world with only a few.

    Ambient ambient;
    std::optional<Sky> sky;
    std::unique_ptr<ExposedPanorama> exposed_panorama;  ///< Set if the sky's has floats, and a brightness other than 1.
    std::vector<LightRecord> lights;                    ///< One for each place where a light is drawn.
    std::vector<LightRecord> lamps;                     ///< Likewise, in the order of their objects.

  private:
    void update_surroundings(const Scene& scene);
    void update_sky(const Scene& scene);
    bool update_material(const Scene& scene, std::uint32_t index);
    bool update_materials(const Scene& scene);
    void append_palettes();
    void find_lamps(const Scene& scene);
    void note_lamp(const Scene& scene, std::uint32_t object);
    void place_lights(const Scene& scene);

    ObjectTable objects_;
    std::uint32_t scene_material_count_ = 0;
    std::vector<bool> is_lamp_;  ///< By material.
    std::set<std::uint32_t> lamp_objects_;
    std::vector<std::shared_ptr<const TextureImage>> images_;
};

}  // namespace minirt
