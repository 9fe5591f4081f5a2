#pragma once

#include "render/gpu/device_shapes.hpp"

namespace minirt {

/// One aggregate on a GPU.
class DeviceTree {
  public:
    /// Call it after each edit. Only the root and groups can change; a model's aggregates can only be replaced.
    void note_edit(const Aggregate& aggregate);

    /// `normals` names the arrays for each of `Models::vertex_normals`.
    void update(Heap& heap, const Aggregate& aggregate, const RenderContext& context,
                std::span<const std::uint32_t> normals);

    const DeviceAggregate& record() const { return record_; }

    /// The most nodes on the way to a leaf.
    std::uint32_t height() const { return height_; }

    /// The aggregates of its instances, each once.
    const std::vector<std::uint32_t>& children() const { return children_; }

  private:
    void upload_tree(Heap& heap, const Aggregate& aggregate);
    void upload_triangles(Heap& heap, const Aggregate& aggregate);
    void upload_corners(Heap& heap, const Aggregate& aggregate);
    void upload_instances(Heap& heap, const Aggregate& aggregate, const World& world,
                          std::span<const std::uint32_t> normals);
    std::uint32_t survey(const Aggregate& aggregate, NodeRef ref);

    bool is_current_ = false;
    bool marches_ = false;
    const void* identity_ = nullptr;  ///< Of one of a model's.
    DeviceAggregate record_{};
    std::uint32_t height_ = 0;
    std::vector<std::uint32_t> children_;
    DeviceArray slots_;
    DeviceArray planes_;
    DeviceArray triangles_;
    DeviceArray instances_;
    DeviceArray uvs_;
    DeviceArray colours_;
    std::unique_ptr<DeviceShapes> shapes_;
};

}  // namespace minirt
