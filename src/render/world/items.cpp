#include "render/world/items.hpp"

namespace minirt {
namespace {

bool is_instance(const Item& item) { return item.source.kind == Id::Kind::group; }

}  // namespace

const Object& ItemCompiler::object_of(const Item& item) const {
    return *scene.objects[item.source.index];  // NOLINT(bugprone-unchecked-optional-access): it has an item.
}

std::optional<Bounds> ItemCompiler::bounds_of(const Item& item) const {
    if (is_instance(item)) {
        if (child_of(item).is_unbounded()) return std::nullopt;
        return minirt::bounds_of(item.transform.value_or(Transform{}), child_of(item));
    }
    if (!item.transform) return minirt::bounds_of(object_of(item), scene);
    return minirt::bounds_of(transformed(object_of(item), *item.transform), scene);
}

bool ItemCompiler::is_empty(const Item& item) const {
    return is_instance(item) && child_of(item).bvh.empty() && child_of(item).planes.empty();
}

std::uint32_t ItemCompiler::tag_of(const Item& item) const {
    if (is_instance(item)) return Primitive::instance_tag;
    const Shape& shape = object_of(item).shape;
    return std::holds_alternative<Sphere>(shape) ? Primitive::spheres_tag : ShapeRecord::tag_of(shape);
}

uint ItemCompiler::features_of(const Item& item) const {
    if (is_instance(item)) return child_of(item).features;
    const Object& object = object_of(item);
    const auto* mesh = std::get_if<Mesh>(&object.shape);
    if (mesh == nullptr || !mesh->has_file_materials) return materials[object.material].features;
    return models.palettes[models.instance_of(object, scene).palette].features;
}

bool ItemCompiler::is_plain_triangle(const Item& item) const {
    return !is_instance(item) && item.copy == no_copy && std::holds_alternative<Triangle>(object_of(item).shape);
}

void ItemCompiler::store(const Item& item, Primitive primitive, Aggregate& aggregate) const {
    if (is_instance(item)) {
        const Transform transform = item.transform.value_or(Transform{});
        return aggregate.store(
            primitive,
            InstanceRecord{.to_parent = transform.linear,
                           .position = transform.translation,
                           .aggregate = aggregate_indices[item.source.index],
                           .attributes = {.object = InstanceRecord::group_object, .copy = item.copy, .role = item.role},
                           .overrides_attributes = false});
    }
    if (!item.transform) return store(object_of(item), item, primitive, aggregate);
    store(transformed(object_of(item), *item.transform), item, primitive, aggregate);
}

void ItemCompiler::store(const Object& object, const Item& item, Primitive primitive, Aggregate& aggregate) const {
    const PrimitiveAttributes attributes{object.colour / 255.0F, object.material, item.source.index, item.copy,
                                         item.role};
    if (primitive.is_instance()) {
        InstanceRecord instance = models.instance_of(object, scene);
        instance.attributes = attributes;
        if (!instance.overrides_attributes) instance.attributes.colour = glm::vec3(1);
        return aggregate.store(primitive, instance);
    }
    aggregate.store(primitive, object, attributes);
    aggregate.set_features(primitive, materials[object.material].features);
}

}  // namespace minirt
