#include "render/world/objects.hpp"

#include <algorithm>
#include <utility>

#include "minirt/scene/geometry.hpp"
#include "render/world/parallel.hpp"

namespace minirt {
namespace {

const Object* drawn_object(const Scene& scene, std::uint32_t index) {
    if (index >= scene.objects.size()) return nullptr;
    const std::optional<Object>& object = scene.objects[index];
    return object && is_drawn(*object, scene) ? &*object : nullptr;
}

/// Calls `use` for a few hundred objects, spread evenly through the scene.
template <class Use>
void sample_objects(const Scene& scene, const Use& use) {
    for (std::size_t i = 0; i < scene.objects.size(); i += scene.objects.size() / 255 + 1) {
        if (const std::optional<Object>& object = scene.objects[i]) use(*object);
    }
}

/// The median, which one object far from the rest cannot drag away.
dvec3 median_position(const Scene& scene) {
    std::vector<dvec3> places;
    sample_objects(scene, [&](const Object& object) { places.push_back(middle_of(object, scene)); });
    dvec3 middle{};
    for (int axis = 0; axis < 3 && !places.empty(); ++axis) {
        std::ranges::sort(places, {}, [axis](const dvec3& place) { return place[axis]; });
        middle[axis] = places[places.size() / 2][axis];
    }
    return middle;
}

/// Decides which `tr` lines are packed in float32. The others keep double precision, which is worth its cost in a
/// scene with few of them, and for those that are huge or far from the rest.
class TrianglePacking {
  public:
    explicit TrianglePacking(const Scene& scene) {
        std::vector<double> sizes;
        sample_objects(scene, [&](const Object& object) {
            if (std::holds_alternative<Triangle>(object.shape))
                sizes.push_back(length(bounds_of(object, scene)->size()));
        });
        std::ranges::sort(sizes);
        if (sizes.size() >= least_count) max_size_ = std::min(max_relative_size * sizes[sizes.size() / 2], 1e10);
    }

    bool suits(const Aabb& box) const {
        const float size = box.longest_side();
        return size > 1e-10F && size < max_size_ && box.max_distance_from({}) < max_relative_distance * size;
    }

  private:
    static constexpr std::size_t least_count = 64;
    static constexpr double max_relative_size = 64;
    static constexpr float max_relative_distance = 1 << 14;
    double max_size_ = 0;
};

std::uint32_t tag_of(const Object& object) {
    return std::holds_alternative<Sphere>(object.shape) ? Primitive::spheres_tag : ShapeRecord::tag_of(object.shape);
}

}  // namespace

void ObjectTable::build(const Scene& scene, const Resources& resources, Aggregate& aggregate) {
    resize_for_editing(entries_, scene.objects.size());
    aggregate.bvh_origin = median_position(scene);
    LargeVector<PrimRef> references = references_to(scene, aggregate.bvh_origin);

    std::erase_if(references, [&](const PrimRef& reference) {
        Entry& entry = entries_[reference.id()];
        if (!entry.is_present || entry.primitive.tag() != shape_index<Plane>) return !entry.is_present;
        aggregate.planes.push_back(entry.primitive = aggregate.allocate(shape_index<Plane>, 1));
        return true;
    });
    aggregate.bvh = Bvh(aggregate.triangles.width(), references, [&](std::span<const PrimRef> members) {
        const int group = members[0].leaf_group();
        const Primitive leaf =
            aggregate.allocate(group != 0 ? group : entries_[members[0].id()].primitive.tag(), members.size());
        for (std::uint32_t n = 0; n < members.size(); ++n) {
            entries_[members[n].id()].primitive = leaf.member(n);
            entries_[members[n].id()].shares_leaf = members.size() > 1;
        }
        return leaf.ref;
    });
    references = {};
    aggregate.commit();
    parallel_for_each_index(scene.objects.size(), [&](std::uint32_t index) {
        const std::optional<Object>& object = scene.objects[index];
        if (object && entries_[index].is_present) store(*object, index, resources, aggregate);
    });
}

/// Until the tree gives the order, an entry's primitive has only its tag.
LargeVector<PrimRef> ObjectTable::references_to(const Scene& scene, const dvec3& origin) {
    const TrianglePacking packing(scene);
    LargeVector<PrimRef> references(scene.objects.size());
    parallel_for_each_index(scene.objects.size(), [&](std::uint32_t index) {
        entries_[index] = {};
        references[index] = PrimRef::of({}, index, 0);
        const Object* object = drawn_object(scene, index);
        if (object == nullptr) return;
        const Aabb box = box_of(*object, index, scene, origin);
        const bool packs = std::holds_alternative<Triangle>(object->shape) && packing.suits(box);
        const Primitive primitive = Primitive::of(packs ? Primitive::triangles_tag : tag_of(*object), 0);
        entries_[index].primitive = primitive;
        entries_[index].is_present = true;
        references[index] = PrimRef::of(box, index, primitive.is_packed() ? static_cast<int>(primitive.tag()) : 0);
    });
    return references;
}

Aabb ObjectTable::box_of(const Object& object, std::uint32_t index, const Scene& scene, const dvec3& origin) {
    const Aabb box = Aabb::around(bounds_of(object, scene).value_or(Bounds{}), origin);
    const Float4 centre = box.centre();
    entries_[index].inside_box = {centre[0], centre[1], centre[2]};
    return box;
}

void ObjectTable::store(const Object& object, std::uint32_t index, const Resources& resources,
                        Aggregate& aggregate) const {
    const Primitive primitive = entries_[index].primitive;
    const PrimitiveAttributes attributes{object.colour / 255.0F, object.material, index};
    if (primitive.is_instance()) {
        InstanceRecord instance = resources.instance_of(object);
        instance.attributes = attributes;
        if (!instance.overrides_attributes) instance.attributes.colour = glm::vec3(1);
        return aggregate.store(primitive, instance);
    }
    aggregate.store(primitive, object, attributes);
    aggregate.set_features(primitive, resources.materials[object.material].features);
}

void ObjectTable::remove(std::uint32_t index, Aggregate& aggregate) {
    Entry& entry = entries_[index];
    if (!std::exchange(entry.is_present, false)) return;
    if (entry.shares_leaf) {
        aggregate.erase(entry.primitive);
        entry = {};
    } else if (entry.primitive.tag() == shape_index<Plane>) {
        std::erase(aggregate.planes, entry.primitive);
    } else {
        aggregate.bvh.remove(entry.primitive.ref, to_float4(entry.inside_box));
    }
}

void ObjectTable::update(const Scene& scene, std::uint32_t index, const Resources& resources, Aggregate& aggregate) {
    while (index >= entries_.size()) entries_.push_back({});
    remove(index, aggregate);
    const Object* object = drawn_object(scene, index);
    if (object == nullptr) return;

    Entry& entry = entries_[index];
    if (!entry.primitive || entry.primitive.tag() != tag_of(*object)) {
        entry.primitive = aggregate.allocate(tag_of(*object), 1);
        aggregate.commit();
    }
    entry.is_present = true;
    store(*object, index, resources, aggregate);
    if (entry.primitive.tag() == shape_index<Plane>) return aggregate.planes.push_back(entry.primitive);
    aggregate.bvh.insert(entry.primitive.ref, box_of(*object, index, scene, aggregate.bvh_origin));
}

}  // namespace minirt
