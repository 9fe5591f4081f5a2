#include "minirt/edit/shared_fields.hpp"

#include <algorithm>

#include "minirt/edit/labels.hpp"
#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

bool is_place_field(const Field& field) { return field.type == Field::Type::point && !field.name.ends_with("corner"); }

bool differs_in_component(const Value& a, const Value& b, int component) {
    if (a.index() != b.index()) return true;
    if (const auto* triple = std::get_if<dvec3>(&a)) return (*triple)[component] != std::get<dvec3>(b)[component];
    if (const auto* colour = std::get_if<Colour>(&a)) return (*colour)[component] != std::get<Colour>(b)[component];
    return a != b;
}

void compare_fields(std::vector<SharedField>& fields, const Element& lead, const Element& other) {
    for (SharedField& shared : fields) {
        const Field& own = *counterpart_of(*shared.field, describe(other));
        const Value expected = shared.field->get(lead);
        const Value value = own.get(other);
        for (int component = 0; bool& is_mixed : shared.is_mixed)
            is_mixed = differs_in_component(expected, value, component++) || is_mixed;
        shared.is_written = shared.is_written || is_written(own, other);
    }
}

}  // namespace

const Field* counterpart_of(const Field& field, const Description& description) {
    const auto found = std::ranges::find_if(description.fields, [&](const Field& other) {
        return other.type == field.type && (field.type == Field::Type::direction || other.name == field.name ||
                                            (is_place_field(field) && is_place_field(other)));
    });
    return found != description.fields.end() ? &*found : nullptr;
}

std::vector<SharedField> shared_fields(const Scene& scene, std::span<const Id> ids, Id lead) {
    std::set<const Description*> kinds;
    for (const Id id : ids) kinds.insert(&describe(scene, id));
    const Element element = get_element(scene, lead).value();
    const bool is_too_many = ids.size() > most_elements_compared;
    std::vector<SharedField> fields;
    for (const Field& field : describe(element).fields) {
        const auto has_it = [&](const Description* kind) { return counterpart_of(field, *kind) != nullptr; };
        if (!std::ranges::all_of(kinds, has_it) || (ids.size() > 1 && field.type == Field::Type::text)) continue;
        fields.push_back({&field, {is_too_many, is_too_many, is_too_many}, is_written(field, element)});
    }
    for (const Id id : is_too_many ? ids.first(0) : ids) {
        if (id != lead) compare_fields(fields, element, get_element(scene, id).value());
    }
    return fields;
}

Changes field_changes(const Scene& scene, std::span<const Id> ids, const Field& field, const ValueChange& change) {
    Changes changes;
    for (const Id id : ids) {
        const std::optional<Element> element = get_element(scene, id);
        const Field* own = element ? counterpart_of(field, describe(*element)) : nullptr;
        if (element && own != nullptr) changes.push_back({id, with_value(*element, *own, change(own->get(*element)))});
    }
    return changes;
}

}  // namespace minirt
