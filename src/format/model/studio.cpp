#include "format/model/studio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "format/spelling.hpp"
#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

constexpr double longest_side = 2;

constexpr std::string_view lights = R"(A 0.36 255,255,255
sun 0.55,-1,-0.6 0.55 255,250,242 angle=14
sky 214,217,222 176,182,194
)";

constexpr std::string_view floor_line = "pl 0,-0.0005,0 0,1,0 225,225,228\n";

/// With each number as short as the editor would write it.
std::string tidy_line(Element element) {
    const Description& description = describe(element);
    for (const Field& field : description.fields) {
        if (is_written(field, element)) field.set(element, tidied(field, field.get(element)));
    }
    return spelled_line(description, words_of(element)) + '\n';
}

/// Three significant digits.
double rounded_scale(double scale) {
    const std::string digits = fmt::format("{:.2e}", scale);
    std::from_chars(digits.data(), digits.data() + digits.size(), scale);
    return scale;
}

/// Calls `use` with each corner.
void for_each_corner(const Bounds& box, const auto& use) {
    for (int i = 0; i < 8; ++i) use(mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4)));
}

/// From the front, the right and above, as near as leaves a margin round the box in a picture of the default shape.
Camera framing(const Bounds& box) {
    constexpr double margin = 1.08;
    const dvec3 size = box.size();
    const bool lies_flat = size.y < 0.2 * std::min(size.x, size.z);
    Camera camera{.direction = {-0.48, lies_flat ? -0.7 : -0.33, -0.81}, .fov = 40};
    const ViewAxes axes = axes_of(camera);
    const double across = std::tan(glm::radians(camera.fov / 2)) / margin;
    const double upwards = across * Resolution{}.height / Resolution{}.width;
    double distance = 0;
    for_each_corner(box, [&](const dvec3& corner) {
        const dvec3 offset = corner - box.centre();
        const double needed =
            std::max(std::abs(dot(offset, axes.right)) / across, std::abs(dot(offset, axes.up)) / upwards);
        distance = std::max(distance, needed - dot(offset, axes.forward));
    });
    camera.position = box.centre() - distance * axes.forward;
    return camera;
}

/// Modelling programs export their viewports' cameras too, wherever those were left.
bool sees(const Camera& camera, const Bounds& box) {
    const dvec3 towards = box.centre() - camera.position;
    const double radius = length(box.size()) / 2;
    if (length(towards) <= radius) return true;
    const double off_axis = std::acos(std::clamp(dot(normalize(towards), normalize(camera.direction)), -1.0, 1.0));
    const double apparent = std::asin(radius / length(towards));
    const double half_view = glm::radians(camera.fov / 2);
    return off_axis < half_view + apparent / 2 && apparent > half_view / 20;
}

}  // namespace

std::string studio_scene(const ModelData& model, const std::string& name) {
    const Bounds own{model.origin + dvec3(model.low), model.origin + dvec3(model.high)};
    const dvec3 size = dvec3(model.high) - dvec3(model.low);
    const double longest = std::max({size.x, size.y, size.z, longest_side / limits::magnitude});
    const double scale = rounded_scale(longest_side / longest);
    const dvec3 position = round(-scale * dvec3(own.centre().x, own.low.y, own.centre().z) * 1e4) / 1e4;
    const Bounds box{position + scale * own.low, position + scale * own.high};

    std::string text;
    bool has_floor = true;
    if (std::optional<Camera> camera = model.camera) {
        camera->position = position + scale * camera->position;
        if (sees(*camera, box)) text = tidy_line(*camera);
        has_floor = text.empty() || camera->position.y > 0;
    }
    text += tidy_line(framing(box)).append(lights).append(has_floor ? floor_line : "");
    return text + fmt::format("model {} 0,1,0 {} file={}\n", spelled(position), spelled(scale), spelled_name(name));
}

}  // namespace minirt
