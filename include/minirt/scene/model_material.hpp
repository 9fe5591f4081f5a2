#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "minirt/scene/material.hpp"

namespace minirt {

/// One of a model's images, and how it lies on a mesh.
struct TextureMap {
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };
    enum class Channel : std::uint8_t { red, green, blue, alpha };

    std::uint32_t image = 0;   ///< An index into `ModelData::images`.
    glm::mat3x2 transform{1};  ///< The image is read at `transform * vec3(uv, 1)`, where 0,0 is its bottom left.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Channel channel = Channel::red;  ///< For a map of one number.
    bool operator==(const TextureMap&) const = default;
};

/// A material of a model's file, in the terms of glTF 2.0. A map multiplies the factor of its name.
struct ModelMaterial {
    enum class AlphaMode : std::uint8_t { opaque, mask, blend };

    /// `metallic`, `roughness`, `specular`, `transmit` and `ior`, and whatever a `model` line adds. Its images are the
    /// scene's, and only a line gives it any.
    Material surface;

    glm::vec3 base_colour{0.6F};  ///< Linear.
    glm::vec3 emission{0};        ///< Linear radiance. It does not depend on the base colour, as `surface.emit` does.
    float alpha = 1;              ///< Times `alpha_map` and the vertices' alpha, unless the mode is opaque.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;  ///< A mask is solid from this alpha up, and a hole below it.
    float normal_scale = 1;     ///< Multiplies the x and y of `normal_map`, or the height of `bump_map`.

    std::optional<TextureMap> base_colour_map;  ///< sRGB. Its alpha counts only if `alpha_map` names it too.
    std::optional<TextureMap> emission_map;     ///< sRGB. The maps below are data.
    std::optional<TextureMap> alpha_map;
    std::optional<TextureMap> metallic_map;
    std::optional<TextureMap> roughness_map;
    std::optional<TextureMap> transmission_map;
    std::optional<TextureMap> normal_map;  ///< In tangent space: red along u, green along v.
    std::optional<TextureMap> bump_map;    ///< Brightness is height.

    bool operator==(const ModelMaterial&) const = default;
};

/// One of a file's materials as a `model` line draws it. `line` is the line's material, with its base filled in. What
/// the line gives takes the place of the file's factor and of its map. A named material gives every number, but leaves
/// the file's colours and the maps that it has no image for.
ModelMaterial overridden(ModelMaterial material, const Material& line);

}  // namespace minirt
