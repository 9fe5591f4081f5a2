#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "minirt/scene/assets.hpp"
#include "minirt/scene/camera.hpp"
#include "minirt/scene/hierarchy.hpp"
#include "minirt/scene/keyframe.hpp"
#include "minirt/scene/lighting.hpp"
#include "minirt/scene/material.hpp"
#include "minirt/scene/render_settings.hpp"
#include "minirt/scene/shapes.hpp"

namespace minirt {

struct Resolution {
    int width = 1280;
    int height = 720;
    bool operator==(const Resolution&) const = default;
};

/// Elements in the order of their lines. Deleting one empties its slot, so an index never changes its meaning.
template <class T>
using Slots = std::vector<std::optional<T>>;

struct Scene {
    std::optional<Ambient> ambient;
    std::optional<Sky> sky;
    std::optional<Resolution> resolution;
    std::optional<RenderSettings> render;
    Slots<Camera> cameras;
    Slots<Light> lights;
    Slots<Object> objects;
    Slots<Group> groups;
    Slots<Copy> copies;
    Slots<Keyframe> keys;
    Slots<NamedMaterial> named_materials;

    std::vector<Material> materials{Material{}};  ///< Shared by objects. The first is the plain one.
    std::vector<Texture> textures;
    std::vector<Model> models;

    // The functions of element.hpp keep these five.
    Hierarchy hierarchy;
    std::unordered_map<std::uint32_t, std::string> object_names;
    std::unordered_map<std::string, std::uint32_t> material_slots;       ///< Each name's place in `named_materials`.
    std::unordered_map<std::uint32_t, std::uint32_t> own_materials;      ///< Each edited object's place in `materials`.
    std::unordered_map<std::string, std::set<std::uint32_t>> key_slots;  ///< The places in `keys` that use each name.

    /// `materials[index]` as it is drawn, with what it takes from a named material filled in.
    Material resolved_material(std::uint32_t index) const;
};

}  // namespace minirt
