#pragma once

#include <vector>

#include "minirt/render/view.hpp"
#include "render/eye.hpp"
#include "render/sampler.hpp"
#include "render/world/world.hpp"

namespace minirt {

/// A light as one frame sees it.
struct FrameLight : Emitter {
    glm::vec3 place;  ///< From the eye; of a sun, the unit vector towards it.
    float reach;      ///< `radius()`.
    bool soft;

    std::vector<Primitive> blockers;          ///< The planes that do not pass through it.
    std::vector<Primitive> blockers_in_view;  ///< Of those, the ones that might shade what the eye sees directly.
};

struct Backdrop {
    Sky::Kind kind = Sky::Kind::gradient;
    glm::vec3 horizon{};
    glm::vec3 zenith{};
    glm::vec3 towards_sun{};
    glm::vec3 sun_colour{};
    const Mipmap* panorama = nullptr;
    float fog = 0;
};

/// One over the depth at which the ray through each pixel meets a plane. It is linear in the pixel's coordinates.
struct PlaneInView {
    Primitive plane;
    float at_middle;
    glm::vec2 per_pixel;
};

/// What one picture needs beyond the world: all that depends on the view.
struct Frame {
    Frame(const World& compiled, const View& seen_from, int columns, int rows);

    const World& world;
    View view;
    int width;
    int height;
    Eye eye;
    glm::vec3 eye_in_tree;
    float tree_reach;  ///< Nothing in the tree is farther from the eye.
    Sampler sampler;
    float sample_width;  ///< The angle that one sample stands for.

    glm::vec3 forward;  ///< With `right` and `down`, which are one pixel long, it gives each pixel's direction.
    glm::vec3 right;
    glm::vec3 down;
    float lens_radius = 0;
    std::vector<PlaneInView> planes;

    glm::vec3 ambient{};
    std::vector<FrameLight> lights;
    Backdrop backdrop;

    bool marches() const { return view.mode == DisplayMode::march || view.mode == DisplayMode::steps; }
};

/// One sample of every pixel in a tile.
struct Pass {
    const Frame& frame;
    int sample;
    std::uint32_t tile;   ///< Tells this tile's pixels from those of every other.
    glm::vec2 first_ray;  ///< Where it crosses the picture's top left pixel, in pixels from the picture's middle.
};

}  // namespace minirt
