#pragma once

#include "render/gpu/device_images.hpp"
#include "render/gpu/device_tree.hpp"

namespace minirt {

/// A copy of a world on a GPU. After an edit it converts the records that can be edited again, on every thread, and
/// uploads the pages that came out different. Meshes and images are converted once.
class DeviceWorld {
  public:
    explicit DeviceWorld(Heap& heap) : heap_(heap) {}

    /// Call it after each edit. It does not use the device.
    void note_edit(const World& world);

    /// Brings the copy up to date for a picture. Throws `GpuError` if it does not fit.
    WorldData update(const RenderContext& context);

    std::uint32_t texture_of(const Mipmap& mipmap) { return images_.texture_of(heap_, mipmap); }

  private:
    /// One of `Models::vertex_normals`.
    struct Normals {
        const void* identity = nullptr;
        std::vector<DeviceArray> by_mesh;
        DeviceArray list;
    };

    void upload_materials(const World& world);
    void upload_normals(const World& world);
    void check_stack_size() const;

    Heap& heap_;
    bool is_current_ = false;
    DeviceImages images_;
    std::vector<DeviceTree> trees_;  ///< The root, and then `Models::aggregates`.
    std::vector<Normals> normals_;
    DeviceArray aggregates_;
    DeviceArray materials_;
    DeviceArray file_materials_;
};

}  // namespace minirt
