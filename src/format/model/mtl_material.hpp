#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "minirt/scene/model_material.hpp"

namespace minirt {

/// The statements of one material in an MTL file. One that cannot be read is passed over.
class MtlMaterial {
  public:
    /// Blender writes its roughness and metallic maps as `map_Ns` and `map_refl`, which mean something else elsewhere.
    explicit MtlMaterial(bool is_from_blender) : is_from_blender_(is_from_blender) {}

    void read(std::string_view keyword, std::string_view arguments);

    /// Its maps index `images`.
    ModelMaterial converted() const;

    std::vector<std::string> images;  ///< Drawn or not, as the file spells them.

  private:
    std::optional<TextureMap> read_map(std::string_view arguments);

    bool is_from_blender_;
    ModelMaterial maps_;
    std::optional<glm::vec3> diffuse_, ambient_, specular_, emission_, filter_;
    std::optional<glm::vec3> exponent_, ior_, opacity_, transparency_, illumination_, roughness_, metallic_;
};

}  // namespace minirt
