#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "minirt/scene/group.hpp"
#include "minirt/scene/vectors.hpp"

namespace minirt {

struct Ambient {
    double ratio = 0.2;
    Colour colour = white;
    bool operator==(const Ambient&) const = default;
};

struct PointLight {
    dvec3 position{};
    double brightness = 0.7;
    Colour colour = white;
    double radius = 0;
    double falloff = 0;  ///< Zero for none.
    Membership membership;
    std::string name;
    bool operator==(const PointLight&) const = default;
};

struct SpotLight {
    dvec3 position{};
    dvec3 direction{0, -1, 0};
    double angle = 45;  ///< The cone's full angle, in degrees.
    double brightness = 0.7;
    Colour colour = white;
    double radius = 0;
    double falloff = 0;
    Membership membership;
    std::string name;
    bool operator==(const SpotLight&) const = default;
};

struct Sun {
    dvec3 direction{0, -1, 0};  ///< The way the light travels.
    double brightness = 0.7;
    Colour colour = white;
    double angle = 0;  ///< How wide it looks, in degrees.
    Membership membership;
    std::string name;
    bool operator==(const Sun&) const = default;
};

using Light = std::variant<PointLight, SpotLight, Sun>;

struct Sky {
    enum class Kind : std::uint8_t { gradient, day, night };

    Kind kind = Kind::day;
    Colour horizon = white;  ///< Only a gradient uses this and `zenith`.
    Colour zenith{90, 140, 230};
    std::optional<std::uint32_t> texture;  ///< An index into `Scene::textures`.
    double fog = 0;                        ///< Zero for none.
    double brightness = 1;
    double turn = 0;  ///< Degrees about +y, by the right-hand rule.
    bool operator==(const Sky&) const = default;
};

}  // namespace minirt
