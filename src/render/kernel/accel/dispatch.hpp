#pragma once

// From a primitive's tag to its kind of shape, and what sets the kinds apart.

#include "render/kernel/accel/rebase.hpp"

KERNEL_NAMESPACE_BEGIN

template <class Use, class S, class... Rest>
KERNEL auto with_one_of(std::uint32_t tag, const Use& use) {
    if constexpr (sizeof...(Rest) > 0) {
        if (tag != (std::is_same_v<S, Sphere> ? Primitive::spheres_tag : shape_index<S>))
            return with_one_of<Use, Rest...>(tag, use);
    }
    return use.template operator()<S>();
}

/// Returns `use.operator()<S>()`, where S is the shape of one primitive that is not an instance or a packed triangle.
template <class Use>
KERNEL auto with_shape(Primitive primitive, const Use& use) {
    return with_one_of<Use, Sphere, Plane, Cylinder, Triangle, Cone, Disk, Rectangle, Box, Torus, Bulb, Terrain>(
        primitive.tag(), use);
}

/// Whether the shape has a formula for its hits.
template <class S>
inline constexpr bool is_analytic = !std::is_same_v<S, Bulb> && !std::is_same_v<S, Terrain>;

template <class Data>
KERNEL bool is_marched(const Data& shape, const RenderContext& context) {
    if constexpr (std::is_same_v<Data, TorusData>) return context.marches() || shape.tube >= shape.ring;
    return context.marches() || requires { shape.tolerance; };
}

/// A thin shape has no inside, so as glass it bends no ray.
template <class Data>
KERNEL bool is_thin(const Data& shape) {
    if constexpr (requires { shape.has_caps; }) return !shape.has_caps;
    return std::is_same_v<Data, PlaneData> || requires { shape.plane; };
}

template <class S>
inline constexpr bool can_be_rounded = std::is_same_v<S, Box> || std::is_same_v<S, Cylinder>;

template <class S>
KERNEL bool is_rounded(const Space& space, Primitive primitive) {
    if constexpr (can_be_rounded<S>) return record_of<S>(space, primitive).template as<S>().round > 0;
    return false;
}

/// The rounding in a shape's hits, beyond that which grows with the path's length.
template <class Data>
KERNEL float error_bound_of(const Data& shape) {
    if constexpr (requires { shape.tolerance; }) return shape.tolerance.absolute;
    if constexpr (requires { shape.error_bound; }) return shape.error_bound;
    if constexpr (requires { shape.round; }) return 1e-6F * shape.round;
    return 0;
}

template <class Data>
KERNEL MarchTolerance march_tolerance_of(const Data& shape, const RenderOrigin& origin) {
    if constexpr (requires { shape.tolerance; }) return shape.tolerance;
    return march_tolerance(origin, std::is_same_v<Data, TorusData> ? 2e-5F : 1e-4F, error_bound_of(shape), true);
}

template <class Data>
KERNEL MarchResult sphere_trace(const Data& shape, const Ray& ray, Mask mask, const MarchTolerance& tolerance) {
    if constexpr (std::is_same_v<Data, TerrainData>) {
        return march(shape, ray, mask);
    } else {
        March state = begin_march(ray, mask, march_interval(shape, ray), tolerance);
        for (int count = 0; count < max_march_steps && any(state.is_marching); ++count)
            state = march_step(state, ray, abs(signed_distance(shape, point_at(ray, state.t))), tolerance);
        return end_march(state.result, state.is_marching, state.t);
    }
}

struct Intersection {
    Float t;
    Float steps;    ///< Of a march.
    float epsilon;  ///< The error of `t`, as a fraction of the path's length.
};

/// For any one primitive but an instance, in any mode.
KERNEL_NOINLINE Intersection intersect_primitive(const RenderContext& context, const Space& space, Primitive primitive,
                                                 const Ray& ray, Mask mask, const Apex& apex) {
    if (primitive.is_triangles()) {
        const BlockRows slot = TriangleReader(space.aggregate->triangles).at(primitive.index());
        return {intersect(hidden_if_through(triangle_at(slot, space.bvh_offset), apex), ray), 0, hit_epsilon};
    }
    return with_shape(primitive, [&]<class S>() -> Intersection {
        auto shape = shape_of<S>(space, primitive);
        hide_if_through(shape, apex);
        if constexpr (is_analytic<S>) {
            if (!is_marched(shape, context)) return {intersect(shape, ray), 0, hit_epsilon};
        }
        const MarchTolerance tolerance = march_tolerance_of(shape, space.origin);
        const MarchResult result = sphere_trace(shape, ray, mask, tolerance);
        return {result.t, result.steps, std::max(tolerance.is_exact ? tolerance.relative : 0, hit_epsilon)};
    });
}

/// The lanes of `wanted` whose cone might hit something in a leaf.
KERNEL_NOINLINE Bits may_intersect(const Space& space, Primitive leaf, const BoundingCone& cone, Bits wanted) {
    if (leaf.is_triangles() || leaf.is_instance()) return wanted;
    return with_shape(leaf.member(0), [&]<class S>() {
        if constexpr (requires { may_intersect(shape_of<S>(space, leaf), cone); }) {
            Bits found = 0;
            for (std::uint32_t n = 0; n < leaf.count() && found != wanted; ++n)
                found |= wanted & bits_of(may_intersect(shape_of<S>(space, leaf.member(n)), cone));
            return found;
        }
        return wanted;
    });
}

KERNEL_NAMESPACE_END
