#pragma once

#include <memory>
#include <mutex>

#include "render/kernels.hpp"

namespace minirt {

/// What `gpu/` offers, as `Kernels` is what `kernel/` does.
///
/// Draws one world on a GPU. It copies the world there on first use, and until then costs nothing. Any threads may draw
/// at once, and take turns at the device; `note_edit` runs alone.
class GpuRenderer {
  public:
    /// Call it after each update of the world. The next picture uploads what has changed.
    void note_edit(const World& world);

    /// As `Renderer`'s. They throw `GpuError`.
    bool render(const Kernels& kernels, const RenderContext& context, Framebuffer& target, Band band);
    bool add_samples(const Kernels& kernels, const PathContext& context, RenderPasses& passes, SampleRange samples,
                     Band band);

    /// Of the world, so far.
    std::size_t uploaded_bytes() const;

  private:
    struct Resident;
    class Job;

    std::mutex mutex_;
    std::shared_ptr<Resident> resident_;  ///< Under `mutex_`.
};

}  // namespace minirt
