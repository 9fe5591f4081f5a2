#include "render/frame.hpp"

#include <algorithm>
#include <cmath>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec4.hpp>

namespace minirt {
namespace {

double pixel_size(const Camera& camera, int width) { return 2 * std::tan(glm::radians(camera.fov) / 2) / width; }

/// How far a plane lies along its normal from a viewpoint: zero if it passes through it.
float height_above(const Posed& plane, const Eye& from) {
    return from.height_of(plane.as<Plane>().position, plane.axes[1]);
}

void find_blockers(FrameLight& light, const Solids& solids, const Eye& eye) {
    for (const Primitive primitive : solids.planes) {
        const Posed& plane = solids.posed[primitive.index()];
        const double above_light =
            light.is_sun ? -dot(light.position, plane.axes[1]) : height_above(plane, Eye(light.position, 0));
        if (above_light == 0) continue;
        light.blockers.push_back(primitive);
        const bool same_side = above_light * height_above(plane, eye) > 0 && std::abs(above_light) > light.reach;
        if (!same_side) light.blockers_in_view.push_back(primitive);
    }
}

void add_light(Frame& frame, const Emitter& emitter) {
    if (emitter.power == glm::vec3(0)) return;
    const bool soft = emitter.form != Emitter::Form::point && frame.view.samples > 1;
    const dvec3 place = emitter.is_sun ? emitter.position : emitter.position - frame.eye.position;
    frame.lights.push_back({emitter, place, soft ? emitter.radius() : 0, soft});
    find_blockers(frame.lights.back(), frame.world.solids, frame.eye);
}

void add_lights(Frame& frame) {
    const LightMode mode = frame.view.lights;
    if (mode != LightMode::objects) frame.ambient = frame.world.ambient;
    if (mode == LightMode::all) {
        for (const Emitter& light : frame.world.lights) add_light(frame, light);
    }
    if (mode != LightMode::ambient) {
        for (const auto& [object, lamp] : frame.world.lamps) add_light(frame, lamp);
    }
}

glm::vec3 horizon_of(const Mipmap& panorama) {
    const TextureImage& level = panorama.level(std::max(panorama.level_count() - 7, 0));
    glm::vec4 sum{};
    for (const Texel texel : level.row((level.height - 1) / 2)) sum += glm::unpackUnorm4x8(texel);
    return glm::vec3(sum.z, sum.y, sum.x) / static_cast<float>(level.width);
}

Backdrop backdrop_of(const World& world, const View& view) {
    if (!world.sky && !view.sky) return {};
    const Sky sky = world.sky.value_or(Sky{});
    Backdrop backdrop{view.sky.value_or(sky.kind), sky.horizon / 255.0F, sky.zenith / 255.0F};
    if (backdrop.kind == Sky::Kind::day) backdrop = {backdrop.kind, {0.80F, 0.87F, 0.95F}, {0.22F, 0.44F, 0.82F}};
    if (backdrop.kind == Sky::Kind::night) backdrop = {backdrop.kind, {0.07F, 0.10F, 0.19F}, {0.01F, 0.015F, 0.05F}};
    const auto sun = std::ranges::find_if(world.lights, &Emitter::is_sun);
    backdrop.towards_sun = sun != world.lights.end() ? sun->position : normalize(dvec3(-0.4, 0.6, -0.7));
    backdrop.sun_colour = sun != world.lights.end()
                              ? sun->power / std::max({sun->power.r, sun->power.g, sun->power.b, 1e-6F})
                              : glm::vec3(1, 0.95F, 0.85F);
    backdrop.fog = static_cast<float>(sky.fog);
    if (sky.texture && !view.sky) backdrop.panorama = world.textures[*sky.texture].product.get();
    if (backdrop.panorama != nullptr) backdrop.horizon = horizon_of(*backdrop.panorama);
    return backdrop;
}

}  // namespace

Frame::Frame(const World& compiled, const View& seen_from, int columns, int rows)
    : world(compiled),
      view(seen_from),
      width(columns),
      height(rows),
      eye(view.camera.position, static_cast<float>(pixel_size(view.camera, width))),
      eye_in_tree(eye.position - world.solids.tree_origin),
      tree_reach(world.solids.tree.bounds().reach_from(eye_in_tree)),
      sampler(view.samples),
      sample_width(eye.pixel / std::sqrt(static_cast<float>(view.samples))),
      backdrop(backdrop_of(world, view)) {
    const ViewAxes axes = axes_of(view.camera);
    forward = axes.forward;
    right = axes.right * pixel_size(view.camera, width);
    down = -axes.up * pixel_size(view.camera, width);
    if (view.samples > 1 && view.camera.focus > 0) lens_radius = static_cast<float>(view.camera.aperture / 2);

    for (const Primitive primitive : world.solids.planes) {
        const Posed& plane = world.solids.posed[primitive.index()];
        const float above = height_above(plane, eye);
        if (above == 0) continue;
        const glm::vec3 scaled = glm::vec3(plane.axes[1]) / above;
        planes.push_back({primitive, dot(forward, scaled), {dot(right, scaled), dot(down, scaled)}});
    }

    if (view.mode == DisplayMode::flat) {
        ambient = glm::vec3(1);
        backdrop.fog = 0;
    } else {
        add_lights(*this);
    }
}

}  // namespace minirt
