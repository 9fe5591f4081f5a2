#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "minirt/image/framebuffer.hpp"
#include "minirt/render/probe.hpp"
#include "minirt/render/render_passes.hpp"
#include "minirt/render/view.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

struct Kernels;
struct World;
class GpuRenderer;
class LightSources;

/// Rows `begin` up to `end` of a picture. Both are multiples of `step`, but for an `end` at or past the bottom.
struct Band {
    static constexpr int step = 64;
    int begin = 0;
    int end = std::numeric_limits<int>::max();
};

struct Pick {
    Id id;  ///< The object. On a cut face, the cutter.
    dvec3 point;
    dvec3 normal;            ///< Faces the ray.
    std::optional<Id> copy;  ///< The outermost copy that draws the object there, if any.
};

/// Draws a scene on every thread of the caller's TBB arena. It keeps no reference to the scene.
/// `render` and `add_samples` draw on the view's device, and throw `GpuError` if that is a GPU and fails.
/// The const members may run at the same time as each other; `update` runs alone.
class Renderer {
  public:
    explicit Renderer(const Scene& scene);
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Follows an edit that changed, added or deleted these elements, in time proportional to the edit.
    /// The scene may have gained textures and meshes, but none that is in use may have been replaced.
    void update(const Scene& scene, std::span<const Id> changed);

    /// Draws `band` of a picture the size of `target`. The pixels depend on neither the bands nor the threads.
    /// Returns false, with the band partly drawn, when `stop` cut it short. A path-traced picture is denoised as a
    /// whole, so `band` is then ignored.
    bool render(const View& view, Framebuffer& target, Band band = {}, const std::stop_token& stop = {}) const;

    /// Passes of this size for `add_samples`, with the channels that the view and the scene need. Their values are
    /// unset.
    RenderPasses make_passes(const View& view, int width, int height) const;

    /// Path traces more of `view.samples` in a band, which must have had all those before them. The range is made of
    /// whole batches; see `batch_after`. The result depends on neither the bands, the ranges nor the threads. Returns
    /// false when `stop` cut it short: each pixel is then still fit to show if it has any samples, but the band must
    /// start again from the first.
    bool add_samples(const View& view, RenderPasses& passes, SampleRange samples, Band band = {},
                     const std::stop_token& stop = {}) const;

    /// The first object along a ray, but for the objects, groups and copies in `ignored`, which are in order.
    std::optional<Pick> pick(const dvec3& origin, const dvec3& direction, std::span<const Id> ignored = {}) const;

    /// What `DisplayMode::trace` works out for the ray through the middle of one pixel of a picture of this size.
    Probe probe(const View& view, Resolution size, glm::ivec2 pixel) const;

    /// Sixteen of the paths that `DisplayMode::path` follows from that pixel.
    std::vector<PathSegment> probe_paths(const View& view, Resolution size, glm::ivec2 pixel) const;

    /// Up to `most` of the boxes that lie `level` steps under the root of the scene's tree, whose own is level 0. The
    /// trees of models go on from their leaves.
    std::vector<TreeBox> tree_boxes(int level, std::size_t most) const;

  private:
    /// The view with its focus found, if that is left to the renderer.
    View focused(View view) const;

    const Kernels* kernels_;
    std::unique_ptr<World> world_;
    std::unique_ptr<LightSources> light_sources_;
    std::unique_ptr<GpuRenderer> gpu_;
};

}  // namespace minirt
