#pragma once

// Path-traced pictures for tests, with no denoising.

#include "render/assets.hpp"

namespace minirt::testing {

struct PathShot {
    int samples = 64;
    int depth = 8;
    int side = 8;
};

View path_view_of(const Scene& scene, const PathShot& shot = {});
RenderPasses passes_of(const Renderer& renderer, const View& view, int width, int height);
RenderPasses passes_of(const Scene& scene, const PathShot& shot = {});

/// Over the whole picture.
double mean_of(const Channel& channel);
glm::dvec3 mean_of(const Channels3& channels);

/// Checks the mean of the green channel, to within a fraction of it, on every instruction set.
void check_green(const Scene& scene, double expected, double tolerance, const PathShot& shot = {});
void check_green(const std::string& text, double expected, double tolerance, const PathShot& shot = {});

/// A panorama of floats, for a scene whose sky has `texture=t.ppm`.
Scene with_panorama(const std::string& text, int width, const std::function<float(int x, int y)>& radiance_at);

/// A camera that sees only a tiny patch of a white floor, around the origin.
inline const std::string floor_patch = "C 0.05,0.05,0 @0,0,0 1\npl 0,0,0 0,1,0 255,255,255\n";

/// The linear value of the sRGB level 128.
inline constexpr double linear_128 = 0.2158605;

}  // namespace minirt::testing
