#include "minirt/edit/selection.hpp"

#include <fmt/format.h>

#include "minirt/scene/description.hpp"
#include "minirt/scene/geometry.hpp"

namespace minirt {

std::optional<Id> neighbour_of(const Scene& scene, Id::Kind kind, std::optional<Id> from, bool backwards) {
    const std::uint32_t count = slot_count(scene, kind);
    Id id{kind, backwards ? 0 : count - 1};
    if (from && from->kind == kind) id = *from;
    for (std::uint32_t tried = 0; tried < count; ++tried) {
        id.index = (id.index + (backwards ? count - 1 : 1)) % count;
        if (has_element(scene, id)) return id;
    }
    return std::nullopt;
}

std::optional<Id> object_nearest_middle(const Scene& scene, const Projection& projection) {
    std::optional<Id> nearest;
    double best = 0;
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        if (!object) continue;
        const dvec3 offset = position_of(object->shape) - projection.eye();
        const bool has_bearing = !std::holds_alternative<Plane>(object->shape) && offset != dvec3(0);
        const double cosine = has_bearing ? dot(normalize(offset), projection.axes().forward) : 0;
        if (nearest && cosine <= best) continue;
        nearest = Id{Id::Kind::object, index};
        best = cosine;
    }
    return nearest;
}

bool is_plane(const Element& element) {
    const auto* body = std::get_if<Body>(&element);
    return body != nullptr && std::holds_alternative<Plane>(body->object.shape);
}

std::string label_of(const Scene& scene, Id id) {
    const Element element = get_element(scene, id).value_or(Element());
    if (const auto* named = std::get_if<NamedMaterial>(&element)) return named->name;
    if (const auto* body = std::get_if<Body>(&element)) {
        if (!body->name.empty()) return body->name;
        if (const auto* mesh = std::get_if<Mesh>(&body->object.shape))
            return std::filesystem::path(scene.models[mesh->model].file).filename();
    }
    const std::string_view noun = describe(element).noun;
    return id.kind < Id::Kind::material ? fmt::format("{} {}", noun, id.index + 1) : std::string(noun);
}

}  // namespace minirt
