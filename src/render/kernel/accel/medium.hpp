#pragma once

// Which glass a point is in. Where solids overlap, the later line's fills the space. Asking at each crossing, rather
// than counting crossings along a ray, is not misled by faces that coincide.

#include "render/kernel/accel/closest_hit.hpp"
#include "render/kernel/accel/dispatch.hpp"
#include "render/kernel/material/medium.hpp"

KERNEL_NAMESPACE_BEGIN

/// Finds the glass around points.
class MediumFinder {
  public:
    /// Leaves out the object whose index is `except`. The caller handles the object that a ray has hit.
    KERNEL_NOINLINE Medium at(TraversalContext& context, const Vec3& point, Mask mask, Int except) {
        Search search{context, point, except, air()};
        descend(search, context.root.aggregate->bvh.root(), mask);
        return search.medium;
    }

    KERNEL_NOINLINE void fill_with_camera_medium(TraversalContext& context, IntColumn& priorities) {
        const Int medium = at(context, Vec3(0.0F), Mask(true), no_object).priority;
        for (int i = 0; i < stream_size; i += lanes) priorities.set(i, medium);
    }

  private:
    struct Search {
        TraversalContext& context;
        Vec3 point;
        Int except;
        Medium medium;
    };

    KERNEL_NOINLINE void descend(Search& search, NodeRef from, Mask mask) {
        const Space& root = search.context.root;
        const BlockRows node = NodeReader(root.aggregate->bvh.nodes()).block(from);
        const Vec3 point = search.point + root.bvh_offset;
        const Float margin = culling_epsilon * max_component(abs(search.point) + abs(Vec3(root.bvh_offset)));
        for (const int slot : EachBit{used_slots(node)}) {
            const Boxes box = child_box(node.from_lane(slot));
            const Mask inside = mask && max_component(max(box.low - point, point - box.high)) <= margin;
            if (!any(inside)) continue;
            const Primitive child{node.from_lane(slot).word(node_row::child)};
            if (!is_leaf(child.ref)) {
                descend(search, child.ref, inside);
            } else if (!child.is_triangles()) {
                for (std::uint32_t n = 0; n < child.count(); ++n) visit(search, child.member(n), inside);
            }
        }
    }

    KERNEL void visit(Search& search, Primitive primitive, Mask mask) {
        const Space& root = search.context.root;
        const PrimitiveAttributes attributes = root.attributes_of(primitive);
        const MaterialData& material = search.context.render->world.materials[attributes.material];
        mask = mask && search.except != attributes.object;
        if (material.transmission == 0 || !any(mask)) return;
        if (primitive.is_instance()) {
            // Inside only if two opposite rays both cross an odd number of faces, which rejects most open meshes.
            const vec3 direction(0.36F, 0.48F, 0.8F);
            mask = has_odd_crossings(search, primitive, mask, direction);
            mask = has_odd_crossings(search, primitive, mask, -direction);
        } else {
            mask = mask && with_shape(primitive, [&]<class S>() {
                       if constexpr (is_analytic<S>)
                           return signed_distance(shape_of<S>(root, primitive), search.point) < 0.0F;
                       return Mask(false);
                   });
        }
        search.medium =
            overlapped_by(search.medium, mask,
                          {attributes.object + 1, material.ior, Vec3(attributes.colour) * glass_fraction(material)});
    }

    /// The lanes whose ray from the point crosses a mesh an odd number of times, however its faces are wound.
    KERNEL_NOINLINE Mask has_odd_crossings(Search& search, Primitive mesh, Mask mask, const vec3& direction) {
        constexpr int max_crossings = 64;
        rays_.size = packet_size;
        rays_.has_t_min = true;
        for (int i = lanes; i < packet_size; i += lanes) rays_.t_max.set(i, inactive);
        Ray ray{search.point, direction, 0, 0, length(search.point), false};
        Mask is_odd(false);
        for (int count = 0; count < max_crossings && any(mask); ++count) {
            ray.t_max = select(mask, infinity, inactive);
            rays_.set(0, ray);
            closest_hit(search.context, rays_, hits_, mesh, 1);
            mask = hits_.primitive[0] != 0U;
            is_odd = count % 2 == 0 ? is_odd || mask : is_odd && !mask;
            ray.t_min = select(mask, rays_.t_max[0] + offset_distance(rays_[0]), 0);
        }
        return is_odd;
    }

    RayStream rays_{};
    Hits hits_{};
};

KERNEL_NAMESPACE_END
