// Whether an edit leaves a scene that can be saved and opened again.

#include <fmt/format.h>

#include "minirt/scene/description.hpp"
#include "minirt/scene/group_edits.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"
#include "minirt/scene/materials.hpp"
#include "minirt/scene/nesting.hpp"

namespace minirt {
namespace {

using Problem = std::optional<std::string>;

Problem value_problem(const Scene& scene, const Field& field, const Value& value) {
    if (const auto* index = std::get_if<std::uint32_t>(&value)) {
        const std::size_t count = field.type == Field::Type::model ? scene.models.size() : scene.textures.size();
        if (*index >= count) return "must name a file";
    }
    return minirt::value_problem(field, value);
}

Problem fields_problem(const Scene& scene, const Element& element) {
    const Description& description = describe(element);
    for (const Field& field : description.fields) {
        if (const Problem problem = value_problem(scene, field, field.get(element))) {
            return fmt::format("the {}'s {} {}", description.noun, field.name, *problem);
        }
    }
    return std::nullopt;
}

Problem use_problem(const std::optional<Material>& whole, const Material& material, const Shape* shape) {
    if (!whole) return fmt::format("there would be no material \"{}\" for the lines that use it", material.base);
    return material_problem(*whole, shape);
}

Problem body_problem(const Scene& scene, Id id, const Body& body) {
    if (id.index >= limits::objects) return "a scene can have at most 10 million objects";
    const std::optional<Material> whole = resolved(scene, body.material);
    if (!whole) return fmt::format("there is no material \"{}\"", body.material.base);
    return material_problem(*whole, &body.object.shape);
}

/// Every line that uses a named material must still be sound with `after`'s materials.
Problem users_problem(const Scene& scene, const Scene& after) {
    for (const std::optional<NamedMaterial>& named : after.named_materials) {
        if (!named) continue;
        if (Problem problem = use_problem(resolved(after, *named), named->material, nullptr)) return problem;
    }
    std::vector<std::optional<Material>> wholes;
    wholes.reserve(scene.materials.size());
    for (const Material& material : scene.materials) wholes.push_back(resolved(after, material));
    Nesting nesting(scene);
    const auto times_drawn = [&](Id id) { return nesting.above(membership_of(scene, id).group).count; };
    double lights = 0;
    for (const Id id : ids_of(scene, Id::Kind::light)) lights += times_drawn(id);
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        if (!object || object->material == 0) continue;
        const std::optional<Material>& whole = wholes[object->material];
        if (Problem problem = use_problem(whole, scene.materials[object->material], &object->shape)) return problem;
        if (whole && whole->lamp > 0) lights += times_drawn({Id::Kind::object, index});
    }
    return count_problem(Counted::lights, lights);
}

Problem named_material_problem(const Scene& scene, Id id, const std::optional<Element>& element) {
    if (element) {
        const std::string& name = std::get<NamedMaterial>(*element).name;
        const auto taken = scene.material_slots.find(name);
        if (taken != scene.material_slots.end() && taken->second != id.index) {
            return fmt::format("there is already a material \"{}\"", name);
        }
    }
    Scene after{.named_materials = scene.named_materials, .material_slots = scene.material_slots};
    set_element(after, id, element);
    return users_problem(scene, after);
}

}  // namespace

std::optional<std::string> edit_problem(const Scene& scene, Id id, const std::optional<Element>& element) {
    if (Problem problem = element ? fields_problem(scene, *element) : std::nullopt) return problem;
    if (Problem problem = keys_problem(scene, id, element)) return problem;
    if (id.kind == Id::Kind::material) return named_material_problem(scene, id, element);
    const Body* body = element ? std::get_if<Body>(&*element) : nullptr;
    if (Problem problem = body != nullptr ? body_problem(scene, id, *body) : std::nullopt) return problem;
    return group_edit_problem(scene, id, element);
}

}  // namespace minirt
