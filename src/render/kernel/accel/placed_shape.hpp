#pragma once

#include "render/kernel/accel/dispatch.hpp"
#include "render/kernel/accel/traversal_context.hpp"

KERNEL_NAMESPACE_BEGIN

/// A shape measured from the render origin, with all that a hit on it needs.
template <class Data>
struct PlacedShape {
    Data shape;
    Candidate candidate;
    float t_min_weight;  ///< 1 for glass, and 0 for what does not heed `t_min`.
    vec3 colour;
    const MaterialData* material;
};

template <class S>
using PlacedOf = PlacedShape<decltype(shape_of<S>(std::declval<Space>(), {}))>;

enum class ShapePath : std::uint8_t { ignored, direct, filtered };

/// Fills `placed` if the shape takes the direct path. `by_packet` promises that no ray is tested against it twice.
template <class S, class Query>
KERNEL ShapePath place_shape(const Traversal<Query>& traversal, Primitive primitive, bool by_packet,
                             PlacedOf<S>& placed) {
    const PrimitiveAttributes attributes =
        traversal.space.applied_to(record_of<S>(traversal.space, primitive).attributes);
    placed.shape = shape_of<S>(traversal.space, primitive);
    hide_if_through(placed.shape, traversal.query.rays.apex);
    placed.candidate = {primitive, attributes.object, hit_epsilon};
    placed.t_min_weight = 0;
    placed.colour = attributes.colour;
    placed.material = &traversal.render().world.materials[attributes.material];
    uint features = 0;
    if ((traversal.space.features & traversal_features) != 0) {
        features = placed.material->features;
        placed.t_min_weight = placed.material->transmission > 0 ? 1 : 0;
    }
    if (traversal.query.ignores(traversal.space, attributes)) return ShapePath::ignored;
    const bool is_unpatterned = by_packet && (features & feature_pattern) == 0;
    const bool is_filtered =
        ((features & Query::filtered_features) != 0 && !is_unpatterned) || traversal.space.is_filtered;
    return is_filtered || is_marched(placed.shape, traversal.render()) ? ShapePath::filtered : ShapePath::direct;
}

template <bool may_be_rounded = false, class Query, class Data>
KERNEL void intersect_placed(const Query& query, const PlacedShape<Data>& placed, int i, Ray ray) {
    ray.t_min = Query::is_occlusion || ray.starts_at_zero ? Float(0.0F) : ray.t_min * placed.t_min_weight;
    if constexpr (!may_be_rounded && requires { placed.shape.round; }) {
        if (placed.shape.round > 0) __builtin_unreachable();
    }
    const Float t = intersect(placed.shape, ray);
    if constexpr (Query::is_occlusion) {
        if (placed.t_min_weight > 0) [[unlikely]]
            return query.attenuate(i, t > 0.0F && t < ray.t_max, glass_fraction(*placed.material), placed.colour);
    }
    query.record(i, ray, t > ray.t_min, t, placed.candidate);
}

/// Most spheres and sharp cylinders are like this. Their loop needs no branches, and has a quicker test for shadow
/// rays.
template <class Data>
KERNEL bool has_branchless_test(const Data& shape) {
    if constexpr (std::is_same_v<Data, SphereData>) return !shape.is_near_origin;
    if constexpr (std::is_same_v<Data, CylinderData>) return !shape.circle.is_near_origin && shape.has_caps;
    return false;
}

template <class Query, class Data>
KERNEL auto test_branchless(const PlacedShape<Data>& placed, Ray ray) {
    Data shape = placed.shape;
    if constexpr (std::is_same_v<Data, SphereData>) shape.is_near_origin = false;
    if constexpr (std::is_same_v<Data, CylinderData>)
        shape.circle.is_near_origin = false, shape.has_caps = true, shape.round = 0;
    if constexpr (Query::is_occlusion) {
        return occludes(shape, ray);
    } else {
        if (ray.starts_at_zero) return intersect(shape, ray);
        ray.t_min *= placed.t_min_weight;
        const Float t = intersect(shape, ray);
        return select(t > ray.t_min, t, no_hit);
    }
}

KERNEL_NAMESPACE_END
