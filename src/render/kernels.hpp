#pragma once

#include <optional>
#include <span>

#include "minirt/render/renderer.hpp"
#include "render/render_context.hpp"

namespace minirt {

struct PathContext;

inline constexpr int tile_size = Band::step;

/// One ray for `Kernels::trace`, in render space.
struct TestRay {
    glm::vec3 origin;
    glm::vec3 direction;  ///< A unit vector.
    float t_max;
};

struct TestResult {
    bool is_hit = false;
    float distance = 0;
    std::uint32_t object = 0;
    glm::vec3 normal{};  ///< Faces the ray.
    glm::vec3 colour{};
    glm::vec3 transmittance{};     ///< How much of each colour of light gets from the origin to `t_max`.
    std::uint32_t copy = no_copy;  ///< The outermost that draws the object there.
};

/// The way into the kernels of one instruction set.
struct Kernels {
    int bvh_width;  ///< The world must be built with this.

    /// Draws the tile whose top left pixel is `corner`.
    void (*render_tile)(const RenderContext& context, glm::ivec2 corner, Framebuffer& target);

    /// Path traces some samples of such a tile.
    void (*add_samples)(const PathContext& context, glm::ivec2 corner, SampleRange samples, RenderPasses& passes);

    /// Fills in a probe that names its pixel.
    void (*probe)(const RenderContext& context, Probe& probe);
    std::vector<PathSegment> (*probe_paths)(const PathContext& context, glm::ivec2 pixel);

    /// Calls both `closest_hit` and `occluded` for any rays.
    void (*trace)(const RenderContext& context, std::span<const TestRay> rays, std::span<TestResult> results);

    // For the GPU, so that it need not work these out again.
    std::uint32_t (*camera_medium)(const RenderContext& context);  ///< The `Medium::priority` at the render origin.
    std::span<const std::uint32_t> (*reflection_albedos)();        ///< See material/albedo_tables.hpp.
    std::span<const float> (*glass_albedos)();
};

const Kernels& current_kernels();

}  // namespace minirt
