#include "render/render_context.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

#include "render/near_plane.hpp"

namespace minirt {
namespace {

/// How far a plane lies along its normal from a viewpoint: zero if it passes through it.
float height_of(const ShapeRecord& plane, const RenderOrigin& from) {
    return from.height_of(plane.as<Plane>().position, plane.axes[1]);
}

bool has_holes(const World& world, const ShapeRecord& plane) {
    return (world.materials[plane.attributes.material].features & feature_cutout) != 0;
}

void add_light(RenderContext& context, const LightRecord& record) {
    if (record.data.intensity == vec3(0)) return;
    const Aggregate& root = context.world.root;
    RenderLight& light =
        context.lights.emplace_back(RenderLight{record.data, lamp_of(record, context.world), record.id});
    LightData& data = light.data;
    data.position = data.is_sun ? record.position : record.position - context.origin.position;
    if (context.traces_paths()) data.intensity = record.linear_intensity;
    if (!context.is_stochastic()) {
        data.shape = light_point;
        data.radius = 0;
    }
    if (!context.view.has_shadows) return;
    light.reaches_all_in_view = context.is_pinhole() && data.shape == light_point && data.position == vec3(0) &&
                                (root.features & feature_cutout) == 0;
    for (const Primitive primitive : root.planes) {
        if (primitive.is_instance()) {
            light.planes.push_back(primitive);
            light.planes_between_eye_and_light.push_back(primitive);
            continue;
        }
        const ShapeRecord& plane = root.shapes[primitive.index()];
        const double height =
            data.is_sun ? -dot(record.position, plane.axes[1]) : height_of(plane, RenderOrigin(record.position));
        if (height == 0) continue;
        light.planes.push_back(primitive);
        const bool same_side = height * height_of(plane, context.origin) > 0 && std::abs(height) > data.radius;
        if (!same_side || has_holes(context.world, plane)) light.planes_between_eye_and_light.push_back(primitive);
    }
}

void add_lights(RenderContext& context) {
    const LightMode mode = context.view.lights;
    const Ambient& ambient = context.world.ambient;
    if (mode != LightMode::objects) context.ambient = static_cast<float>(ambient.ratio) * ambient.colour / 255.0F;
    if (mode == LightMode::all) {
        for (const LightRecord& light : context.world.lights) add_light(context, light);
    }
    if (mode != LightMode::ambient) {
        for (const LightRecord& lamp : context.world.lamps) add_light(context, lamp);
    }
}

void add_visible_planes(RenderContext& context) {
    const Aggregate& root = context.world.root;
    for (const Primitive primitive : root.planes) {
        if (primitive.is_instance()) {
            // It may be anywhere in the picture, and hides nothing for certain.
            context.planes.push_back({primitive, std::numeric_limits<float>::max(), {}, true});
            continue;
        }
        const ShapeRecord& plane = root.shapes[primitive.index()];
        const float height = height_of(plane, context.origin);
        if (height == 0) continue;
        const vec3 scaled = vec3(plane.axes[1]) / height;
        context.planes.push_back({primitive,
                                  dot(context.forward, scaled),
                                  {dot(context.right, scaled), dot(context.down, scaled)},
                                  has_holes(context.world, plane)});
    }
}

EnvironmentData sky_colours(const Sky& sky, Sky::Kind kind) {
    if (kind == Sky::Kind::day) return {sky_day, {0.80F, 0.87F, 0.95F}, {0.22F, 0.44F, 0.82F}};
    if (kind == Sky::Kind::night) return {sky_night, {0.07F, 0.10F, 0.19F}, {0.01F, 0.015F, 0.05F}};
    return {sky.horizon == sky.zenith ? sky_uniform : sky_gradient, sky.horizon / 255.0F, sky.zenith / 255.0F};
}

void add_environment(RenderContext& context) {
    const World& world = context.world;
    const View& view = context.view;
    if (!world.sky && !view.sky) return;
    const Sky sky = world.sky.value_or(Sky{});
    EnvironmentData& environment = context.environment = sky_colours(sky, view.sky.value_or(sky.kind));
    environment.turn = float(std::remainder(sky.turn, 360.0) / 360);
    environment.to_sun = glm::angleAxis(glm::radians(sky.turn), world_up) * normalize(dvec3(-0.4, 0.6, -0.7));
    environment.sun_colour = {1, 0.95F, 0.85F};
    const auto sun = std::ranges::find_if(world.lights, [](const LightRecord& light) { return light.data.is_sun; });
    if (sun != world.lights.end()) {
        const vec3 intensity = sun->data.intensity;
        environment.to_sun = sun->position;
        environment.sun_colour = intensity / std::max({intensity.r, intensity.g, intensity.b, 1e-6F});
    }
    environment.brightness = float(sky.brightness);
    environment.srgb_gain = float(std::pow(sky.brightness, 1 / 2.2));
    environment.is_mirrored = view.camera.left_handed;
    environment.pixel_angle = context.origin.pixel_angle;
    if (sky.fog > 0 && view.mode != DisplayMode::flat) environment.extinction = float(std::min(1 / sky.fog, 1e20));
    if (!sky.texture || view.sky) return;
    if (const std::optional<Mipmap>& panorama = world.textures[*sky.texture]) {
        context.panorama = &*panorama;
        environment.kind = sky_panorama;
    }
    if (world.exposed_panorama && view.mode != DisplayMode::path) {
        context.panorama = &world.exposed_panorama->mipmap();
        environment.srgb_gain = 1;
    }
}

}  // namespace

RenderContext::RenderContext(const World& compiled, const View& seen_from, int columns, int rows,
                             std::stop_token stop_token)
    : world(compiled),
      view(seen_from),
      width(columns),
      height(rows),
      stop(std::move(stop_token)),
      sampler(view.samples) {
    const Camera& camera = view.camera;
    const ViewAxes axes = axes_of(camera);
    const double pixel = 2 * std::tan(glm::radians(camera.fov) / 2) / width;
    forward = axes.forward;
    right = axes.right * pixel;
    down = -axes.up * pixel;
    if (is_stochastic() && camera.focus > 0) lens_radius = static_cast<float>(camera.aperture / 2);

    const double slope = pixel * std::hypot(width, height) / 2 + (lens_radius > 0 ? lens_radius / camera.focus : 0);
    const double near = near_plane_depth(world.root, camera, lens_radius, slope);
    origin = RenderOrigin(camera.position + axes.forward * near, float(pixel), axes.forward * -near);
    sample_angle = origin.pixel_angle / std::sqrt(static_cast<float>(view.samples));
    // Patterns are filtered in sRGB, which would darken them in linear light. So the samples do the filtering there.
    constexpr float unfiltered = 1.0F / 256;
    if (traces_paths()) sample_angle = origin.pixel_angle * unfiltered;
    if (!world.root.bvh.empty())
        bvh_distance = world.root.bvh.bounds().max_distance_from(origin.position - world.root.bvh_origin);

    add_visible_planes(*this);
    add_environment(*this);
    if (view.mode != DisplayMode::flat) add_lights(*this);
    if (view.mode == DisplayMode::flat) ambient = vec3(1);
}

}  // namespace minirt
