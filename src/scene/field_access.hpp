#pragma once

#include <optional>
#include <type_traits>

#include "minirt/scene/description.hpp"
#include "minirt/scene/groups.hpp"
#include "scene/material_members.hpp"

// Makes a `Field` from a pointer to the member that holds it.

namespace minirt::fields {

template <class T, class Variant>
constexpr bool is_alternative = false;
template <class T, class... Choices>
inline constexpr bool is_alternative<T, std::variant<Choices...>> = (std::is_same_v<T, Choices> || ...);

/// The `Part` inside an element: its shape, its material, its object, or the element itself.
template <class Part, class AnyElement>
auto& part_of(AnyElement& element) {
    if constexpr (is_alternative<Part, Shape>) {
        return std::get<Part>(std::get<Body>(element).object.shape);
    } else if constexpr (std::is_same_v<Part, Object>) {
        return std::get<Body>(element).object;
    } else if constexpr (std::is_same_v<Part, Material>) {
        auto* body = std::get_if<Body>(&element);
        return body != nullptr ? body->material : std::get<NamedMaterial>(element).material;
    } else if constexpr (std::is_same_v<Part, Membership>) {
        return *membership_of(element);
    } else if constexpr (std::is_same_v<Part, Pose>) {
        auto* group = std::get_if<Group>(&element);
        return group != nullptr ? group->pose : std::get<Copy>(element).pose;
    } else {
        return std::get<Part>(element);
    }
}

template <class AnyElement, class Part, class T>
auto& member_of(AnyElement& element, T Part::*member) {
    return part_of<Part>(element).*member;
}

inline Value to_value(int member) { return static_cast<double>(member); }
template <class T>
Value to_value(const T& member) {
    return member;
}
template <class T>
Value to_value(const std::optional<T>& member) {
    return member ? to_value(*member) : Value();
}

inline void assign(int& member, const Value& value) { member = static_cast<int>(std::get<double>(value)); }
template <class T>
void assign(T& member, const Value& value) {
    member = std::get<T>(value);
}
template <class T>
void assign(std::optional<T>& member, const Value& value) {
    if (std::holds_alternative<std::monostate>(value)) return member.reset();
    assign(member.emplace(), value);
}

template <auto Member>
Field field(std::string_view name, Field::Type type, Field::Range range = {}) {
    return {.name = name,
            .type = type,
            .range = range,
            .get = [](const Element& element) { return to_value(member_of(element, Member)); },
            .set = [](Element& element, const Value& value) { assign(member_of(element, Member), value); }};
}

inline Field optional(Field field) {
    field.role = Field::Role::optional;
    return field;
}

inline Field attribute(Field field) {
    field.role = Field::Role::attribute;
    return field;
}

inline Field unset_at_zero(Field field) {
    field.zero_is_unset = true;
    return field;
}

inline Field starting_at(double first_value, Field field) {
    field.first_value = first_value;
    return field;
}

/// A `bool` or an enumeration, spelled by `Words` in the order of its values.
template <auto Member, const auto& Words>
Field choice(std::string_view name) {
    const auto get = [](const Element& element) -> Value {
        return std::string(Words[static_cast<std::size_t>(member_of(element, Member))]);
    };
    const auto set = [](Element& element, const Value& value) {
        auto& member = member_of(element, Member);
        for (std::size_t i = 0; i < Words.size(); ++i) {
            if (Words[i] == std::get<std::string>(value)) member = static_cast<std::decay_t<decltype(member)>>(i);
        }
    };
    return {.name = name, .type = Field::Type::choice, .choices = Words, .get = get, .set = set};
}

/// Makes `own`, the field of `Member`, an attribute that a material inherits until it is set.
template <auto Member>
Field inherited(const Field& own) {
    static constexpr std::uint32_t bit = bit_of(Member);
    static const auto set_own = own.set;
    Field result = attribute(own);
    result.of_material = true;
    result.set = [](Element& element, const Value& value) {
        Material& material = part_of<Material>(element);
        if (std::holds_alternative<std::monostate>(value)) {
            material.*Member = Material{}.*Member;
            material.given &= ~bit;
        } else {
            set_own(element, value);
            material.given |= bit;
        }
    };
    result.needed = [](const Element& element) {
        const Material& material = part_of<Material>(element);
        return material.inherits() ? (material.given & bit) != 0 : material.*Member != Material{}.*Member;
    };
    return result;
}

template <auto Member>
Field inherited(std::string_view name, Field::Type type, Field::Range range = {}) {
    return inherited<Member>(field<Member>(name, type, range));
}

}  // namespace minirt::fields
