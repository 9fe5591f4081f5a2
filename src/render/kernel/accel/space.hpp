#pragma once

#include "render/kernel/accel/blocks.hpp"
#include "render/render_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// About how much a linear map stretches. Dividing by it keeps squared lengths within float32's range.
KERNEL float rough_scale(const mat3& map) { return std::abs(map[0].x) + std::abs(map[0].y) + std::abs(map[0].z); }

/// An aggregate as rays see it: the world's root, or one instance on the way down from it. Its rays are measured from
/// `origin`, which is the render origin in the aggregate's own coordinates, so only a linear map leads to them.
struct Space {
    const Aggregate* aggregate = nullptr;
    const Blocks* vertex_normals = nullptr;
    const PrimitiveAttributes* overridden = nullptr;  ///< If set, the colour and material of all its primitives.
    RenderOrigin origin;
    vec3 bvh_offset{};  ///< Where `origin` is in the tree's space.
    mat3 to_local{1};   ///< From render space.
    mat3 to_render{1};
    mat3 normals_to_render{1};  ///< Multiply by it from the right. It keeps lengths only roughly.
    uint features = 0;          ///< Those that its primitives' materials may have.
    uint common_features = 0;   ///< Of `traversal_features`, those that its instance gives to all its primitives.
    std::uint32_t id = 0;       ///< See `space_id`.

    const Blocks* normals_by_mesh = nullptr;           ///< Within a `mesh` or `model` line.
    const FileMaterialData* file_materials = nullptr;  ///< Within a `model` line. They are the world's materials from
    std::uint32_t first_material = 0;                  ///< this one on.

    const Space* outer = nullptr;              ///< Valid only while this one is being traversed.
    const InstanceRecord* entrance = nullptr;  ///< What leads here from `outer`.
    std::uint32_t copy = no_copy;              ///< The outermost on the way here.
    bool is_filtered = false;  ///< No hit here counts until `is_kept` has said so, as in a group that cuts.
    bool is_cutter = false;    ///< It is within a cutter or a clip.
    bool is_inverted = false;  ///< It is within an odd number of cutters, so its outsides face inwards.

    static Space root_of(const RenderContext& context) {
        const Aggregate& root = context.world.root;
        Space space{.aggregate = &root,
                    .origin = context.origin,
                    .bvh_offset = context.origin.position - root.bvh_origin,
                    .features = root.features};
        if (!context.ignored.empty()) space.filter_hits();
        return space;
    }

    /// Packed primitives then take the way of cut-outs.
    void filter_hits() {
        is_filtered = true;
        features |= feature_cutout;
        common_features |= feature_cutout;
    }

    /// The outermost copy that draws one of its primitives.
    std::uint32_t copy_of(const PrimitiveAttributes& attributes) const {
        return copy != no_copy ? copy : attributes.copy;
    }

    /// All of `child` but the origin and the transforms.
    Space unplaced_child(const World& world, const InstanceRecord& record) const {
        Space inner = with_materials_of(world, record);
        inner.id = space_id(id, &record - aggregate->instances.data());
        inner.outer = this;
        inner.entrance = &record;
        inner.copy = copy_of(record.attributes);
        inner.is_cutter = is_cutter || record.attributes.role != MemberRole::part;
        inner.is_inverted = is_inverted != (record.attributes.role == MemberRole::cut);
        if (is_filtered || inner.aggregate->has_cutters) inner.filter_hits();
        return inner;
    }

    Space with_materials_of(const World& world, const InstanceRecord& instance) const {
        const Models& models = world.models;
        Space inner{.aggregate = &models.aggregates[instance.aggregate],
                    .overridden = overridden,
                    .features = features,
                    .common_features = common_features,
                    .normals_by_mesh = normals_by_mesh,
                    .file_materials = file_materials,
                    .first_material = first_material};
        if (instance.vertex_normals != InstanceRecord::none)
            inner.normals_by_mesh = models.vertex_normals[instance.vertex_normals].data();
        if (inner.normals_by_mesh != nullptr && inner.aggregate->mesh != nullptr) {
            const Blocks& normals = inner.normals_by_mesh[inner.aggregate->mesh_index];
            if (normals.slot_count() > 0) inner.vertex_normals = &normals;
        }
        if (overridden != nullptr || file_materials != nullptr) return inner;
        if (instance.overrides_attributes) {
            inner.overridden = &instance.attributes;
            inner.features = world.materials[instance.attributes.material].features;
            inner.common_features = inner.features & traversal_features;
        } else if (instance.palette != InstanceRecord::none) {
            const Palette& palette = models.palettes[instance.palette];
            inner.file_materials = &models.file_materials[palette.first];
            inner.first_material = world.first_material_of(palette);
            inner.features = palette.features;
            inner.common_features = palette.line_features;
        } else {
            inner.features = inner.aggregate->features;
        }
        return inner;
    }

    Space child(const World& world, const InstanceRecord& instance) const {
        Space inner = unplaced_child(world, instance);
        const mat3 step(instance.to_local);
        inner.origin = RenderOrigin(instance.to_local * (origin.position - instance.position), origin.pixel_angle,
                                    step * origin.eye);
        inner.bvh_offset = inner.origin.position - inner.aggregate->bvh_origin;
        inner.to_local = step * to_local;
        inner.normals_to_render = inner.to_local * (1 / rough_scale(inner.to_local));
        inner.to_render = to_render * mat3(instance.to_parent);
        return inner;
    }

    KERNEL PrimitiveAttributes applied_to(const PrimitiveAttributes& own) const {
        if (overridden == nullptr) [[likely]]
            return own;
        return {overridden->colour, overridden->material, own.object, own.copy, own.role};
    }

    PrimitiveAttributes attributes_of(Primitive primitive) const {
        const PrimitiveAttributes own = aggregate->attributes_of(primitive);
        if (file_materials == nullptr) return applied_to(own);
        return {file_materials[own.material].colour, first_material + own.material, own.object};
    }

    /// The `traversal_features` of packed primitives, from their id row.
    KERNEL Int features_of(Int ids) const { return (ids & features) | common_features; }
};

/// Rays under a linear map. Their directions have unit length again, so distances along them change by `scale`.
struct TransformedRay {
    Ray ray;
    Float scale;

    KERNEL TransformedRay(const mat3& map, const Ray& outer) {
        const float size = rough_scale(map);
        const Vec3 direction = (map * (1 / size)) * outer.direction;
        const Float squared = length_squared(direction);
        const Float inverse = inverse_sqrt(squared);
        scale = squared * inverse * size;
        ray = {
            outer.starts_at_zero ? outer.origin : map * outer.origin, direction * inverse,       outer.t_min * scale,
            clamp(outer.t_max * scale, inactive, infinity),           outer.path_length * scale, outer.starts_at_zero};
    }
};

KERNEL_NAMESPACE_END
