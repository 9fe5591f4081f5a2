#pragma once

// Which glass is on each side of a surface. Where solids overlap, the later line's fills the space. Asking at each
// crossing, rather than counting crossings along a ray, is not misled by faces that coincide.

#include "render/kernel/accel/cuts.hpp"
#include "render/kernel/accel/hit_primitives.hpp"
#include "render/kernel/material/medium.hpp"

KERNEL_NAMESPACE_BEGIN

/// Finds the glass around some hits. It leaves out the primitive that each has hit, which the caller handles.
class MediumSearch {
  public:
    KERNEL MediumSearch(const RenderContext& render, const HitPrimitives& hit, Int object)
        : render_(render), hit_(hit), object_(object) {}

    /// The normal faces the rays.
    KERNEL OtherMedia find(const Space& root, const Neighbourhood& around, Mask mask) {
        search(root, around, {mask, mask});
        return found_;
    }

  private:
    /// `wanted` leaves out what the groups around `space` have cut away.
    [[gnu::noinline]] void search(const Space& space, const Neighbourhood& around, Sides wanted) {
        if (space.aggregate->has_cutters)
            wanted = without(wanted, classify(render_, space, around, wanted.behind || wanted.ahead, false).is_removed);
        if (!any(wanted.behind || wanted.ahead)) return;
        PointSearch(space, around, wanted.behind || wanted.ahead).run([&](Primitive primitive, Mask near) {
            visit(space, primitive, around, within(wanted, near));
        });
    }

    KERNEL void visit(const Space& space, Primitive primitive, const Neighbourhood& around, const Sides& wanted) {
        const PrimitiveAttributes attributes = space.aggregate->attributes_of(primitive);
        if (attributes.role != MemberRole::part) return;
        if (attributes.object == InstanceRecord::group_object) {
            const InstanceRecord& instance = space.aggregate->instances[primitive.index()];
            if ((render_.world.models.aggregates[instance.aggregate].features & feature_transmission) != 0)
                search(space.child(render_.world, instance), into_instance(around, instance), wanted);
            return;
        }
        const MaterialData& material = render_.world.materials[attributes.material];
        if (material.transmission == 0 || !holds_glass(primitive)) return;
        const Mask mask = (wanted.behind || wanted.ahead) && !is_hit(space, primitive, attributes.object);
        if (!any(mask)) return;
        const Sides sides = inside(render_, space, primitive, around, mask);
        const Medium glass{attributes.object + 1, material.ior, Vec3(attributes.colour) * glass_fraction(material)};
        found_ = {overlapped_by(found_.near, wanted.ahead && sides.ahead, glass),
                  overlapped_by(found_.far, wanted.behind && sides.behind, glass)};
    }

    /// The hit on a model of several instances is in a space of its own, so all copies of one count as hit.
    KERNEL Mask is_hit(const Space& space, Primitive primitive, std::uint32_t object) const {
        if (!primitive.is_instance()) return hit_.space == space.id && hit_.primitive == primitive.ref;
        const bool is_model =
            render_.world.models.aggregates[space.aggregate->instances[primitive.index()].aggregate].is_model;
        return is_model ? object_ == object : hit_.space == space_id(space.id, primitive.index());
    }

    /// A plane of glass is a sheet, and the marched shapes' insides are too rough.
    KERNEL static bool holds_glass(Primitive primitive) {
        return primitive.tag() != shape_index<Plane> && primitive.tag() != shape_index<Bulb> &&
               primitive.tag() != shape_index<Terrain>;
    }

    const RenderContext& render_;
    HitPrimitives hit_;
    Int object_;
    OtherMedia found_ = only_air();
};

/// The `Medium::priority` at the render origin.
KERNEL_NOINLINE std::uint32_t camera_medium(const TraversalContext& context) {
    const Neighbourhood around = neighbourhood_of(Vec3(0.0F));
    Column<std::uint32_t, Int, lanes> priorities;
    priorities.set(
        0, MediumSearch(*context.render, {}, no_object).find(context.root, around, first_lanes(1)).near.priority);
    return priorities.values[0];
}

KERNEL_NAMESPACE_END
