#pragma once

#include "render/gpu/device_array.hpp"
#include "render/gpu/records.hpp"
#include "render/render_context.hpp"

namespace minirt {

SplitPoint split(const dvec3& point);
DeviceAttributes device_attributes(const PrimitiveAttributes& attributes);

/// An aggregate's spheres and single shapes on a GPU.
///
/// Without doubles, a shader cannot rebase them on the render origin as the CPU does. So each is rebased here on its
/// own position, from where the shader moves it. That is exact enough unless the shape is nearer than its own size. The
/// few of the root that are, and its planes, are rebased on the origin for each picture.
class DeviceShapes {
  public:
    /// Without `may_have_changed`, it only follows the view.
    void update(Heap& heap, const Aggregate& aggregate, const RenderContext& context, bool may_have_changed);

    void describe(DeviceAggregate& record) const;

  private:
    class Converter;

    void sort_by_kind(const Aggregate& aggregate);

    DeviceArray spheres_;
    DeviceArray shapes_;
    std::array<DeviceArray, tag_spheres> data_;                    ///< By tag, as is `members_`.
    std::array<std::vector<std::uint32_t>, tag_spheres> members_;  ///< Indices into the aggregate's shapes.
    std::vector<std::uint32_t> places_;                            ///< Each shape's in `members_`.
    std::vector<std::uint32_t> near_spheres_;                      ///< In order, as are `near_shapes_`.
    std::vector<std::uint32_t> near_shapes_;
};

}  // namespace minirt
