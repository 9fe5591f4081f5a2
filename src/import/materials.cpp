#include "import/materials.hpp"

#include <assimp/GltfMaterial.h>

#include <cmath>
#include <glm/common.hpp>
#include <span>
#include <stdexcept>

#include "import/texture_maps.hpp"
#include "minirt/image/srgb.hpp"

namespace minirt {
namespace {

using Channel = TextureMap::Channel;

/// One of Assimp's materials. A key is one of its `AI_MATKEY` macros, each of which stands for three arguments.
class Properties {
  public:
    explicit Properties(const aiMaterial& material) : material_(material) {}

    std::optional<float> number(const char* key, unsigned type, unsigned index) const {
        float value = 0;
        const bool found = material_.Get(key, type, index, value) == aiReturn_SUCCESS;
        return found && std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    std::optional<float> fraction(const char* key, unsigned type, unsigned index) const {
        const std::optional<float> value = number(key, type, index);
        return value ? std::optional(std::clamp(*value, 0.0F, 1.0F)) : std::nullopt;
    }

    glm::vec4 colour(const char* key, unsigned type, unsigned index, float otherwise) const {
        aiColor4D given(otherwise, otherwise, otherwise, 1);
        material_.Get(key, type, index, given);
        const glm::vec4 value(given.r, given.g, given.b, given.a);
        return std::isfinite(length(value)) ? max(value, 0.0F) : glm::vec4(glm::vec3(otherwise), 1);
    }

    std::string text(const char* key, unsigned type, unsigned index) const {
        aiString value;
        material_.Get(key, type, index, value);
        return value.C_Str();
    }

  private:
    const aiMaterial& material_;
};

void convert_gltf(const Properties& given, const GltfDetails::MaterialExtensions& extensions, MapConverter& maps,
                  ModelMaterial& m) {
    using enum ModelMaterial::AlphaMode;
    const std::string mode = given.text(AI_MATKEY_GLTF_ALPHAMODE);
    m.alpha_mode = mode == "MASK" ? mask : mode == "BLEND" ? blend : opaque;
    m.alpha = std::min(given.colour(AI_MATKEY_COLOR_DIFFUSE, 1).a, 1.0F);
    m.alpha_cutoff = given.number(AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5F);
    m.alpha_map = m.base_colour_map;
    if (m.alpha_map) m.alpha_map->channel = Channel::alpha;
    m.emission *= std::clamp(extensions.emissive_strength, 0.0F, 1e9F);
    m.normal_scale = given.number(AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)).value_or(1);
    m.surface.specular = std::clamp(extensions.specular, 0.0, 1.0);
    m.surface.ior = extensions.ior >= 1 ? extensions.ior : 1.5;
    m.surface.transmit = given.fraction(AI_MATKEY_TRANSMISSION_FACTOR).value_or(0);
    m.transmission_map = maps.map({{aiTextureType_TRANSMISSION}});
    if (given.number(AI_MATKEY_SHADING_MODEL) == float(aiShadingMode_Unlit)) {
        m.surface = {.roughness = 1};  // Its colours, as of a scan, are lit like any others.
    } else if (const std::optional<float> gloss = given.fraction(AI_MATKEY_GLOSSINESS_FACTOR)) {
        m.surface.metallic = 0;
        m.surface.roughness = 1 - *gloss;
    } else {
        m.roughness_map =
            maps.map({{aiTextureType_DIFFUSE_ROUGHNESS, Channel::green}, {aiTextureType_UNKNOWN, Channel::green}});
        m.metallic_map = m.roughness_map;
        if (m.metallic_map) m.metallic_map->channel = Channel::blue;
    }
}

/// FBX, COLLADA and glTF 1. Blender writes its own terms into Phong's.
void convert_phong(const Properties& given, MapConverter& maps, ModelMaterial& m) {
    const glm::vec4 specular = given.colour(AI_MATKEY_COLOR_SPECULAR, 0);
    const std::optional<float> strength = given.fraction(AI_MATKEY_SHININESS_STRENGTH);
    m.surface.specular = std::min(1.0F, 2 * std::max({specular.r, specular.g, specular.b}) * strength.value_or(1));
    m.surface.shininess = std::max(given.number(AI_MATKEY_SHININESS).value_or(32), 1.0F);
    if (const float ior = given.number(AI_MATKEY_REFRACTI).value_or(0); ior > 1) m.surface.ior = ior;
    // Exporters disagree on which end is opaque, and none means a surface to be invisible.
    if (const float opacity = given.fraction(AI_MATKEY_OPACITY).value_or(1); opacity > 0) m.alpha = opacity;
    m.alpha_map = maps.map({{aiTextureType_OPACITY}});
    m.bump_map = maps.map({{aiTextureType_HEIGHT}});
    m.metallic_map = maps.map({{aiTextureType_METALNESS}});
    m.roughness_map = maps.map({{aiTextureType_DIFFUSE_ROUGHNESS}});
    if (!maps.is_from_blender()) return;
    m.surface.specular = std::min(1.0F, 4 * strength.value_or(1));
    m.surface.metallic = given.fraction(AI_MATKEY_REFLECTIVITY).value_or(0);
    if (m.normal_map) m.normal_scale = given.number(AI_MATKEY_BUMPSCALING).value_or(1);
    if (!m.roughness_map) m.roughness_map = maps.map({{aiTextureType_SHININESS}});
}

/// STL, PLY and 3MF, which have at most a colour or a texture.
ModelMaterial convert_plain(const Properties& given, ModelFormat format, MapConverter& maps, bool has_colours) {
    ModelMaterial m = default_material(has_colours);
    m.base_colour_map = maps.map({{aiTextureType_DIFFUSE}});
    const glm::vec4 colour = min(given.colour(AI_MATKEY_COLOR_DIFFUSE, 1), 1.0F);
    if (format == ModelFormat::three_mf && !has_colours) {
        m.base_colour = {linear_from_srgb(colour.r), linear_from_srgb(colour.g), linear_from_srgb(colour.b)};
    }
    return m;
}

ModelMaterial convert_material(const AssimpScene& source, const aiMaterial& material, MapConverter& maps,
                               bool has_colours) {
    const Properties given(material);
    const std::string name = given.text(AI_MATKEY_NAME);
    maps.start(material);
    if (name == AI_DEFAULT_MATERIAL_NAME || (source.gltf && !source.gltf->materials.contains(name)))
        return default_material(has_colours);
    if (source.format == ModelFormat::stl || source.format == ModelFormat::ply ||
        source.format == ModelFormat::three_mf)
        return convert_plain(given, source.format, maps, has_colours);

    ModelMaterial m;
    m.base_colour = min(given.colour(AI_MATKEY_COLOR_DIFFUSE, 0.8F), 1.0F);
    m.emission = given.colour(AI_MATKEY_COLOR_EMISSIVE, 0);
    m.surface.metallic = given.fraction(AI_MATKEY_METALLIC_FACTOR).value_or(0);
    m.surface.roughness = given.fraction(AI_MATKEY_ROUGHNESS_FACTOR);
    m.base_colour_map = maps.map({{aiTextureType_DIFFUSE}, {aiTextureType_BASE_COLOR}});
    m.normal_map = maps.map({{aiTextureType_NORMALS}, {aiTextureType_NORMAL_CAMERA}});
    m.emission_map = maps.map({{aiTextureType_EMISSIVE}, {aiTextureType_EMISSION_COLOR}});
    if (source.gltf) {
        convert_gltf(given, source.gltf->materials.at(name), maps, m);
    } else {
        convert_phong(given, maps, m);
    }
    return m;
}

}  // namespace

std::vector<std::string> images_named_by(const aiScene& scene) {
    std::vector<std::string> names;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (const aiMaterialProperty* property : std::span(material->mProperties, material->mNumProperties)) {
            if (std::string_view(property->mKey.C_Str()) != _AI_MATKEY_TEXTURE_BASE) continue;
            const std::string name =
                Properties(*material).text(_AI_MATKEY_TEXTURE_BASE, property->mSemantic, property->mIndex);
            if (!name.empty() && scene.GetEmbeddedTexture(name.c_str()) == nullptr) names.push_back(name);
        }
    }
    return names;
}

