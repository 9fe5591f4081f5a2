#include "render/lamp.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace minirt {
namespace {

/// A lamp in the coordinates of the aggregate that holds it.
struct LampExtent {
    dvec3 centre;
    double shortest;  ///< Of its half sizes.
    double longest;

    explicit LampExtent(const LightRecord& light) : centre(light.to_aggregate(light.position)) {
        const glm::dmat3 half = light.to_aggregate.linear * glm::dmat3(light.data.extent);
        std::tie(shortest, longest) = std::minmax({length(half[0]), length(half[1]), length(half[2])});
    }
};

bool is_stem(const ShapeRecord& record, const LampExtent& lamp) {
    dvec3 half{};
    if (const auto* s = std::get_if<Cylinder>(&record.shape)) half = dvec3(s->diameter, s->height, s->diameter) / 2.0;
    if (const auto* s = std::get_if<Box>(&record.shape)) half = dvec3(s->width, s->height, s->depth) / 2.0;
    const double thickness = std::max(std::min(half.x, half.y), std::min(std::max(half.x, half.y), half.z));
    if (thickness == 0 || thickness > lamp.shortest / 2) return false;
    const dvec3 centre = (lamp.centre - position_of(record.shape)) * record.axes;
    return length(max(abs(centre) - half, 0.0)) < 1.05 * lamp.longest;
}

/// The lamp's own primitive in a leaf. Copies of a lamp are one object, so spheres are told apart by where they are.
Primitive find_in_leaf(const Aggregate& aggregate, Primitive leaf, std::uint32_t object, const LampExtent& lamp) {
    for (std::uint32_t n = 0; n < leaf.count(); ++n) {
        const Primitive member = leaf.member(n);
        if (aggregate.attributes_of(member).object != object) continue;
        if (member.is_instance() && aggregate.instances[member.index()].is_of_group()) continue;
        if (!member.is_spheres() || distance(aggregate.spheres[member.index()].centre, lamp.centre) < lamp.longest)
            return member;
    }
    return {};
}

}  // namespace

Lamp lamp_of(const LightRecord& light, const World& world) {
    if (light.id.kind != Id::Kind::object) return {};
    Lamp lamp{.objects = {.lamp = light.id.index, .copy = light.copy, .may_be_copied = world.has_copies()}};
    if (light.data.shape != light_sphere) return lamp;

    const Aggregate& home = light.aggregate ? world.models.aggregates[*light.aggregate] : world.root;
    const LampExtent extent(light);
    const double outer_radius = std::numbers::sqrt3 * extent.longest;
    for (const Primitive primitive : home.planes) {
        const ShapeRecord* plane = primitive.is_instance() ? nullptr : &home.shapes[primitive.index()];
        lamp.is_pierced |=
            plane == nullptr || std::abs(dot(position_of(plane->shape) - extent.centre, plane->axes[1])) < outer_radius;
    }
    constexpr int most_neighbours = 16;
    const Aabb cube = Aabb::around({extent.centre - outer_radius, extent.centre + outer_radius}, home.bvh_origin);
    const Aabb centre = Aabb::around({extent.centre, extent.centre}, home.bvh_origin);
    int neighbours = 0;
    home.bvh.walk([&](NodeRef ref, const Aabb& box) {
        if (!box.overlaps(neighbours < most_neighbours ? cube : centre)) return false;
        if (!is_leaf(ref)) return true;
        const Primitive leaf{ref};
        const Primitive own = box.overlaps(centre) ? find_in_leaf(home, leaf, light.id.index, extent) : Primitive{};
        if (own) lamp.primitive = own;
        if (own == leaf) return true;
        ++neighbours;
        if (lamp.objects.stem == no_object && !leaf.is_packed() && !leaf.is_instance() &&
            is_stem(home.shapes[leaf.index()], extent)) {
            lamp.objects.stem = home.shapes[leaf.index()].attributes.object;
        } else {
            lamp.is_pierced = true;
        }
        return true;
    });
    // Within an instance, neither its primitive nor all that may pierce it can be named from the root.
    if (!light.aggregate) return lamp;
    return {.objects = lamp.objects, .is_pierced = true};
}

}  // namespace minirt
