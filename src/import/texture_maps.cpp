#include "import/texture_maps.hpp"

#include <assimp/commonMetaData.h>
#include <fmt/format.h>

#include <cmath>

#include "format/text.hpp"

namespace minirt {
namespace {

TextureMap::Wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return TextureMap::Wrap::clamp;
    return mode == aiTextureMapMode_Mirror ? TextureMap::Wrap::mirror : TextureMap::Wrap::repeat;
}

/// KHR_texture_transform, for coordinates whose v runs upwards. Assimp has moved its offset, so that is undone first.
glm::mat3x2 gltf_transform(const aiUVTransform& given) {
    const glm::vec2 scale(given.mScaling.x, given.mScaling.y);
    const float cosine = std::cos(given.mRotation);
    const float sine = -std::sin(given.mRotation);
    const glm::vec2 offset(given.mTranslation.x - scale.x * (1 + sine - cosine) / 2,
                           scale.y * (sine + cosine - 1) / 2 + 1 - scale.y - given.mTranslation.y);
    const glm::vec2 along_v = scale.y * glm::vec2(-sine, cosine);
    return {scale.x * glm::vec2(cosine, sine), along_v, glm::vec2(offset.x, 1 - offset.y) - along_v};
}

}  // namespace

MapConverter::MapConverter(const AssimpScene& source, ImportedModel& imported) : source_(source), imported_(imported) {
    aiString generator;
    if (source.scene.mMetaData != nullptr) source.scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    is_from_blender_ = std::string_view(generator.C_Str()).starts_with("Blender");
}

void MapConverter::start(const aiMaterial& material) {
    material_ = &material;
    uv_set_.reset();
}

std::uint32_t MapConverter::image_for(const aiString& name) {
    const auto [entry, is_new] = images_.try_emplace(name.C_Str(), imported_.images.size());
    if (!is_new) return entry->second;
    ImageSource& image = imported_.images.emplace_back(ImageSource{name.C_Str()});
    // A height of zero marks the bytes of a file. The formats here embed nothing else.
    const aiTexture* embedded = source_.scene.GetEmbeddedTexture(name.C_Str());
    if (embedded != nullptr && embedded->mHeight == 0 && embedded->pcData != nullptr) {
        image.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        if (image.name.starts_with('*'))
            image.name = embedded->mFilename.length > 0 ? embedded->mFilename.C_Str() : "image " + image.name.substr(1);
    }
    return entry->second;
}

glm::mat3x2 MapConverter::transform_of(aiTextureType type) const {
    aiUVTransform given;
    if (material_->Get(AI_MATKEY_UVTRANSFORM(type, 0), given) != aiReturn_SUCCESS) return glm::mat3x2(1);
    glm::vec2 scale(given.mScaling.x, given.mScaling.y);
    if (source_.format == ModelFormat::fbx && is_from_blender_) scale = 1.0F / scale;  // It writes a repeat's size.
    const glm::vec2 along_u(std::cos(given.mRotation), std::sin(given.mRotation));
    const glm::mat3x2 transform = source_.gltf
                                      ? gltf_transform(given)
                                      : glm::mat3x2(scale.x * along_u, scale.y * glm::vec2(-along_u.y, along_u.x),
                                                    glm::vec2(given.mTranslation.x, given.mTranslation.y));
    return std::isfinite(length(transform[0]) + length(transform[1]) + length(transform[2])) ? transform
                                                                                             : glm::mat3x2(1);
}

std::optional<TextureMap> MapConverter::map(std::initializer_list<Slot> slots) {
    for (const auto [type, channel] : slots) {
        aiString name;
        if (material_->Get(AI_MATKEY_TEXTURE(type, 0), name) != aiReturn_SUCCESS || name.length == 0) continue;
        const auto number = [&, slot = type](const char* key) {
            int value = 0;
            material_->Get(key, slot, 0, value);
            return value;
        };
        const auto set = static_cast<unsigned>(std::max(number(_AI_MATKEY_UVWSRC_BASE), 0));
        if (set != uv_set_.value_or(set)) {
            imported_.model.warnings.push_back(fmt::format(
                "the texture {}: its material has two sets of texture coordinates", quoted_file(name.C_Str())));
            return std::nullopt;
        }
        uv_set_ = set;
        return TextureMap{image_for(name), transform_of(type), wrap_of(number(_AI_MATKEY_MAPPINGMODE_U_BASE)),
                          wrap_of(number(_AI_MATKEY_MAPPINGMODE_V_BASE)), channel};
    }
    return std::nullopt;
}

}  // namespace minirt
