#pragma once

#include "render/kernel/accel/blocks.hpp"
#include "render/render_context.hpp"

KERNEL_NAMESPACE_BEGIN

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
    uint features = 0;     ///< Those that its primitives' materials may have.
    std::uint32_t id = 0;  ///< See `space_id`.

    static Space root_of(const RenderContext& context) {
        const Aggregate& root = context.world.root;
        return {.aggregate = &root,
                .origin = context.origin,
                .bvh_offset = context.origin.position - root.bvh_origin,
                .features = root.features};
    }

    Space child(const World& world, const InstanceRecord& instance) const {
        Space inner{.aggregate = &world.models.aggregates[instance.aggregate], .overridden = overridden};
        if (instance.vertex_normals != InstanceRecord::no_normals)
            inner.vertex_normals = &world.models.vertex_normals[instance.vertex_normals];
        if (overridden == nullptr && instance.overrides_attributes) inner.overridden = &instance.attributes;
        inner.id = space_id(id, &instance - aggregate->instances.data());
        const mat3 step(instance.to_local);
        inner.origin = RenderOrigin(instance.to_local * (origin.position - instance.position), origin.pixel_angle,
                                    step * origin.eye);
        inner.bvh_offset = inner.origin.position - inner.aggregate->bvh_origin;
        inner.to_local = step * to_local;
        inner.to_render = to_render * mat3(instance.to_parent);
        inner.features = inner.overridden != nullptr ? world.materials[inner.overridden->material].features
                                                     : inner.aggregate->features;
        return inner;
    }

    KERNEL PrimitiveAttributes applied_to(const PrimitiveAttributes& own) const {
        if (overridden == nullptr) [[likely]]
            return own;
        return {overridden->colour, overridden->material, own.object};
    }

    PrimitiveAttributes attributes_of(Primitive primitive) const {
        return applied_to(aggregate->attributes_of(primitive));
    }

    /// The `traversal_features` of packed primitives, from their id row.
    KERNEL Int features_of(Int ids) const { return overridden != nullptr ? Int(features) : ids; }
};

/// About how much a linear map stretches. Dividing by it keeps squared lengths within float32's range.
KERNEL float rough_scale(const mat3& map) { return std::abs(map[0].x) + std::abs(map[0].y) + std::abs(map[0].z); }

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
