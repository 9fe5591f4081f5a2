#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// Any source of light: a point, a spot, a sun or a shape that is a lamp.
struct Emitter {
    /// Where shadow rays aim, before `extent` stretches it: a unit ball, or a unit figure in x and z.
    enum class Form : std::uint8_t { point, ball, disk, square, triangle };
    static constexpr std::uint32_t no_object = ~0U;

    dvec3 position{};  ///< Of a sun, the unit vector towards it.
    bool is_sun = false;
    glm::vec3 power{};
    float falloff = 0;

    bool is_spot = false;
    glm::vec3 aim{};
    /// Where a spot's light ends and where it is full, as squared distances from `aim` to a unit vector. Cosines would
    /// all round to 1 in a narrow spot.
    float outer_edge = 0;
    float inner_edge = 0;

    Form form = Form::point;
    glm::mat3 extent{0};
    std::uint32_t object = no_object;  ///< The lamp's own shape, which does not block it.

    /// No shadow ray aims farther from `position`.
    float radius() const;
};

Emitter emitter_of(const Light& light);
Emitter emitter_of(const Object& lamp, std::uint32_t index, float brightness, const Scene& scene);

}  // namespace minirt
