#pragma once

#include <string_view>
#include <vector>

#include "scene/field_access.hpp"

// The vocabulary of the two tables that describe the format's elements.

namespace minirt::fields {

using Type = Field::Type;
using Range = Field::Range;
using Fields = std::vector<Field>;

inline constexpr Range share{0, 1};
inline constexpr Range not_negative{0, limits::magnitude};
constexpr Range usually_up_to(double high) { return {0, limits::magnitude, high}; }

template <auto Member>
Field point_field(std::string_view name = "centre") {
    return field<Member>(name, Type::point);
}
template <auto Member>
Field direction_field(std::string_view name = "axis") {
    return field<Member>(name, Type::direction);
}
template <auto Member>
Field size_field(std::string_view name) {
    return field<Member>(name, Type::size, not_negative);
}
template <auto Member>
Field colour_field(std::string_view name = "colour") {
    return field<Member>(name, Type::colour, {0, 255});
}
template <auto Member>
Field length_attribute(std::string_view name) {
    return attribute(field<Member>(name, Type::length, not_negative));
}

inline Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The attributes that shapes and `material` lines have in common.
Fields material_fields();

/// `in=`, `role=`, `hidden=` and `locked=`. A light takes no role.
Fields membership_fields(bool takes_role = true);

/// In the order of `Shape`, and then the model.
std::vector<Description> shape_descriptions();

/// In the order of `Element`, after `Body`.
std::vector<Description> other_descriptions();

}  // namespace minirt::fields
