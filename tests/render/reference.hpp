#pragma once

#include <array>
#include <functional>
#include <limits>
#include <vector>

#include "minirt/image/framebuffer.hpp"
#include "minirt/scene/scene.hpp"

// The picture that docs/scene-format.md describes, by brute force in double precision. It shares no code with the
// renderer. It leaves out patterns, smooth normals, bulbs, terrain, and skies other than a gradient.

namespace minirt::reference {

inline constexpr double never = std::numeric_limits<double>::infinity();

struct Hit {
    double distance = never;
    dvec3 normal{};  ///< Outwards.
};

/// A shape, or one triangle of a mesh.
struct Surface {
    std::function<Hit(const dvec3& origin, const dvec3& direction)> intersect;
    dvec3 centre{};
    double radius = never;  ///< Of a bounding sphere.
    bool thin = false;
    std::size_t object = 0;
};

struct SurfaceHit : Hit {
    const Surface* surface;
};

/// The first hit on each surface that a ray crosses, nearest first. `direction` is a unit vector.
std::vector<SurfaceHit> all_hits(const std::vector<Surface>& surfaces, const dvec3& origin, const dvec3& direction);

/// Right, up and forward for a direction, turned about it by the right-hand rule.
std::array<dvec3, 3> basis_of(const dvec3& direction, double degrees);

/// Each object's, in the coordinates of its line.
std::vector<Surface> surfaces_of(const Scene& scene);

/// What is drawn, once the groups have been posed, copied and cut.
struct Drawn {
    std::vector<Surface> surfaces;
    std::vector<Light> lights;
};

Drawn drawn_in(const Scene& scene);

/// One ray through the middle of each pixel, from the first camera.
Framebuffer draw(const Scene& scene, int width, int height, int depth, bool has_shadows = true);

}  // namespace minirt::reference
