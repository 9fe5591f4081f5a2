#pragma once

#include <stop_token>
#include <vector>

#include "minirt/render/view.hpp"
#include "render/lamp.hpp"
#include "render/render_origin.hpp"
#include "render/sampler.hpp"
#include "render/world/world.hpp"

namespace minirt {

/// A light in render space.
struct RenderLight {
    LightData data;
    Lamp lamp;
    Id id;
    bool reaches_all_in_view = false;  ///< It is a point at the eye, so camera rays have already found the way clear.

    std::vector<Primitive> planes;  ///< The planes that do not pass through it.
    std::vector<Primitive>
        planes_between_eye_and_light;  ///< Of those, the ones that might shade what the eye sees directly.
};

/// A plane as the eye sees it. The inverse of its depth is linear in a pixel's coordinates.
struct VisiblePlane {
    Primitive primitive;
    float inverse_depth;  ///< In the middle of the picture.
    glm::vec2 per_pixel;
    bool has_holes;
};

/// What one picture needs beyond the world: all that depends on the view.
struct RenderContext {
    RenderContext(const World& compiled, const View& seen_from, int columns, int rows, std::stop_token stop_token = {});

    const World& world;
    View view;
    int width;
    int height;
    std::stop_token stop;
    Sampler sampler;

    glm::vec3 forward;  ///< With `right` and `down`, which are one pixel long, it gives each pixel's direction.
    glm::vec3 right;
    glm::vec3 down;
    float lens_radius = 0;
    RenderOrigin origin;
    float sample_angle = 0;  ///< The part of a pixel's angle that one sample stands for.
    float bvh_distance = 0;  ///< Nothing in the root's tree is farther from the origin.
    std::vector<VisiblePlane> planes;
    std::pair<float, float> distances_in_view;  ///< Near and far. Set only for `DisplayMode::depth`.

    std::span<const Id> ignored;  ///< For picking: objects, groups and copies that are not there. They are in order.

    glm::vec3 ambient{};
    std::vector<RenderLight> lights;
    EnvironmentData environment{};
    const Mipmap* panorama = nullptr;

    CameraData camera_data() const {
        const float inverse_focus = lens_radius > 0 ? static_cast<float>(1 / view.camera.focus) : 0;
        return {forward, right, down, lens_radius / origin.pixel_angle, inverse_focus, origin.eye_distance};
    }

    /// Whether every camera ray starts at the origin.
    bool is_pinhole() const { return lens_radius == 0 && origin.eye_distance == 0; }

    bool traces_paths() const { return view.mode == DisplayMode::path; }

    /// Whether lights and the lens have their size. A lone sample of the other modes takes them as points.
    bool is_stochastic() const { return view.samples > 1 || traces_paths(); }

    /// Whether shapes that have a formula are sphere traced all the same.
    bool marches() const { return view.mode == DisplayMode::march || view.mode == DisplayMode::steps; }
};

/// One sample of every pixel in a tile.
struct TileSample {
    const RenderContext& context;
    int index;
    std::uint32_t seed;   ///< Tells this tile's pixels from those of every other.
    glm::vec2 first_ray;  ///< Where it crosses the picture's top left pixel, in pixels from the picture's middle.

    SampleData dimension(Sampler::Use use, int depth = 0, std::size_t light = 0) const {
        return context.sampler.sample(index, seed, use, depth, light);
    }
};

}  // namespace minirt