std::vector<MeshStyle> convert_materials(const AssimpScene& source, ImportedModel& imported) {
    const aiScene& scene = source.scene;
    std::vector<ModelMaterial>& materials = imported.model.materials;
    materials.clear();
    imported.has_gltf_maps = source.gltf.has_value();
    MapConverter maps(source, imported);
    std::map<std::pair<unsigned, bool>, MeshStyle> known;
    std::vector<MeshStyle> styles;
    for (std::size_t index = 0; index < source.meshes.size(); ++index) {
        const aiMesh* mesh = scene.mMeshes[index];
        const bool has_colours = !source.meshes[index].colours.empty();
        const auto [entry, is_new] = known.try_emplace({mesh->mMaterialIndex, has_colours});
        if (is_new) {
            if (materials.size() == limits::model_materials) throw std::runtime_error(std::string(too_many_materials));
            materials.push_back(
                mesh->mMaterialIndex < scene.mNumMaterials
                    ? convert_material(source, *scene.mMaterials[mesh->mMaterialIndex], maps, has_colours)
                    : default_material(has_colours));
            // Outside glTF, the colours under a texture are a copy of it, or masks for a game's shaders.
            const bool is_coloured = has_colours && (source.gltf || !materials.back().base_colour_map);
            entry->second = {static_cast<std::uint32_t>(materials.size() - 1), maps.uv_set(), is_coloured};
        }
        styles.push_back(entry->second);
    }
    return styles;
}

}  // namespace minirt
