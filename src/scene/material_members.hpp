#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>

#include "minirt/scene/material.hpp"

namespace minirt {

/// Calls `visit(member, bit)` for each member that a material can inherit, with its bit in `Material::given`.
template <class Visitor>
constexpr void for_each_inherited(Visitor visit) {
    constexpr std::tuple members{
        &Material::diffuse,   &Material::specular, &Material::shininess,      &Material::reflect, &Material::transmit,
        &Material::ior,       &Material::blur,     &Material::emit,           &Material::lamp,    &Material::tile,
        &Material::checker,   &Material::texture,  &Material::bump,           &Material::normal,  &Material::metallic,
        &Material::roughness, &Material::falloff,  &Material::catches_shadows};
    unsigned place = 0;
    std::apply([&](auto... member) { (visit(member, 1U << place++), ...); }, members);
}

template <class T>
constexpr std::uint32_t bit_of(T Material::*wanted) {
    std::uint32_t found = 0;
    for_each_inherited([&]<class U>(U Material::*member, std::uint32_t bit) {
        if constexpr (std::is_same_v<T, U>) {
            if (member == wanted) found = bit;
        }
    });
    return found;
}

}  // namespace minirt
