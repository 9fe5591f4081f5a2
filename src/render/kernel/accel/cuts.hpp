#pragma once

// Whether a hit is still there after the cuts of the groups around it. See shapes/csg.hpp.

#include "render/kernel/accel/point_search.hpp"

KERNEL_NAMESPACE_BEGIN

KERNEL bool is_cut_face(const Space& space, const PrimitiveAttributes& attributes) {
    return space.is_cutter || attributes.role != MemberRole::part;
}

/// Turns a primitive's own outward normal into that of the finished solid.
KERNEL float outward_sign(const Space& space, const PrimitiveAttributes& attributes) {
    return space.is_inverted != (attributes.role == MemberRole::cut) ? -1.0F : 1.0F;
}

/// Whether a pick has been told to leave a primitive out. Groups are left out member by member.
KERNEL bool is_ignored(const RenderContext& render, const Space& space, const PrimitiveAttributes& attributes) {
    if (render.ignored.empty()) [[likely]]
        return false;
    const bool is_object = space.aggregate->is_group || space.outer == nullptr;
    return is_object && attributes.object != InstanceRecord::group_object &&
           render.world.is_among(attributes.object, space.copy_of(attributes), render.ignored);
}

KERNEL Neighbourhood into_instance(const Neighbourhood& around, const InstanceRecord& instance) {
    return mapped_neighbourhood(around, instance.to_local, instance.to_parent, rough_scale(instance.to_parent));
}

KERNEL Neighbourhood out_of_instance(const Neighbourhood& around, const InstanceRecord& instance) {
    return mapped_neighbourhood(around, instance.to_parent, instance.to_local, rough_scale(instance.to_local));
}

inline Classification classify(const RenderContext& render, const Space& space, const Neighbourhood& around, Mask mask,
                               bool wants_parts);

/// For a shape, or an instance with all its own cuts.
KERNEL_NOINLINE Sides inside(const RenderContext& render, const Space& space, Primitive primitive,
                             const Neighbourhood& around, Mask mask) {
    if (primitive.is_instance()) {
        const InstanceRecord& instance = space.aggregate->instances[primitive.index()];
        const Space inner = space.child(render.world, instance);
        if (inner.aggregate->mesh != nullptr) return inside_mesh(inner, into_instance(around, instance), mask);
        const Classification found = classify(render, inner, into_instance(around, instance), mask, true);
        return without(found.in_part, found.is_removed);
    }
    return with_shape(primitive, [&]<class S>() {
        const auto shape = shape_of<S>(space, primitive);
        const auto distance = [&](const Vec3& point) KERNEL_LAMBDA {
            if constexpr (std::is_same_v<S, Plane> || !is_analytic<S>) return solid_distance(shape, point);
            if constexpr (!std::is_same_v<S, Plane> && is_analytic<S>)
                return is_thin(shape) ? Float(infinity) : signed_distance(shape, point);
        };
        return within(
            sides_from_distances(distance(point_behind(around)), distance(point_ahead(around)), around.offset), mask);
    });
}

/// Without `wants_parts`, `in_part` is left false.
inline Classification classify(const RenderContext& render, const Space& space, const Neighbourhood& around, Mask mask,
                               bool wants_parts) {
    const Aggregate& aggregate = *space.aggregate;
    const Sides nowhere{Mask(false), Mask(false)};
    Classification found{nowhere, nowhere};
    for (const Primitive clip : aggregate.clips) {
        if (!any(mask && !(found.is_removed.behind && found.is_removed.ahead))) return found;
        if (!is_ignored(render, space, aggregate.attributes_of(clip)))
            found.is_removed = either(found.is_removed, complement(inside(render, space, clip, around, mask)));
    }
    PointSearch(space, around, mask).run([&](Primitive primitive, Mask near) {
        const PrimitiveAttributes attributes = aggregate.attributes_of(primitive);
        if (attributes.role == MemberRole::clip || (attributes.role == MemberRole::part && !wants_parts)) return;
        Sides& sides = attributes.role == MemberRole::cut ? found.is_removed : found.in_part;
        // Nothing more can change the answer for a lane that is wholly removed.
        near = near && !(sides.behind && sides.ahead) && !(found.is_removed.behind && found.is_removed.ahead);
        if (any(near) && !is_ignored(render, space, attributes))
            sides = either(sides, inside(render, space, primitive, around, near));
    });
    return found;
}

/// For hits on a primitive of this role in `start`.
KERNEL_NOINLINE Mask is_kept(const RenderContext& render, const Space& start, MemberRole role, bool is_sheet,
                             const Neighbourhood& at_start, Mask mask) {
    Neighbourhood around = at_start;
    for (const Space* space = &start; any(mask); space = space->outer) {
        if (space->aggregate->has_cutters) {
            if (role == MemberRole::cut) around.normal = -around.normal;
            const Classification found = classify(render, *space, around, mask, role != MemberRole::part);
            Sides own{Mask(true), Mask(is_sheet)};
            if (start.aggregate->mesh != nullptr) {
                const auto [behind, ahead] = found.is_removed;
                own = own_sides_of(inside_mesh(start, at_start, mask && (behind || ahead) && !(behind && ahead)));
            }
            mask = mask && (role == MemberRole::part ? keeps_part_face(found, own) : keeps_cut_face(found));
        }
        if (space->outer == nullptr || !space->outer->is_filtered) break;
        role = space->entrance->attributes.role;
        around = out_of_instance(around, *space->entrance);
    }
    return mask;
}

/// Whether points of `start` are inside what is left of the outermost group around it that cuts.
KERNEL_NOINLINE Mask is_in_cut_solid(const RenderContext& render, const Space& start, const Vec3& point, Mask mask) {
    Neighbourhood around = neighbourhood_of(point);
    const Space* space = &start;
    for (; space->outer != nullptr && space->outer->is_filtered; space = space->outer)
        around = out_of_instance(around, *space->entrance);
    if (!any(mask)) return mask;
    const Classification found = classify(render, *space, around, mask, true);
    return mask && without(found.in_part, found.is_removed).behind;
}

KERNEL_NAMESPACE_END
