// Whether keys suit the elements that they name.

#include <fmt/format.h>

#include "minirt/scene/keys.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

std::optional<std::string> keyed_form_problem(const Field& field, const KeyedValue& keyed) {
    using enum Field::Type;
    if (keyed.is_target && field.type != direction) return "cannot start with @, which is for directions";
    const auto* triple = std::get_if<dvec3>(&keyed.value);
    if (triple == nullptr && field.type == colour) return "must be three numbers, R,G,B";
    if (triple == nullptr && (field.type == point || field.type == direction)) return "must be three numbers, x,y,z";
    if (triple == nullptr) return value_problem(field, std::get<double>(keyed.value));
    if (!field.holds_triple()) return "must be one number";
    // A direction's square must not underflow.
    if (field.type == direction && !keyed.is_target && dot(*triple, *triple) < 1e-200) return "must not be 0,0,0";
    return range_problem(field, *triple);
}

std::optional<std::string> new_key_problem(const Scene& scene, Id id, const Keyframe& key) {
    const Keyframe* before = has_element(scene, id) ? &*scene.keys[id.index] : nullptr;
    if (before != nullptr && before->target == key.target && before->values == key.values) return std::nullopt;
    const std::vector<Id> targets = elements_named(scene, key.target);
    if (targets.empty()) return fmt::format("nothing is named \"{}\"", key.target);
    if (targets.size() > 1) return fmt::format("a key needs one element named \"{}\", not several", key.target);
    return key_problem(key, *get_element(scene, targets.front()));
}

}  // namespace

std::optional<std::string> keyed_value_problem(const Description& description, const KeyedValue& value) {
    const KeyableField* keyable = find_keyable(description, value.field);
    if (keyable == nullptr) return fmt::format("a {} has no such field for a key to set", description.noun);
    const std::optional<std::string> problem = keyed_form_problem(keyable->field, value);
    return problem ? std::optional(fmt::format("a {}'s {} {}", description.noun, keyable->name, *problem)) : problem;
}

std::optional<std::string> key_problem(const Keyframe& key, const Element& target) {
    const Description& description = describe(target);
    // Only what the key itself says of the material: other keys may have changed the rest by then.
    Element material = NamedMaterial{};
    for (const KeyedValue& value : key.values) {
        if (auto problem = keyed_value_problem(description, value)) return problem;
        const Field& field = find_keyable(description, value.field)->field;
        if (const auto* number = std::get_if<double>(&value.value); number != nullptr && field.of_material)
            field.set(material, *number);
    }
    const auto* body = std::get_if<Body>(&target);
    return material_problem(std::get<NamedMaterial>(material).material,
                            body != nullptr ? &body->object.shape : nullptr);
}

std::optional<std::string> keys_problem(const Scene& scene, Id id, const std::optional<Element>& element) {
    if (id.kind == Id::Kind::key)
        return element ? new_key_problem(scene, id, std::get<Keyframe>(*element)) : std::nullopt;
    if (scene.key_slots.empty()) return std::nullopt;
    const std::optional<Element> before = get_element(scene, id);
    const std::string old_name = before ? name_of(*before) : "";
    const std::string name = element ? name_of(*element) : "";
    if (name != old_name) {
        if (scene.key_slots.contains(old_name)) return fmt::format("keys use the name \"{}\"", old_name);
        if (scene.key_slots.contains(name) && !elements_named(scene, name).empty())
            return fmt::format("keys use the name \"{}\" for another element", name);
    }
    if (!element || (before && name == old_name && &describe(*before) == &describe(*element))) return std::nullopt;
    for (const Id key : keys_of(scene, name)) {
        if (auto problem = key_problem(*scene.keys[key.index], *element)) return problem;
    }
    return std::nullopt;
}

}  // namespace minirt
