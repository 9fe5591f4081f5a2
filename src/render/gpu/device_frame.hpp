#pragma once

#include "render/gpu/device_world.hpp"
#include "render/kernels.hpp"
#include "render/path_context.hpp"

namespace minirt {

/// What a picture adds to the world on a GPU: its lights, and the tables that its mode reads.
class DeviceFrame {
  public:
    explicit DeviceFrame(Heap& heap) : heap_(heap), world_(heap) {}

    void note_edit(const World& world);

    /// Uploads what a picture needs, and describes it. `path` is null unless it is path traced.
    FrameData prepare(const Kernels& kernels, const RenderContext& context, const PathContext* path);

  private:
    void add_lights(const RenderContext& context, FrameData& frame);
    void add_emitters(const EmitterTable& table, PathData& data);
    PathData path_data(const Kernels& kernels, const PathContext& context);

    Heap& heap_;
    DeviceWorld world_;
    DeviceArray lights_;
    DeviceArray heat_colours_;
    DeviceArray reflection_albedos_;
    DeviceArray glass_albedos_;
    bool are_emitters_current_ = false;
    DeviceArray emitters_;
    DeviceArray light_slots_;
    DeviceArray leaf_slots_;
    DeviceArray parent_slots_;
    bool is_panorama_current_ = false;
    DeviceArray panorama_cdf_;
};

}  // namespace minirt
