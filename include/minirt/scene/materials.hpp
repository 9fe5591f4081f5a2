#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// matte, plastic, metal, mirror and glass. A scene's own material of the same name takes one's place.
std::span<const NamedMaterial> built_in_materials();

/// What `material=` may name: the built-in ones, then the scene's own.
std::vector<std::string> material_names(const Scene& scene);

/// `material` with what it inherits filled in. Nothing when a base is unknown, or the bases run in a circle.
std::optional<Material> resolved(const Scene& scene, const Material& material);

/// The same for a named material, which may build on the built-in one of its own name.
std::optional<Material> resolved(const Scene& scene, const NamedMaterial& named);

/// `material` with what it inherits reset: the one form in which a scene keeps it, so that equal ones compare equal.
Material own_part(const Material& material);

/// What is wrong with a material whose bases are filled in, on this shape if there is one. Else nothing.
std::optional<std::string> material_problem(const Material& material, const Shape* shape);

/// The material's own roughness, or else the one that its `blur` or `shininess` comes to.
double roughness_of(const Material& material);

/// The same for what it mirrors and transmits, which `shininess` does not blur.
double mirror_roughness_of(const Material& material);

/// The scene's lights and the shapes that are lamps.
std::size_t light_count(const Scene& scene);

}  // namespace minirt
