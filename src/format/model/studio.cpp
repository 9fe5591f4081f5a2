#include "format/model/studio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/mat4x3.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

#include "format/spelling.hpp"
#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

constexpr double longest_side = 2;

/// Past this many triangles, a picture takes 4 samples and not 16, so that it too is ready at once.
constexpr std::size_t many_triangles = 500'000;

/// The key light is up to the left, and its shadow is as soft as the samples can draw. The fill light is behind the
/// camera, which hides its shadow. `trace` has the ambient light where `path` has the sky.
constexpr std::string_view lights = R"(A 0.3 250,252,255
sun 0.5,-1,-0.45 0.5 255,249,240 angle={}
sun -0.55,-0.36,-0.76 0.32 242,247,255
sky 208,211,216 150,156,168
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

/// From the front, the right and above, as near as leaves a margin round the model in a picture of the default shape.
/// It is in the model's space, measured from its origin.
Camera framing(const ModelData& model) {
    constexpr double margin = 1.25;
    const dvec3 size = model.high - model.low;
    const bool lies_flat = size.y < 0.2 * std::min(size.x, size.z);
    Camera camera{.direction = {-0.48, lies_flat ? -0.7 : -0.33, -0.81}, .fov = 40};
    const ViewAxes axes = axes_of(camera);
    const double across = std::tan(glm::radians(camera.fov / 2)) / margin;
    const double upwards = across * Resolution{}.height / Resolution{}.width;

    // Each side of the view is moved in until it touches the model.
    const glm::dmat4x3 sides{axes.right - across * axes.forward, -axes.right - across * axes.forward,
                             axes.up - upwards * axes.forward, -axes.up - upwards * axes.forward};
    glm::dvec4 touch(std::numeric_limits<double>::lowest());
    for_each_hull_point(model, [&](const dvec3& point) { touch = max(touch, point * sides); });
    const double back = std::max((touch[0] + touch[1]) / across, (touch[2] + touch[3]) / upwards);
    camera.position =
        ((touch[0] - touch[1]) * axes.right + (touch[2] - touch[3]) * axes.up - back * axes.forward) / 2.0;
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
    Camera overview = framing(model);
    overview.position = position + scale * (model.origin + overview.position);
    const bool is_heavy = triangle_count(model) > many_triangles;
    text += tidy_line(overview) + (is_heavy ? "render trace samples=4\n" : "") + fmt::format(lights, is_heavy ? 3 : 12);
    if (has_floor) text += floor_line;
    return text + fmt::format("model {} 0,1,0 {} file={}\n", spelled(position), spelled(scale), spelled_name(name));
}

}  // namespace minirt
