#pragma once

// Checks `closest_hit` and `occluded` against trying every surface in double precision.

#include "render/kernels.hpp"
#include "render/random_scene.hpp"
#include "render/reference.hpp"

namespace minirt::testing {

/// A list of surfaces, with what a hit on each must report.
class BruteForce {
  public:
    struct Attributes {
        std::uint32_t object;
        dvec3 colour;  ///< From 0 to 1.
        double transmit;
    };

    BruteForce() = default;
    explicit BruteForce(const Scene& scene);

    /// A shadow ray is tinted only by the first glass that it crosses among surfaces with one `Surface::object`.
    void add(const reference::Surface& surface, const Attributes& attributes);

    /// Adds a copy of other surfaces under an instance's transform, as parts of its object.
    void add(const BruteForce& child, const InstanceRecord& instance, double transmit = 0);

    TestResult trace(const dvec3& origin, const dvec3& direction, double t_max) const;

  private:
    std::vector<reference::Surface> surfaces_;
    std::vector<Attributes> attributes_;  ///< By surface.
    std::size_t shape_count_ = 0;
};

enum class Spread : std::uint8_t {
    from_a_point,  ///< In narrow cones, as a camera's rays are.
    to_a_point,    ///< As shadow rays are.
    parallel,      ///< Exactly along an axis.
    scattered,
};

/// Rays through the cube within 4 units of the origin. Many end inside it.
std::vector<TestRay> random_rays(RandomScene& random, Spread spread, int count);

/// Traces rays, given in the scene's coordinates, with the current instruction set.
std::vector<TestResult> trace(const World& world, std::vector<TestRay> rays);

/// Checks rays of every spread. Each must get the answer of some ray that is within rounding of it.
void check_traversal(const World& world, const BruteForce& expected, int seed = 0);

/// Checks a picture of a matte world under one point light. A camera's and a light's rays each share an apex, and so
/// take shorter ways through traversal than those of `trace`.
void check_picture(World& world, const BruteForce& expected);

}  // namespace minirt::testing
