#pragma once

#include <initializer_list>
#include <map>

#include "import/assimp_scene.hpp"

namespace minirt {

/// Converts the textures of Assimp's materials, and lists each image once.
class MapConverter {
  public:
    struct Slot {
        aiTextureType type;
        TextureMap::Channel channel = TextureMap::Channel::red;
    };

    MapConverter(const AssimpScene& source, ImportedModel& imported);

    /// Moves on to another material.
    void start(const aiMaterial& material);

    /// From the first of the slots that has a texture.
    std::optional<TextureMap> map(std::initializer_list<Slot> slots);

    /// The set of texture coordinates of the material's first map. A mesh keeps no other.
    unsigned uv_set() const { return uv_set_.value_or(0); }

    bool is_from_blender() const { return is_from_blender_; }

  private:
    std::uint32_t image_for(const aiString& name);
    glm::mat3x2 transform_of(aiTextureType type) const;

    const AssimpScene& source_;
    ImportedModel& imported_;
    bool is_from_blender_ = false;
    std::map<std::string, std::uint32_t> images_;
    const aiMaterial* material_ = nullptr;
    std::optional<unsigned> uv_set_;
};

}  // namespace minirt
