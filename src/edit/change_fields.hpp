#pragma once

#include "minirt/edit/transform.hpp"

namespace minirt {

/// Passes every field of one type through `change`.
template <class T, class Change>
void change_fields(Element& element, Field::Type type, Change change) {
    for (const Field& field : describe(element).fields) {
        if (field.type != type) continue;
        const T before = std::get<T>(field.get(element));
        const T after = change(before);
        if (after != before) element = with_value(std::move(element), field, after);
    }
}

/// Whether the element is a shape of one of these kinds.
template <class... Kinds>
bool is_shape(const Element& element) {
    const auto* body = std::get_if<Body>(&element);
    return body != nullptr && (std::holds_alternative<Kinds>(body->object.shape) || ...);
}

}  // namespace minirt
