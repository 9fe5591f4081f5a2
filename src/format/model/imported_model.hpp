#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <string>
#include <vector>

#include "minirt/format/progress.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/limits.hpp"
#include "minirt/scene/model_data.hpp"

// What every reader of models gives. The import program shares this file.

namespace minirt {

enum class ModelFormat : std::uint8_t { glb, gltf, obj, stl, ply, fbx, collada, three_mf };

/// In the order of `ModelFormat`.
inline constexpr std::array<std::string_view, 8> format_extensions{".glb", ".gltf", ".obj", ".stl",
                                                                   ".ply", ".fbx",  ".dae", ".3mf"};

inline constexpr std::string_view too_many_triangles = "a scene's meshes can have at most 10 million triangles";
inline constexpr std::string_view too_many_materials = "it is past the limit of 65,536 materials";
inline constexpr std::string_view ends_early = "it is damaged (it ends early)";
inline constexpr std::string_view no_such_vertex = "it is damaged (a face names a vertex that is not there)";

struct ModelRequest {
    std::filesystem::path file;
    std::size_t most_triangles = limits::triangles;
    bool with_materials = true;
    ReadControl control;
};

/// The two parts of a read, each from 0 to 1.
inline void report_geometry_progress(const ModelRequest& request, double fraction) {
    if (request.control.progress) request.control.progress(request.file.filename().native(), 0.75 * fraction);
}
inline void report_image_progress(const ModelRequest& request, double fraction) {
    report_geometry_progress(request, 1 + fraction / 3);
}

/// An image that has not been decoded yet.
struct ImageSource {
    std::string name;   ///< As the model spells it.
    std::string bytes;  ///< Of an image file inside the model. Empty for a separate file.
};

/// A model whose maps still index `images`.
struct ImportedModel {
    ModelData model;
    std::vector<ImageSource> images;
    std::vector<std::string> named_images;  ///< All that the file names, drawn or not: none may be overwritten.

    /// In glTF a map multiplies its factor, and says which channel it uses. Elsewhere it takes the factor's place.
    bool has_gltf_maps = false;
};

inline constexpr std::array texture_maps{&ModelMaterial::base_colour_map, &ModelMaterial::emission_map,
                                         &ModelMaterial::alpha_map,       &ModelMaterial::metallic_map,
                                         &ModelMaterial::roughness_map,   &ModelMaterial::transmission_map,
                                         &ModelMaterial::normal_map,      &ModelMaterial::bump_map};

/// For faces that their file gives no material: satin plastic, which is white under the vertices' own colours.
inline ModelMaterial default_material(bool has_vertex_colours) {
    return {.surface = {.specular = 1, .roughness = 0.5},
            .base_colour = has_vertex_colours ? glm::vec3(1) : glm::vec3(0.58F, 0.5F, 0.4F)};
}

/// From red, green, blue and alpha between 0 and 1.
inline Texel vertex_colour(const glm::vec4& colour) {
    const auto level = [](float part) { return static_cast<Texel>(part > 0 ? std::min(part, 1.0F) * 255 + 0.5F : 0); };
    return level(colour.a) << 24U | level(colour.r) << 16U | level(colour.g) << 8U | level(colour.b);
}

inline const Bounds empty_bounds{dvec3(std::numeric_limits<double>::max()),
                                 dvec3(std::numeric_limits<double>::lowest())};

inline void extend(Bounds& box, const dvec3& point) { box = {min(box.low, point), max(box.high, point)}; }

/// The `ModelData::origin` of a model with this box.
inline dvec3 origin_for(const Bounds& box) {
    constexpr double far_out = 8;  // Times the model's size. Nearer than that, floats lose only four bits.
    return length(box.centre()) > far_out * length(box.size()) ? box.centre() : dvec3(0);
}

}  // namespace minirt
