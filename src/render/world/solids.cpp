#include "render/world/solids.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

template <class Work>
void for_each_object(const Scene& scene, const Work& work) {
    const tbb::blocked_range<std::uint32_t> all(0, static_cast<std::uint32_t>(scene.objects.size()), 1024);
    tbb::parallel_for(all, [&](const tbb::blocked_range<std::uint32_t>& some) {
        for (std::uint32_t index = some.begin(); index < some.end(); ++index) work(index);
    });
}

const Object* drawn_object(const Scene& scene, std::uint32_t index) {
    if (index >= scene.objects.size()) return nullptr;
    const std::optional<Object>& object = scene.objects[index];
    return object && is_drawn(*object, scene) ? &*object : nullptr;
}

/// The median, which one object far from the rest cannot drag away.
dvec3 median_position(const Scene& scene) {
    std::vector<dvec3> places;
    for (std::size_t i = 0; i < scene.objects.size(); i += scene.objects.size() / 255 + 1) {
        if (const std::optional<Object>& object = scene.objects[i]) places.push_back(middle_of(*object, scene));
    }
    dvec3 middle{};
    for (int axis = 0; axis < 3 && !places.empty(); ++axis) {
        std::ranges::sort(places, {}, [axis](const dvec3& place) { return place[axis]; });
        middle[axis] = places[places.size() / 2][axis];
    }
    return middle;
}

}  // namespace

template <class Use>
auto Solids::with_array(std::size_t kind, const Use& use) {
    if (kind == kind_of<Sphere>) return use(balls);
    if (kind == kind_of<Triangle>) return use(facets);
    return use(posed);
}

Solids::Solids(const Scene& scene) : tree_origin(median_position(scene)) {
    resize_for_editing(whereabouts_, scene.objects.size());
    build_tree(scene);
    for_each_object(scene, [&](std::uint32_t index) {
        const std::optional<Object>& object = scene.objects[index];
        if (object && whereabouts_[index].primitive) store(*object, index, scene);
    });
}

void Solids::build_tree(const Scene& scene) {
    // Until the tree gives the order, a primitive's index is that of its object.
    LargeVector<Bvh::Item> items(scene.objects.size());
    for_each_object(scene, [&](std::uint32_t index) {
        const Object* object = drawn_object(scene, index);
        const Primitive label = object != nullptr ? Primitive::of(object->shape.index(), index) : Primitive{};
        items[index] = {object != nullptr ? note_box(*object, index, scene) : Aabb{}, label.link};
    });

    std::array<std::size_t, std::variant_size_v<Shape>> counts{};
    for (const Bvh::Item& item : items) counts[Primitive{item.label}.kind()] += item.label != 0 ? 1 : 0;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        with_array(kind, [&](auto& array) { array.reserve(array.capacity() + counts[kind] + counts[kind] / 64); });
    }

    const auto allot = [&](std::uint32_t label) {
        return allot_primitive(Primitive{label}.kind(), Primitive{label}.index()).link;
    };
    std::erase_if(items, [&](const Bvh::Item& item) {
        const bool plane = Primitive{item.label}.kind() == kind_of<Plane>;
        if (plane) planes.push_back({allot(item.label)});
        return plane || item.label == 0;
    });
    tree = Bvh(items, allot);
}

Primitive Solids::allot_primitive(std::size_t kind, std::uint32_t object) {
    const std::size_t index = with_array(kind, [](auto& array) {
        array.emplace_back();
        return array.size() - 1;
    });
    return whereabouts_[object].primitive = Primitive::of(kind, index);
}

Aabb Solids::note_box(const Object& object, std::uint32_t index, const Scene& scene) {
    const Aabb box = Aabb::around(bounds_of(object, scene).value_or(Bounds{}), tree_origin);
    const Float4 centre = box.centre();
    whereabouts_[index].inside_box = {centre[0], centre[1], centre[2]};
    return box;
}

void Solids::store(Object object, std::uint32_t index, const Scene& scene) {
    if (auto* mesh = std::get_if<Mesh>(&object.shape)) mesh->position = origin_of(object, *mesh, scene);
    const Primitive primitive = whereabouts_[index].primitive;
    with_array(primitive.kind(), [&](auto& array) { compile(object, index, array[primitive.index()]); });
}

void Solids::update(const Scene& scene, std::uint32_t index) {
    if (index >= whereabouts_.size()) whereabouts_.resize(index + 1);
    auto [primitive, inside] = whereabouts_[index];
    if (primitive) tree.remove(primitive.link, Float4{inside.x, inside.y, inside.z, 0});
    std::erase(planes, primitive);

    const Object* object = drawn_object(scene, index);
    if (object == nullptr) return;
    const std::size_t kind = object->shape.index();
    if (!primitive || primitive.kind() != kind) primitive = allot_primitive(kind, index);
    store(*object, index, scene);
    if (kind == kind_of<Plane>) {
        planes.push_back(primitive);
    } else {
        tree.insert(primitive.link, note_box(*object, index, scene));
    }
}

}  // namespace minirt
