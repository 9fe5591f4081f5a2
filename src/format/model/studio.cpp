#include "format/model/studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/mat4x3.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

#include "format/spelling.hpp"
#include "format/text.hpp"
#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

constexpr double longest_side = 2;
constexpr double picture_aspect = double(Resolution{}.width) / Resolution{}.height;

/// Past this many triangles, a picture takes 4 samples and not 16, so that it too is ready at once.
constexpr std::size_t many_triangles = 500'000;

/// `trace` has the ambient light where `path` has the sky.
constexpr std::string_view surroundings = "A 0.33 250,252,255\nsky 160,163,169 104,109,120\n";

constexpr std::string_view floor_line = "pl 0,-0.0005,0 0,1,0 200,200,203\n";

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
    const double upwards = across / picture_aspect;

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

/// Whether the file's camera was aimed at the model. A glTF file has one only on purpose, so any part in view will do.
/// FBX and COLLADA files have whichever was left in the modelling program, which must show most of the vertices.
bool is_aimed(const Camera& camera, const ModelData& model, const std::filesystem::path& name) {
    const ViewAxes axes = axes_of(camera);
    const double across = std::tan(glm::radians(camera.fov / 2));
    std::size_t all = 0;
    std::size_t ahead = 0;
    std::size_t in_view = 0;
    for_each_hull_point(model, [&](const dvec3& point) {
        const dvec3 seen = (model.origin + point - camera.position) * glm::dmat3(axes.right, axes.up, axes.forward);
        ++all;
        ahead += seen.z > 0 ? 1 : 0;
        in_view += std::max(std::abs(seen.x), std::abs(seen.y) * picture_aspect) < across * seen.z ? 1 : 0;
    });
    const bool is_gltf = same_word(name.extension().native().substr(0, 3), ".gl");
    return is_gltf ? ahead > 0 : 4 * in_view >= 3 * all;
}

/// The key light is above and to the left of the camera, and `softness` degrees wide. The fill light is at the
/// camera, where its shadows are hidden and need no rays.
std::string lights_for(const Camera& camera, double softness) {
    const dvec3 right = axes_of(camera.direction).right;
    const dvec3 ahead = cross(world_up, right);
    const dvec3 key = 0.66 * right + 0.2 * ahead - world_up;
    return tidy_line(Sun{.direction = key, .brightness = 0.68, .colour = {255, 249, 240}, .angle = softness}) +
           tidy_line(PointLight{.position = camera.position, .brightness = 0.24, .colour = {242, 247, 255}});
}

}  // namespace

std::string studio_scene(const ModelData& model, const std::string& name) {
    const Bounds own{model.origin + dvec3(model.low), model.origin + dvec3(model.high)};
    const dvec3 size = dvec3(model.high) - dvec3(model.low);
    const double longest = std::max({size.x, size.y, size.z, longest_side / limits::magnitude});
    const double scale = rounded_scale(longest_side / longest);
    const dvec3 position = round(-scale * dvec3(own.centre().x, own.low.y, own.centre().z) * 1e4) / 1e4;

    const auto in_scene = [&](Camera camera, const dvec3& origin) {
        camera.position = position + scale * (origin + camera.position);
        return camera;
    };
    std::vector<Camera> cameras{in_scene(framing(model), model.origin)};
    if (model.camera)
        cameras.insert(is_aimed(*model.camera, model, name) ? cameras.begin() : cameras.end(),
                       in_scene(*model.camera, {}));

    const bool is_heavy = triangle_count(model) > many_triangles;
    std::string text = is_heavy ? "render trace samples=4\n" : "";
    for (const Camera& camera : cameras) text += tidy_line(camera);
    text += lights_for(cameras.front(), is_heavy ? 3 : 12).append(surroundings);
    if (cameras.front().position.y > 0) text += floor_line;
    return text + fmt::format("model {} 0,1,0 {} file={}\n", spelled(position), spelled(scale), spelled_name(name));
}

}  // namespace minirt
