#include "render/world/world.hpp"

#include <algorithm>
#include <utility>

#include "minirt/scene/geometry.hpp"
#include "render/world/materials.hpp"

namespace minirt {
namespace {

/// Of the primitives in the root or, if one of its groups has more, in that.
float typical_size(const Aggregate& root, const Models& models) {
    constexpr std::size_t most_instances = 256;
    const Aggregate* largest = &root;
    float stretch = 1;
    for (const InstanceRecord& instance :
         std::span(root.instances).first(std::min(root.instances.size(), most_instances))) {
        const Aggregate& child = models.aggregates[instance.aggregate];
        if (!child.is_group || child.has_cutters || child.primitive_count <= largest->primitive_count) continue;
        largest = &child;
        stretch = instance.stretch;
    }
    return largest->bvh.node_count() > 1 ? stretch * largest->bvh.primitive_size() : 0;
}

}  // namespace

World::World(const Scene& scene, int width) : root(width), models(width) {
    update_surroundings(scene);
    update_materials(scene);
    for (std::size_t i = 0; i < scene.objects.size() && !scene.models.empty(); ++i) {
        if (const std::optional<Object>& object = scene.objects[i]) models.prepare(*object, scene);
    }
    append_palettes();
    objects_.build({scene, materials, models, root});
    has_overlapping_glass = objects_.has_overlapping_glass();
    primitive_size = typical_size(root, models);
    find_lamps(scene);
    place_lights(scene);
}

void World::update(const Scene& scene, std::span<const Id> changed) {
    update_surroundings(scene);
    materials.resize(scene_material_count_);
    const bool named_material_changed = std::ranges::count(changed, Id::Kind::material, &Id::kind) > 0;
    const bool needs_rebuilding = named_material_changed && update_materials(scene);
    std::optional<std::uint32_t> last_material;  // Thousands of animated objects may share one.
    for (const Id id : changed) {
        if (id.kind != Id::Kind::object) continue;
        if (const auto& object = id.index < scene.objects.size() ? scene.objects[id.index] : std::nullopt) {
            if (std::exchange(last_material, object->material) != object->material)
                update_material(scene, object->material);
            models.prepare(*object, scene);
        }
        note_lamp(scene, id.index);
    }
    append_palettes();
    const ObjectTable::Target target{scene, materials, models, root};
    needs_rebuilding ? objects_.build(target) : objects_.update(target, changed);
    has_overlapping_glass = objects_.has_overlapping_glass();
    primitive_size = typical_size(root, models);
    if (named_material_changed) find_lamps(scene);
    place_lights(scene);
    models.release_unused_normals(scene);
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
}

void World::update_sky(const Scene& scene) {
    sky = scene.sky;
    const TextureImage* image = sky && sky->texture ? images_[*sky->texture].get() : nullptr;
    if (image == nullptr || image->linear.empty() || sky->brightness == 1) return exposed_panorama.reset();
    if (!exposed_panorama || !exposed_panorama->is_of(*image, sky->brightness))
        exposed_panorama = std::make_unique<ExposedPanorama>(*image, sky->brightness);
}

/// Returns whether it has changed in a way that the aggregates have taken into account.
bool World::update_material(const Scene& scene, std::uint32_t index) {
    constexpr uint compiled_features = traversal_features | feature_emission | feature_pattern;
    materials.resize(std::max<std::size_t>(materials.size(), index + 1), material_data_of({}, scene));
    is_lamp_.resize(materials.size());
    const Material material = scene.resolved_material(index);
    const MaterialData before = std::exchange(materials[index], material_data_of(material, scene));
    const MaterialData& after = materials[index];
    is_lamp_[index] = material.lamp > 0;
    root.features |= after.features;
    models.update_palettes(scene, index);
    return ((before.features ^ after.features) & compiled_features) != 0 || (before.tile > 0) != (after.tile > 0);
}

void World::append_palettes() {
    scene_material_count_ = materials.size();
    materials.insert(materials.end(), models.materials.begin(), models.materials.end());
    for (const Palette& palette : models.palettes) root.features |= palette.features;
}

bool World::update_materials(const Scene& scene) {
    bool has_changed = false;
    for (std::uint32_t index = 0; index < scene.materials.size(); ++index) has_changed |= update_material(scene, index);
    return has_changed;
}

void World::find_lamps(const Scene& scene) {
    lamp_objects_.clear();
    if (std::find(is_lamp_.begin(), is_lamp_.end(), true) == is_lamp_.end()) return;
    for (std::uint32_t object = 0; object < scene.objects.size(); ++object) note_lamp(scene, object);
}

void World::note_lamp(const Scene& scene, std::uint32_t object) {
    lamp_objects_.erase(object);
    if (object >= scene.objects.size()) return;
    const std::optional<Object>& slot = scene.objects[object];
    if (!slot || !is_lamp_[slot->material] || !is_drawn(*slot, scene)) return;
    if (!std::holds_alternative<Plane>(slot->shape) && !std::holds_alternative<Terrain>(slot->shape))
        lamp_objects_.insert(object);
}

void World::place_lights(const Scene& scene) {
    lights.clear();
    lamps.clear();
    for (std::uint32_t index = 0; index < scene.lights.size(); ++index) {
        const std::optional<Light>& light = scene.lights[index];
        if (!light) continue;
        const Id id{Id::Kind::light, index};
        objects_.groups().for_each_place(scene, id, [&](const GroupTable::Place& place) {
            lights.emplace_back(light_record_of(transformed(*light, place.to_scene))).id = id;
        });
    }
    for (const std::uint32_t index : lamp_objects_) {
        const Object object = scene.objects[index].value_or(Object{});
        const Id id{Id::Kind::object, index};
        objects_.groups().for_each_place(scene, id, [&](const GroupTable::Place& place) {
            if (place.is_cutter) return;
            LightRecord& lamp = lamps.emplace_back(light_record_of(object, scene, place.to_scene));
            lamp.id = id;
            lamp.copy = place.copy;
            if (place.home == no_group) return;
            lamp.aggregate = objects_.aggregate_index(place.home);
            lamp.to_aggregate = place.to_home * place.to_scene.inverse();
        });
    }
}

}  // namespace minirt
