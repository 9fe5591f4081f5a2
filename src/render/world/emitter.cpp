#include "render/world/emitter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/scene/geometry.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

Emitter glowing_ball(const dvec3& position, double brightness, const Colour& colour, double radius) {
    return {.position = position,
            .power = static_cast<float>(brightness) * colour / 255.0F,
            .form = radius > 0 ? Emitter::Form::ball : Emitter::Form::point,
            .extent = glm::mat3(static_cast<float>(radius))};
}

template <class Bulb>
Emitter light_bulb(const Bulb& light) {
    Emitter emitter = glowing_ball(light.position, light.brightness, light.colour, light.radius);
    emitter.falloff = static_cast<float>(light.falloff);
    return emitter;
}

Emitter spot_light(const SpotLight& spot) {
    Emitter emitter = light_bulb(spot);
    emitter.is_spot = true;
    emitter.aim = normalize(spot.direction);
    const auto squared_chord = [](double angle) {
        return static_cast<float>(std::pow(2 * std::sin(glm::radians(angle / 4)), 2));
    };
    emitter.outer_edge = std::max(squared_chord(spot.angle), 1e-30F);
    emitter.inner_edge = squared_chord(0.9 * spot.angle);
    return emitter;
}

Emitter sunlight(const Sun& sun) {
    const double radius = std::tan(glm::radians(std::min(sun.angle, 170.0) / 2));
    Emitter emitter = glowing_ball(-normalize(sun.direction), sun.brightness, sun.colour, radius);
    emitter.is_sun = true;
    return emitter;
}

}  // namespace

float Emitter::radius() const {
    const glm::vec3 lengths(length(extent[0]), length(extent[1]), length(extent[2]));
    if (form == Form::square || form == Form::triangle) return lengths.x + lengths.z;
    return std::max({lengths.x, lengths.y, lengths.z});
}

Emitter emitter_of(const Light& light) {
    return std::visit(Overloaded{[](const PointLight& point) { return light_bulb(point); },
                                 [](const SpotLight& spot) { return spot_light(spot); },
                                 [](const Sun& sun) { return sunlight(sun); }},
                      light);
}

Emitter emitter_of(const Object& lamp, std::uint32_t index, float brightness, const Scene& scene) {
    const glm::dmat3 axes = orientation_of(lamp);
    const dvec3 half = half_size_of(lamp, scene);
    Emitter emitter = glowing_ball(middle_of(lamp, scene), brightness, lamp.colour, 1);
    emitter.object = index;
    emitter.extent = {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z};
    if (const auto* triangle = std::get_if<Triangle>(&lamp.shape)) {
        const auto [a, b, c] = spun(lamp, *triangle);
        emitter.form = Emitter::Form::triangle;
        emitter.extent = {b - a, dvec3(0), c - a};
    } else if (half.y == 0) {
        emitter.form = std::holds_alternative<Disk>(lamp.shape) ? Emitter::Form::disk : Emitter::Form::square;
    }
    return emitter;
}

}  // namespace minirt
