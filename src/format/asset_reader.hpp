#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "minirt/format/progress.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

/// Adds the textures and meshes that a scene names to it. Each file is read once, however often and however it is
/// named.
class AssetReader {
  public:
    AssetReader(Scene& scene, std::filesystem::path folder, ReadControl control = {});

    /// An index into the scene's textures or models. Throws `std::runtime_error`, naming the file and the reason.
    std::uint32_t texture(const std::string& name);
    std::uint32_t model(const std::string& name, bool with_materials);

  private:
    template <class Contents>
    struct Shelf {
        std::map<std::string, std::variant<std::uint32_t, std::string>> by_name;  ///< An index, or why there is none.
        std::map<std::filesystem::path, std::shared_ptr<const Contents>> by_file;
    };

    template <class Contents, class Read>
    std::uint32_t find_or_read(std::vector<Asset<Contents>>& assets, Shelf<Contents>& shelf, const std::string& name,
                               std::string_view noun, Read read);

    Scene& scene_;
    std::filesystem::path folder_;
    Shelf<TextureImage> textures_;
    ReadControl control_;
    Shelf<ModelData> meshes_;  ///< Read without their materials.
    Shelf<ModelData> models_;
    std::size_t triangles_ = 0;
    std::size_t failures_ = 0;
};

}  // namespace minirt
