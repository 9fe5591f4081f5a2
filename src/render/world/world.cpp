#include "render/world/world.hpp"

#include <algorithm>

#include "minirt/scene/geometry.hpp"
#include "render/world/materials.hpp"

namespace minirt {

World::World(const Scene& scene, int width) : root(width), models(width) {
    update_surroundings(scene);
    update_materials(scene);
    for (std::size_t i = 0; i < scene.objects.size() && !scene.models.empty(); ++i) {
        if (const std::optional<Object>& object = scene.objects[i]) models.prepare(*object, scene);
    }
    objects_.build(scene, resources(scene), root);
    append_palettes();
    follow_all_materials(scene);
}

void World::update(const Scene& scene, std::span<const Id> changed) {
    update_surroundings(scene);
    materials.resize(scene_material_count_);
    const bool named_material_changed = std::ranges::count(changed, Id::Kind::material, &Id::kind) > 0;
    if (named_material_changed) update_materials(scene);
    for (const Id id : changed) {
        if (id.kind != Id::Kind::object) continue;
        lamps.erase(id.index);
        if (const auto& object = id.index < scene.objects.size() ? scene.objects[id.index] : std::nullopt) {
            update_material(scene, object->material);
            models.prepare(*object, scene);
        }
        objects_.update(scene, id.index, resources(scene), root);
    }
    append_palettes();
    for (const Id id : changed) {
        if (id.kind == Id::Kind::object) follow_material(scene, id.index);
    }
    if (named_material_changed) follow_all_materials(scene);
    models.release_unused_normals(root);
}

ObjectTable::Resources World::resources(const Scene& scene) const {
    return {materials, [&](const Object& object) { return models.instance_of(object, scene); }};
}

void World::update_surroundings(const Scene& scene) {
    models.update(scene);
    images_.resize(scene.textures.size());
    textures.resize(scene.textures.size());
    for (std::size_t i = 0; i < textures.size(); ++i) {
        if (images_[i] == scene.textures[i].contents) continue;
        images_[i] = scene.textures[i].contents;
        textures[i] = images_[i] ? std::optional(Mipmap(*images_[i])) : std::nullopt;
    }
    ambient = scene.ambient.value_or(Ambient{0});
    update_sky(scene);
    lights.clear();
    for (std::uint32_t index = 0; index < scene.lights.size(); ++index) {
        if (const std::optional<Light>& light = scene.lights[index])
            lights.emplace_back(light_record_of(*light)).id = {Id::Kind::light, index};
    }
}

void World::update_sky(const Scene& scene) {
    sky = scene.sky;
    const TextureImage* image = sky && sky->texture ? images_[*sky->texture].get() : nullptr;
    if (image == nullptr || image->linear.empty() || sky->brightness == 1) return exposed_panorama.reset();
    if (!exposed_panorama || !exposed_panorama->is_of(*image, sky->brightness))
        exposed_panorama = std::make_unique<ExposedPanorama>(*image, sky->brightness);
}

void World::update_material(const Scene& scene, std::uint32_t index) {
    materials.resize(std::max<std::size_t>(materials.size(), index + 1), material_data_of({}, scene));
    lamp_brightness_.resize(materials.size());
    const Material material = scene.resolved_material(index);
    materials[index] = material_data_of(material, scene);
    lamp_brightness_[index] = material.lamp;
    root.features |= materials[index].features;
    models.update_palettes(scene, index);
}

void World::append_palettes() {
    scene_material_count_ = materials.size();
    materials.insert(materials.end(), models.materials.begin(), models.materials.end());
    for (const Palette& palette : models.palettes) root.features |= palette.features;
}

/// Of a primitive of the root, or of all the materials in it.
uint World::features_of(Primitive primitive) const {
    const std::uint32_t palette =
        primitive.is_instance() ? root.instances[primitive.index()].palette : InstanceRecord::none;
    return palette != InstanceRecord::none ? models.palettes[palette].features
                                           : materials[root.attributes_of(primitive).material].features;
}

void World::update_materials(const Scene& scene) {
    for (std::uint32_t index = 0; index < scene.materials.size(); ++index) update_material(scene, index);
}

void World::follow_all_materials(const Scene& scene) {
    lamps.clear();
    const bool has_lamps = std::ranges::any_of(lamp_brightness_, [](double brightness) { return brightness > 0; });
    if (!has_lamps && (root.features & traversal_features) == 0) return;
    for (std::uint32_t object = 0; object < scene.objects.size(); ++object) follow_material(scene, object);
}

/// Brings up to date what depends on an object's material: its features, its light and its overlap with other glass.
void World::follow_material(const Scene& scene, std::uint32_t object) {
    const Primitive primitive = objects_.primitive_of(object);
    if (!primitive) return;
    const std::optional<Object>& drawn = scene.objects[object];
    if (!drawn || primitive.tag() == shape_index<Plane>) return;
    const uint features = features_of(primitive);
    root.set_features(primitive, features);
    if ((features & feature_transmission) != 0 && !has_overlapping_glass)
        has_overlapping_glass = overlaps_other_glass(scene, object);
    if (lamp_brightness_[drawn->material] == 0 || primitive.tag() == shape_index<Terrain>) return;
    lamps[object] = light_record_of(*drawn, scene);
    lamps[object].lamp = primitive;
    lamps[object].id = {Id::Kind::object, object};
}

bool World::overlaps_other_glass(const Scene& scene, std::uint32_t object) const {
    const auto box_of = [&](std::uint32_t index) {
        const std::optional<Object>& other = scene.objects[index];
        return other ? Aabb::around(bounds_of(*other, scene).value_or(Bounds{}), root.bvh_origin) : Aabb{};
    };
    const Aabb own = box_of(object);
    bool found = false;
    root.bvh.walk([&](NodeRef ref, const Aabb& box) {
        if (found || !box.overlaps(own)) return false;
        for (std::uint32_t n = 0; is_leaf(ref) && n < Primitive{ref}.count(); ++n) {
            const Primitive primitive = Primitive{ref}.member(n);
            const PrimitiveAttributes other = root.attributes_of(primitive);
            found =
                found || (other.object != object && objects_.primitive_of(other.object) == primitive &&
                          (features_of(primitive) & feature_transmission) != 0 && box_of(other.object).overlaps(own));
        }
        return true;
    });
    return found;
}

}  // namespace minirt
