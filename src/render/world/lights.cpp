#include "render/world/lights.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "minirt/image/srgb.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

LightRecord sphere_light(const dvec3& position, double brightness, const Colour& colour, double radius) {
    return {{.intensity = static_cast<float>(brightness) * colour / 255.0F,
             .shape = radius > 0 ? light_sphere : light_point,
             .extent = mat3(static_cast<float>(radius)),
             .radius = static_cast<float>(radius)},
            position,
            static_cast<float>(brightness) * linear_from_srgb(colour / 255.0F)};
}

float inverse_of_falloff(double falloff) { return falloff > 0 ? static_cast<float>(std::min(1 / falloff, 1e30)) : 0; }

template <class PointOrSpot>
LightRecord positioned_light(const PointOrSpot& light) {
    LightRecord record = sphere_light(light.position, light.brightness, light.colour, light.radius);
    record.data.inverse_falloff = inverse_of_falloff(light.falloff);
    return record;
}

LightRecord spot_light(const SpotLight& spot) {
    constexpr double unfaded_fraction = 0.9;
    LightRecord record = positioned_light(spot);
    record.data.is_spot = true;
    record.data.axis = normalize(spot.direction);
    const auto squared_chord = [](double angle) {
        return static_cast<float>(std::pow(2 * std::sin(glm::radians(angle / 4)), 2));
    };
    record.data.outer_edge = std::max(squared_chord(spot.angle), 1e-30F);
    record.data.inner_edge = squared_chord(unfaded_fraction * spot.angle);
    return record;
}

LightRecord sunlight(const Sun& sun) {
    const double radius = std::tan(glm::radians(std::min(sun.angle, 170.0) / 2));
    LightRecord record = sphere_light(-normalize(sun.direction), sun.brightness, sun.colour, radius);
    record.data.is_sun = true;
    return record;
}

}  // namespace

LightRecord light_record_of(const Light& light) {
    return std::visit(Overloaded{[](const PointLight& point) { return positioned_light(point); },
                                 [](const SpotLight& spot) { return spot_light(spot); },
                                 [](const Sun& sun) { return sunlight(sun); }},
                      light);
}

LightRecord light_record_of(const Object& lamp, const Scene& scene, const Transform& to_scene) {
    const Material material = scene.resolved_material(lamp.material);
    const glm::dmat3 axes = to_scene.linear * orientation_of(lamp);
    const dvec3 half = half_size_of(lamp, scene);
    const auto* mesh = std::get_if<Mesh>(&lamp.shape);
    const Colour colour = mesh != nullptr && mesh->has_file_materials ? white : lamp.colour;
    LightRecord record = sphere_light(to_scene(middle_of(lamp, scene)), material.lamp, colour, 1);
    LightData& light = record.data;
    light.inverse_falloff = inverse_of_falloff(material.falloff * std::cbrt(determinant(to_scene.linear)));
    light.extent = {axes[0] * half.x, axes[1] * half.y, axes[2] * half.z};
    if (const auto* triangle = std::get_if<Triangle>(&lamp.shape)) {
        const auto [a, b, c] = spun(lamp, *triangle);
        light.shape = light_triangle;
        light.extent = to_scene.linear * glm::dmat3(b - a, dvec3(0), c - a);
    } else if (half.y == 0) {
        light.shape = std::holds_alternative<Disk>(lamp.shape) ? light_disk : light_square;
    }
    const vec3 lengths(length(light.extent[0]), length(light.extent[1]), length(light.extent[2]));
    const bool has_corners = light.shape == light_square || light.shape == light_triangle;
    light.radius = has_corners ? lengths.x + lengths.z : std::max({lengths.x, lengths.y, lengths.z});
    return record;
}

}  // namespace minirt
