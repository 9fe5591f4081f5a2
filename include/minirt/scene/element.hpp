#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// An object with all that its line says, by value. `object.material` is unused here, and zero.
struct Body {
    Object object;
    Material material;
    std::string name;
    Membership membership;
    bool operator==(const Body&) const = default;
};

/// What one line of a scene file means.
using Element = std::variant<Body, PointLight, SpotLight, Sun, Camera, NamedMaterial, Ambient, Sky, Resolution,
                             RenderSettings, Group, Copy, Keyframe>;

Id::Kind kind_of(const Element& element);

/// How many indices of this kind there are, empty ones included. One for a kind that a scene has once.
std::uint32_t slot_count(const Scene& scene, Id::Kind kind);

bool has_element(const Scene& scene, Id id);

/// Every element of one kind, in the order of their lines.
std::vector<Id> ids_of(const Scene& scene, Id::Kind kind);

/// Nothing for an empty slot or one past the end. A material comes with what it inherits filled in.
std::optional<Element> get_element(const Scene& scene, Id id);

/// Fills a slot of the element's kind, or empties it. An object that is given a material of its own keeps one entry
/// of `Scene::materials`, which later edits overwrite.
void set_element(Scene& scene, Id id, const std::optional<Element>& element);

/// The slot that `add_element` would fill: a new one, or the only one for a kind that a scene has once.
Id next_id(const Scene& scene, Id::Kind kind);

Id add_element(Scene& scene, const Element& element);

inline void remove_element(Scene& scene, Id id) { set_element(scene, id, std::nullopt); }

/// Why `set_element` with these arguments would leave a scene that could not be opened again: a value out of range,
/// an unknown material, removing or renaming one that is in use, too many lights. Nothing when the edit is sound.
std::optional<std::string> edit_problem(const Scene& scene, Id id, const std::optional<Element>& element);

}  // namespace minirt
