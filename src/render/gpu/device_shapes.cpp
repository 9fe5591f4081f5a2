#include "render/gpu/device_shapes.hpp"

#include <algorithm>

#include "minirt/scene/geometry.hpp"
#include "render/kernel/accel/surface.hpp"

namespace minirt {
namespace {

namespace kernel = HWY_NAMESPACE;

static_assert(primitive_index_bits == Primitive::index_bits && tag_spheres == Primitive::spheres_tag &&
              tag_triangles == Primitive::triangles_tag && tag_instance == Primitive::instance_tag);
static_assert(role_cut == uint(MemberRole::cut) && role_clip == uint(MemberRole::clip) && uncopied == no_copy &&
              object_of_group == InstanceRecord::group_object);
static_assert(tag_plane == shape_index<Plane> && tag_cylinder == shape_index<Cylinder> &&
              tag_triangle == shape_index<Triangle> && tag_cone == shape_index<Cone> && tag_disk == shape_index<Disk> &&
              tag_rectangle == shape_index<Rectangle> && tag_box == shape_index<Box> &&
              tag_torus == shape_index<Torus> && tag_bulb == shape_index<Bulb> && tag_terrain == shape_index<Terrain>);

/// Calls `use.operator()<S>()` for each kind of single shape.
template <class Use>
void for_each_kind(const Use& use) {
    [&]<class... S>(std::type_identity<std::tuple<S...>>) {
        (use.template operator()<S>(), ...);
    }(std::type_identity<std::tuple<Plane, Cylinder, Triangle, Cone, Disk, Rectangle, Box, Torus, Bulb, Terrain>>());
}

template <class Data>
auto shape_words(const Data& shape) {
    std::array<const bool*, 3> flags{};
    if constexpr (requires { shape.has_caps; }) flags[0] = &shape.has_caps;
    if constexpr (requires { shape.circle; }) flags[1] = &shape.circle.is_near_origin;
    if constexpr (requires { shape.tolerance; }) flags[2] = &shape.tolerance.is_exact;
    return words_of(shape, {flags[0], flags[1], flags[2]});
}

void find_near_primitives(const Aggregate& root, const dvec3& origin, std::vector<std::uint32_t>& spheres,
                          std::vector<std::uint32_t>& shapes) {
    const auto add = [&](Primitive leaf) {
        if (leaf.is_instance() || leaf.is_triangles()) return;
        for (std::uint32_t n = 0; n < leaf.count(); ++n)
            (leaf.is_spheres() ? spheres : shapes).push_back(leaf.index() + n);
    };
    for (const Primitive plane : root.planes) add(plane);
    const Float4 point = to_float4(origin - root.bvh_origin);
    root.bvh.walk([&](NodeRef ref, const Aabb& box) {
        if (!box.overlaps({point - box.longest_side(), point + box.longest_side()})) return false;
        if (is_leaf(ref)) add({ref});
        return true;
    });
    std::ranges::sort(spheres);
    std::ranges::sort(shapes);
}

std::vector<std::uint32_t> concatenated(std::vector<std::uint32_t> first, std::span<const std::uint32_t> second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

SplitPoint split(const dvec3& point) {
    const vec3 high = point;
    return {high, point - dvec3(high)};
}

DeviceAttributes device_attributes(const PrimitiveAttributes& attributes) {
    return {attributes.colour, attributes.material, attributes.object, attributes.copy, uint(attributes.role)};
}

/// Makes the records for one picture.
class DeviceShapes::Converter {
  public:
    Converter(const DeviceShapes& owner, const Aggregate& aggregate, const RenderContext& context)
        : owner_(owner), aggregate_(aggregate), context_(context) {}

    DeviceSphere sphere(std::size_t index) const {
        const SphereRecord& record = aggregate_.spheres[index];
        if (aggregate_.sphere_blocks.at(index, sphere_row::radius) == 0 || std::isnan(record.centre.x)) return {};
        DeviceSphere made{.centre = split(record.centre - aggregate_.bvh_origin),
                          .radius = float(record.radius),
                          .attributes = device_attributes(record.attributes),
                          .rotation_xy = std::uint32_t(record.rotation),
                          .rotation_zw = std::uint32_t(record.rotation >> 32)};
        if (!std::ranges::binary_search(owner_.near_spheres_, index)) return made;
        const auto rebased =
            kernel::rebase_sphere(record.centre - context_.origin.position, record.radius, context_.origin);
        made.has_origin_power = rebased.is_near_origin;
        made.origin_power = rebased.origin_power;
        return made;
    }

    DeviceShape shape(std::size_t index) const {
        DeviceShape made{};
        for_each_kind([&]<class S>() {
            if (std::holds_alternative<S>(aggregate_.shapes[index].shape)) made = shape<S>(index);
        });
        return made;
    }

    /// Of the shape that is at this place among those of its kind.
    template <class S>
    auto data(std::size_t place) const {
        const std::uint32_t index = owner_.members_[shape_index<S>][place];
        const ShapeRecord& record = aggregate_.shapes[index];
        return shape_words(kernel::rebase(record.as<S>(), record.axes, anchor_of(index)));
    }

  private:
    RenderOrigin anchor_of(std::size_t index) const {
        if (std::ranges::binary_search(owner_.near_shapes_, index)) return context_.origin;
        return RenderOrigin(position_of(aggregate_.shapes[index].shape), context_.origin.pixel_angle,
                            context_.origin.eye);
    }

    template <class S>
    DeviceShape shape(std::size_t index) const {
        const ShapeRecord& record = aggregate_.shapes[index];
        const kernel::Space space{.aggregate = &aggregate_, .origin = anchor_of(index)};
        const auto rebased = kernel::rebase(record.as<S>(), record.axes, space.origin);
        const kernel::Frame pattern = kernel::pattern_frame<S>(space, Primitive::of(shape_index<S>, index),
                                                               context_.world.materials[record.attributes.material]);
        return {.anchor = split(space.origin.position - aggregate_.bvh_origin),
                .data = owner_.places_[index],
                .attributes = device_attributes(record.attributes),
                .is_thin = kernel::is_thin(rebased),
                .is_marched = kernel::is_marched(rebased, context_),
                .error_bound = kernel::error_bound_of(rebased),
                .loosest_tolerance = kernel::march_tolerance_of(rebased, RenderOrigin({}, 1)).relative,
                .pattern_axes = pattern.axes,
                .pattern_origin = pattern.rotated_centre};
    }

    const DeviceShapes& owner_;
    const Aggregate& aggregate_;
    const RenderContext& context_;
};

void DeviceShapes::sort_by_kind(const Aggregate& aggregate) {
    members_ = {};
    places_.resize(aggregate.shapes.size());
    for (std::uint32_t index = 0; index < places_.size(); ++index) {
        std::vector<std::uint32_t>& alike = members_[aggregate.shapes[index].shape.index()];
        places_[index] = alike.size();
        alike.push_back(index);
    }
}

void DeviceShapes::update(Heap& heap, const Aggregate& aggregate, const RenderContext& context, bool may_have_changed) {
    const bool is_root = &aggregate == &context.world.root;
    if (!may_have_changed && !is_root && members_[tag_bulb].empty() && members_[tag_terrain].empty()) return;
    std::vector<std::uint32_t> spheres = std::exchange(near_spheres_, {});
    std::vector<std::uint32_t> shapes = std::exchange(near_shapes_, {});
    if (is_root) find_near_primitives(aggregate, context.origin.position, near_spheres_, near_shapes_);
    if (may_have_changed) sort_by_kind(aggregate);
    // The detail of these depends on the size of a pixel.
    shapes = concatenated(concatenated(concatenated(shapes, near_shapes_), members_[tag_bulb]), members_[tag_terrain]);

    const Converter converter(*this, aggregate, context);
    const auto upload = [&](DeviceArray& array, std::size_t count, std::span<const std::uint32_t> some,
                            const auto& at) {
        may_have_changed ? array.assign(heap, count, at) : array.refresh(some, at);
    };
    upload(spheres_, aggregate.spheres.size(), concatenated(spheres, near_spheres_),
           [&](std::size_t index) { return converter.sphere(index); });
    upload(shapes_, aggregate.shapes.size(), shapes, [&](std::size_t index) { return converter.shape(index); });
    for_each_kind([&]<class S>() {
        std::vector<std::uint32_t> places;
        for (const std::uint32_t index : may_have_changed ? std::span<std::uint32_t>() : std::span(shapes)) {
            if (std::holds_alternative<S>(aggregate.shapes[index].shape)) places.push_back(places_[index]);
        }
        upload(data_[shape_index<S>], members_[shape_index<S>].size(), places,
               [&](std::size_t place) { return converter.data<S>(place); });
    });
}

void DeviceShapes::describe(DeviceAggregate& record) const {
    record.spheres = spheres_.first();
    record.shapes = shapes_.first();
    std::ranges::transform(data_, std::begin(record.shape_data), &DeviceArray::first);
}

}  // namespace minirt
