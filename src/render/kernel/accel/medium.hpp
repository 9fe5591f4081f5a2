#pragma once

// Which glass is on each side of a surface. Where solids overlap, the later line's fills the space. Asking at each
// crossing, rather than counting crossings along a ray, is not misled by faces that coincide.

#include "render/kernel/accel/cuts.hpp"
#include "render/kernel/accel/hit_primitives.hpp"
#include "render/kernel/material/medium.hpp"

KERNEL_NAMESPACE_BEGIN

/// Finds the glass around some hits, but for what they are on. The caller handles that.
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
        const Mask is_hit = primitive.is_instance() ? object_ == attributes.object
                                                    : hit_.space == space.id && hit_.primitive == primitive.ref;
        const Mask mask = (wanted.behind || wanted.ahead) && !is_hit;
        if (!any(mask)) return;
        const Sides sides = inside(render_, space, primitive, around, mask);
        const Medium glass{attributes.object + 1, material.ior, Vec3(attributes.colour) * glass_fraction(material)};
        found_ = {overlapped_by(found_.near, wanted.ahead && sides.ahead, glass),
                  overlapped_by(found_.far, wanted.behind && sides.behind, glass)};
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
    const Neighbourhood around{Vec3(0.0F), vec3(0.36F, 0.48F, 0.8F), 0};
    Column<std::uint32_t, Int, lanes> priorities;
    priorities.set(
        0, MediumSearch(*context.render, {}, no_object).find(context.root, around, first_lanes(1)).near.priority);
    return priorities.values[0];
}

KERNEL_NAMESPACE_END
