#pragma once

#include <algorithm>

#include "minirt/scene/material.hpp"

namespace minirt {

/// A material as the kernels read it, with the terms of the shading formula multiplied out.
struct Finish {
    explicit Finish(const Material& m)
        : matte(float(std::max(0.0, 1 - m.reflect - m.transmit))),
          diffuse(matte * float(m.diffuse)),
          specular(float(m.specular)),
          shininess(float(m.shininess)),
          reflect(float(m.reflect)),
          transmit(float(m.transmit)),
          ior(float(std::clamp(m.ior, 1e-3, 1e3))),
          blur(float(m.blur)),
          emit(float(m.lamp > 0 ? std::max(m.emit, 1.0) : m.emit)),
          lamp(float(m.lamp)),
          tile(float(m.tile)),
          checker(m.checker),
          texture(m.texture),
          bump(m.bump),
          plain(diffuse == 1 && matte == 1 && specular == 0 && emit == 0 && !has_pattern()) {}

    float matte;
    float diffuse;
    float specular;
    float shininess;
    float reflect;
    float transmit;
    float ior;
    float blur;
    float emit;
    float lamp;
    float tile;
    std::optional<Colour> checker;
    std::optional<std::uint32_t> texture;
    std::optional<std::uint32_t> bump;
    bool plain;  ///< Nothing but ambient and diffuse light in one colour.

    bool has_pattern() const { return checker || texture || bump; }
};

}  // namespace minirt
