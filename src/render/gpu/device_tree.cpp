#include "render/gpu/device_tree.hpp"

#include <algorithm>

namespace minirt {
namespace {

const void* identity_of(const Aggregate& aggregate) {
    return aggregate.mesh != nullptr || aggregate.is_model ? aggregate.bvh.nodes().data() : nullptr;
}

std::uint32_t id_at(const Aggregate& aggregate, std::size_t slot) {
    return aggregate.triangles.word(slot, triangle_row::id) & ~traversal_features;
}

/// The values at the corners of a mesh's face in this slot.
template <class T>
std::array<T, 3> corner_values(const Aggregate& aggregate, const VertexAttribute<T>& attribute, std::size_t slot,
                               T none) {
    const CornerIndices indices = aggregate.mesh->indices_of(attribute, id_at(aggregate, slot));
    std::array<T, 3> values{};
    for (int n = 0; n < 3; ++n) values[n] = indices[n] < 0 ? none : attribute.values[indices[n]];
    return values;
}

}  // namespace

void DeviceTree::note_edit(const Aggregate& aggregate) {
    if (identity_ == nullptr) is_current_ = false;
    if (identity_ != identity_of(aggregate)) *this = {};
}

void DeviceTree::update(Heap& heap, const Aggregate& aggregate, const RenderContext& context,
                        std::span<const std::uint32_t> normals) {
    if (!shapes_ && !(aggregate.spheres.empty() && aggregate.shapes.empty()))
        shapes_ = std::make_unique<DeviceShapes>();
    if (shapes_) {
        const bool has_new_mode = std::exchange(marches_, context.marches()) != context.marches();
        shapes_->update(heap, aggregate, context, !is_current_ || has_new_mode);
        shapes_->describe(record_);
    }
    if (std::exchange(is_current_, true)) return;
    identity_ = identity_of(aggregate);
    upload_tree(heap, aggregate);
    upload_triangles(heap, aggregate);
    upload_corners(heap, aggregate);
    upload_instances(heap, aggregate, context.world, normals);
}

/// Notes the instances under a node or in a leaf, and returns its height.
std::uint32_t DeviceTree::survey(const Aggregate& aggregate, NodeRef ref) {
    if (ref == empty_node) return 0;
    if (is_leaf(ref)) {
        if (const Primitive leaf{ref}; leaf.is_instance())
            children_.push_back(aggregate.instances[leaf.index()].aggregate);
        return 0;
    }
    std::uint32_t height = 0;
    for (int n = 0; n < aggregate.bvh.nodes().width(); ++n)
        height = std::max(height, survey(aggregate, aggregate.bvh.child(ref + n)));
    return height + 1;
}

void DeviceTree::upload_tree(Heap& heap, const Aggregate& aggregate) {
    const Bvh& bvh = aggregate.bvh;
    slots_.assign(heap, bvh.nodes().slot_count(), [&](std::size_t slot) {
        const Aabb box = bvh.box(slot);
        return DeviceSlot{
            {box.low[0], box.low[1], box.low[2]}, bvh.child(slot), {box.high[0], box.high[1], box.high[2]}};
    });
    planes_.assign(heap, std::span(aggregate.planes));
    record_.slots = slots_.first();
    record_.planes = planes_.first();
    record_.plane_count = aggregate.planes.size();
    record_.has_glass = (aggregate.features & feature_transmission) != 0;
    record_.has_cutters = aggregate.has_cutters;
    record_.clip_count = aggregate.clips.size();

    children_.clear();
    height_ = survey(aggregate, bvh.root());
    for (const Primitive unbounded : aggregate.planes) survey(aggregate, unbounded.ref);
    std::ranges::sort(children_);
    children_.erase(std::unique(children_.begin(), children_.end()), children_.end());
}

void DeviceTree::upload_triangles(Heap& heap, const Aggregate& aggregate) {
    const Blocks& blocks = aggregate.triangles;
    triangles_.assign(heap, blocks.slot_count(), [&](std::size_t slot) {
        const vec3 a = blocks.vec3_at(slot, triangle_row::a);
        if (std::isnan(a.x)) return DeviceTriangle{};  // It has been erased.
        const PrimitiveAttributes attributes = aggregate.attributes_of(Primitive::of(Primitive::triangles_tag, slot));
        return DeviceTriangle{a,
                              attributes.object,
                              blocks.vec3_at(slot, triangle_row::ab),
                              blocks.at(slot, triangle_row::size),
                              blocks.vec3_at(slot, triangle_row::ac),
                              attributes.material};
    });
    record_.triangles = triangles_.first();
}

void DeviceTree::upload_corners(Heap& heap, const Aggregate& aggregate) {
    const std::size_t count = aggregate.triangles.slot_count();
    const TriangleMesh* mesh = aggregate.mesh;
    record_.is_mesh = mesh != nullptr;
    if (mesh == nullptr) {
        colours_.assign(heap, count, [&](std::size_t slot) {
            return aggregate.triangle_attributes.word(slot, attribute_row::colour);
        });
        record_.colours = colours_.first();
        return;
    }
    uvs_.assign(heap, mesh->uvs.values.empty() ? 0 : count,
                [&](std::size_t slot) { return corner_values(aggregate, mesh->uvs, slot, glm::vec2(0)); });
    colours_.assign(heap, mesh->colours.values.empty() ? 0 : count,
                    [&](std::size_t slot) { return corner_values(aggregate, mesh->colours, slot, ~Texel{0}); });
    record_.uvs = 6 * uvs_.first();
    record_.colours = 3 * colours_.first();
    record_.mesh_index = aggregate.mesh_index;
    record_.mesh_size = float(aggregate.mesh_scale * glm::length(dvec3(mesh->high - mesh->low)));
}

void DeviceTree::upload_instances(Heap& heap, const Aggregate& aggregate, const World& world,
                                  std::span<const std::uint32_t> normals) {
    instances_.assign(heap, aggregate.instances.size(), [&](std::size_t index) {
        const InstanceRecord& instance = aggregate.instances[index];
        if (instance.aggregate >= world.models.aggregates.size())
            return DeviceInstance{};  // A place that is not in use.
        const dvec3 origin = instance.to_parent * world.models.aggregates[instance.aggregate].bvh_origin;
        const bool has_palette = instance.palette != InstanceRecord::none;
        const uint features = has_palette ? world.models.palettes[instance.palette].features
                                          : world.materials[instance.attributes.material].features;
        return DeviceInstance{
            .position = split(instance.position - aggregate.bvh_origin + origin),
            .to_local = instance.to_local,
            .to_parent = instance.to_parent,
            .aggregate = instance.aggregate,
            .normals = instance.vertex_normals < normals.size() ? normals[instance.vertex_normals] : 0,
            .first_material = has_palette ? world.first_material_of(world.models.palettes[instance.palette]) : no_index,
            .overrides_attributes = instance.overrides_attributes,
            .has_glass = (features & feature_transmission) != 0,
            .attributes = device_attributes(instance.attributes)};
    });
    record_.instances = instances_.first();
}

}  // namespace minirt
