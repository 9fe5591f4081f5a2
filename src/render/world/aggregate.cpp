#include "render/world/aggregate.hpp"

#include <glm/matrix.hpp>
#include <glm/packing.hpp>
#include <limits>

#include "minirt/scene/groups.hpp"

namespace minirt {

// Around the children of the root of `child`, which is tighter than around its box if the instance turns it.
Bounds bounds_of(const Transform& transform, const Aggregate& child) {
    if (child.cut_bounds) return transformed(*child.cut_bounds, transform);
    const Transform from_tree = transform * Transform{.translation = child.bvh_origin};
    std::optional<Bounds> all;
    child.bvh.walk([&](NodeRef /*ref*/, const Aabb& box) {
        const Bounds one = transformed(box.bounds(), from_tree);
        all = all ? joined(*all, one) : one;
        return false;
    });
    return all.value_or(Bounds{transform.translation, transform.translation});
}

Aggregate::Aggregate(int width)
    : bvh(width, {}, {}),
      sphere_blocks(width, sphere_row::count),
      triangles(width, triangle_row::count),
      triangle_attributes(width, attribute_row::count) {}

PrimitiveAttributes Aggregate::attributes_of(Primitive primitive) const {
    const std::uint32_t index = primitive.index();
    if (primitive.is_spheres()) return spheres[index].attributes;
    if (primitive.is_instance()) return instances[index].attributes;
    if (!primitive.is_triangles()) return shapes[index].attributes;
    const std::uint32_t id = triangles.word(index, triangle_row::id) & ~traversal_features;
    if (mesh != nullptr) return {{}, mesh->material_of(id), id};
    const glm::vec4 bgr = glm::unpackUnorm4x8(triangle_attributes.word(index, attribute_row::colour));
    return {{bgr.z, bgr.y, bgr.x}, triangle_attributes.word(index, attribute_row::material), id};
}

Primitive Aggregate::allocate(std::uint32_t tag, std::uint32_t count) {
    primitive_count += count;
    if (tag == Primitive::spheres_tag) return Primitive::of(tag, sphere_blocks.allocate(int(count)), count);
    if (tag == Primitive::triangles_tag) return Primitive::of(tag, triangles.allocate(int(count)), count);
    return Primitive::of(tag, tag == Primitive::instance_tag ? instance_count_++ : shape_count_++);
}

void Aggregate::commit() {
    sphere_blocks.commit();
    resize_for_editing(spheres, sphere_blocks.slot_count());
    triangles.commit();
    if (mesh == nullptr) triangle_attributes.commit(triangles.slot_count());
    resize_for_editing(shapes, shape_count_);
    instances.resize(instance_count_);
}

void Aggregate::store(Primitive primitive, const Object& object, const PrimitiveAttributes& attributes) {
    const std::uint32_t index = primitive.index();
    if (primitive.is_spheres()) {
        const SphereRecord sphere(object, attributes);
        spheres[index] = sphere;
        sphere_blocks.set_vec3(index, sphere_row::centre, sphere.centre - bvh_origin);
        sphere_blocks.at(index, sphere_row::radius) = static_cast<float>(sphere.radius);
        sphere_blocks.set_word(index, sphere_row::id, attributes.object);
    } else if (primitive.is_triangles()) {
        store(primitive, spun(object, std::get<Triangle>(object.shape)), attributes.object);
        store_triangle_attributes(index, attributes);
    } else {
        shapes[index] = {object, attributes};
    }
}

// The corners are rounded before the edges are found, so that triangles that share a corner still do.
void Aggregate::store_triangle(std::uint32_t slot, glm::vec3 a, glm::vec3 b, glm::vec3 c, std::uint32_t id) {
    const glm::vec3 ab = b - a;
    const glm::vec3 ac = c - a;
    triangles.set_vec3(slot, triangle_row::a, a);
    triangles.set_vec3(slot, triangle_row::ab, ab);
    triangles.set_vec3(slot, triangle_row::ac, ac);
    triangles.at(slot, triangle_row::size) = std::sqrt(std::max({dot(ab, ab), dot(ac, ac), dot(ac - ab, ac - ab)}));
    triangles.set_word(slot, triangle_row::id, id);
}

void Aggregate::store(Primitive primitive, const InstanceRecord& instance) {
    InstanceRecord& stored = instances[primitive.index()] = instance;
    const glm::dmat3& map = instance.to_parent;
    stored.to_local = inverse(map);
    stored.stretch = float(std::max({length(map[0]), length(map[1]), length(map[2])}));
}

void Aggregate::store_triangle_attributes(std::uint32_t slot, const PrimitiveAttributes& attributes) {
    const glm::uvec3 level = attributes.colour * 255.0F + 0.5F;
    triangle_attributes.set_word(slot, attribute_row::colour, level.r << 16 | level.g << 8 | level.b);
    triangle_attributes.set_word(slot, attribute_row::material, attributes.material);
}

void Aggregate::set_features(Primitive primitive, uint material_features) {
    if (!primitive.is_packed()) return;
    Blocks& blocks = primitive.is_spheres() ? sphere_blocks : triangles;
    const int row = primitive.is_spheres() ? sphere_row::id : triangle_row::id;
    const std::uint32_t id = blocks.word(primitive.index(), row) & ~traversal_features;
    blocks.set_word(primitive.index(), row, id | (material_features & traversal_features));
}

void Aggregate::erase(Primitive primitive) {
    const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
    if (primitive.is_triangles()) return triangles.set_vec3(primitive.index(), triangle_row::a, nowhere);
    sphere_blocks.set_vec3(primitive.index(), sphere_row::centre, nowhere);
    spheres[primitive.index()].centre = nowhere;
}

Aggregate aggregate_of(std::span<const InstanceRecord> instances, std::span<const Aggregate> children, int width) {
    Aggregate aggregate(width);
    aggregate.is_model = true;
    for (const InstanceRecord& instance : instances) {
        const Aggregate& child = children[instance.aggregate];
        aggregate.bvh_origin += (instance.position + instance.to_parent * child.bvh_origin) / double(instances.size());
        aggregate.features |= child.features;
        aggregate.is_model &= child.mesh != nullptr && !instance.overrides_attributes;
    }
    LargeVector<PrimRef> references;
    for (std::uint32_t n = 0; n < instances.size(); ++n) {
        const Aggregate& child = children[instances[n].aggregate];
        if (!child.bvh.empty())
            references.push_back(PrimRef::of(
                Aabb::around(bounds_of({instances[n].to_parent, instances[n].position}, child), aggregate.bvh_origin),
                n, 0));
    }
    aggregate.bvh = Bvh(width, references, [&](std::span<const PrimRef> /*member*/) {
        return aggregate.allocate(Primitive::instance_tag, 1).ref;
    });
    aggregate.commit();
    for (std::uint32_t n = 0; n < references.size(); ++n)
        aggregate.store(Primitive::of(Primitive::instance_tag, n), instances[references[n].id()]);
    return aggregate;
}

}  // namespace minirt
