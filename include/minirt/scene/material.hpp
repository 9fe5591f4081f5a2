#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// How a surface answers light. docs/scene-format.md gives the formula.
struct Material {
    double diffuse = 1;
    double specular = 0;
    double shininess = 32;
    double reflect = 0;
    double transmit = 0;
    double ior = 1.5;
    double blur = 0;
    double metallic = 0;
    std::optional<double> roughness;  ///< With none, it follows from `blur` or `shininess`.
    double emit = 0;
    double lamp = 0;
    double falloff = 0;  ///< Of a lamp. Zero for none.
    bool catches_shadows = false;
    double tile = 0;  ///< Zero stands for the shape's own default.
    std::optional<Colour> checker;
    std::optional<std::uint32_t> texture;  ///< An index into `Scene::textures`, as are `bump` and `normal`.
    std::optional<std::uint32_t> bump;
    std::optional<std::uint32_t> normal;

    std::string base;             ///< The named or built-in material that this one builds on, if any.
    std::uint32_t given = 0;      ///< A bit for each member above that overrides the base's. `Field::set` keeps it.
    bool builds_on_file = false;  ///< On a `model` line, where `given` says what overrides the file's materials.

    bool inherits() const { return builds_on_file || !base.empty(); }
    bool operator==(const Material&) const = default;
};

/// A `material` line.
struct NamedMaterial {
    std::string name;
    Material material;
    bool operator==(const NamedMaterial&) const = default;
};

}  // namespace minirt
