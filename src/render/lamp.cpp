#include "render/lamp.hpp"

#include <algorithm>
#include <numbers>

namespace minirt {
namespace {

/// `half_size` is the lamp's, along its shortest axis.
bool is_stem(const ShapeRecord& record, const LightRecord& light, double half_size) {
    dvec3 half{};
    if (const auto* s = std::get_if<Cylinder>(&record.shape)) half = dvec3(s->diameter, s->height, s->diameter) / 2.0;
    if (const auto* s = std::get_if<Box>(&record.shape)) half = dvec3(s->width, s->height, s->depth) / 2.0;
    const double thickness = std::max(std::min(half.x, half.y), std::min(std::max(half.x, half.y), half.z));
    if (thickness == 0 || thickness > half_size / 2) return false;
    const dvec3 centre = (light.position - position_of(record.shape)) * record.axes;
    return length(max(abs(centre) - half, 0.0)) < 1.05 * light.data.radius;
}

}  // namespace

Lamp lamp_of(const LightRecord& light, const Aggregate& root) {
    if (!light.lamp) return {};
    Lamp lamp{light.lamp, {root.attributes_of(light.lamp).object}};
    if (light.data.shape != light_sphere) return lamp;

    const mat3& extent = light.data.extent;
    const double shortest = std::min({length(extent[0]), length(extent[1]), length(extent[2])});
    const double outer_radius = std::numbers::sqrt3 * light.data.radius;
    for (const Primitive primitive : root.planes) {
        const ShapeRecord& plane = root.shapes[primitive.index()];
        lamp.is_pierced |= std::abs(dot(position_of(plane.shape) - light.position, plane.axes[1])) < outer_radius;
    }
    constexpr int most_neighbours = 16;
    const Aabb cube = Aabb::around({light.position - outer_radius, light.position + outer_radius}, root.bvh_origin);
    int neighbours = 0;
    root.bvh.walk([&](NodeRef ref, const Aabb& box) {
        if (neighbours >= most_neighbours || !box.overlaps(cube)) return false;
        if (!is_leaf(ref) || ref == light.lamp.ref) return true;
        ++neighbours;
        const Primitive leaf{ref};
        if (lamp.objects.stem == no_object && !leaf.is_packed() && !leaf.is_instance() &&
            is_stem(root.shapes[leaf.index()], light, shortest)) {
            lamp.objects.stem = root.shapes[leaf.index()].attributes.object;
        } else {
            lamp.is_pierced = true;
        }
        return true;
    });
    return lamp;
}

}  // namespace minirt
