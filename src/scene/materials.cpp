#include "minirt/scene/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "minirt/scene/limits.hpp"
#include "minirt/scene/nesting.hpp"
#include "scene/material_members.hpp"

namespace minirt {
namespace {

Material laid_over(const Material& base, Material material) {
    for_each_inherited([&](auto member, std::uint32_t bit) {
        if ((material.given & bit) == 0) material.*member = base.*member;
    });
    return material;
}

const NamedMaterial* find_built_in(const std::string& name) {
    const auto found = std::ranges::find(built_in_materials(), name, &NamedMaterial::name);
    return found == built_in_materials().end() ? nullptr : &*found;
}

const NamedMaterial* find_named(const Scene& scene, const std::string& name) {
    const auto slot = scene.material_slots.find(name);
    if (slot == scene.material_slots.end()) return find_built_in(name);
    const std::optional<NamedMaterial>& named = scene.named_materials[slot->second];
    return named ? &*named : nullptr;
}

std::optional<Material> resolved_within(const Scene& scene, const Material& material, const std::string& own_name,
                                        int depth) {
    if (material.base.empty()) return material;
    const NamedMaterial* base = material.base == own_name ? find_built_in(own_name) : find_named(scene, material.base);
    if (base == nullptr || depth == 0) return std::nullopt;
    const std::optional<Material> inherited = resolved_within(scene, base->material, base->name, depth - 1);
    return inherited ? std::optional(laid_over(*inherited, material)) : std::nullopt;
}

/// The roughness whose highlight is as wide as Phong's. Walter and others, "Microfacet models for refraction through
/// rough surfaces", 2007, give alpha for an exponent about the half vector, which is four times Phong's.
double roughness_of_shininess(double shininess) { return std::pow(2 / (4 * shininess + 2), 0.25); }

/// The roughness that scatters half of a mirror's rays as far as `blur` does.
double roughness_of_blur(double blur) { return std::sqrt(blur / std::sqrt(8.0)); }

}  // namespace

std::span<const NamedMaterial> built_in_materials() {
    static const std::array<NamedMaterial, 5> all{{
        {"matte", {}},
        {"plastic", {.specular = 0.5, .shininess = 64, .reflect = 0.04}},
        {"metal", {.shininess = 128, .metallic = 1}},  // A roughness of 0.25, which a line's `blur` can override.
        {"mirror", {.specular = 0.6, .shininess = 512, .reflect = 0.95}},
        {"glass", {.specular = 0.8, .shininess = 256, .transmit = 1}},
    }};
    return all;
}

std::vector<std::string> material_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const NamedMaterial& built_in : built_in_materials()) {
        if (!scene.material_slots.contains(built_in.name)) names.push_back(built_in.name);
    }
    for (const std::optional<NamedMaterial>& named : scene.named_materials) {
        if (named) names.push_back(named->name);
    }
    return names;
}

std::optional<Material> resolved(const Scene& scene, const Material& material) {
    return resolved_within(scene, material, {}, limits::material_depth);
}

std::optional<Material> resolved(const Scene& scene, const NamedMaterial& named) {
    return resolved_within(scene, named.material, named.name, limits::material_depth - 1);
}

Material Scene::resolved_material(std::uint32_t index) const {
    return resolved(*this, materials[index]).value_or(materials[index]);
}

Material own_part(const Material& material) {
    static const Material plain;
    if (material.inherits()) return laid_over(plain, material);
    Material own = material;
    own.given = 0;
    for_each_inherited([&](auto member, std::uint32_t bit) {
        if (own.*member != plain.*member) own.given |= bit;
    });
    return own;
}

std::optional<std::string> material_problem(const Material& material, const Shape* shape) {
    if (material.reflect + material.transmit > 1 + 1e-9) {
        return fmt::format("reflect ({}) and transmit ({}) must add up to at most 1", material.reflect,
                           material.transmit);
    }
    if (material.lamp > 0 && shape != nullptr) {
        if (std::holds_alternative<Plane>(*shape)) return "a plane cannot be a lamp";
        if (std::holds_alternative<Terrain>(*shape)) return "a terrain cannot be a lamp";
    }
    return std::nullopt;
}

double roughness_of(const Material& material) {
    return material.roughness.value_or(material.blur > 0 ? roughness_of_blur(material.blur)
                                                         : roughness_of_shininess(material.shininess));
}

double mirror_roughness_of(const Material& material) {
    return material.roughness.value_or(roughness_of_blur(material.blur));
}

std::size_t light_line_count(const Scene& scene) {
    std::vector<bool> is_lamp(scene.materials.size());
    for (std::uint32_t i = 0; i < is_lamp.size(); ++i) is_lamp[i] = scene.resolved_material(i).lamp > 0;
    auto count = std::ranges::count_if(scene.lights, [](const auto& light) { return light.has_value(); });
    if (std::find(is_lamp.begin(), is_lamp.end(), true) != is_lamp.end()) {
        count += std::ranges::count_if(scene.objects, [&](const auto& one) { return one && is_lamp[one->material]; });
    }
    return static_cast<std::size_t>(count);
}

std::size_t light_count(const Scene& scene) {
    return light_line_count(scene) + static_cast<std::size_t>(Nesting(scene).count_copied(Counted::lights));
}

}  // namespace minirt
