#include "render/world/world.hpp"

#include <algorithm>

#include "minirt/scene/geometry.hpp"

namespace minirt {
namespace {

template <class Contents, class Product>
void prepare(const std::vector<Asset<Contents>>& assets, std::vector<Prepared<Contents, Product>>& prepared) {
    prepared.resize(assets.size());
    for (std::size_t i = 0; i < assets.size(); ++i) {
        if (prepared[i].source == assets[i].contents) continue;
        prepared[i] = {assets[i].contents,
                       assets[i].contents ? std::make_unique<Product>(*assets[i].contents) : nullptr};
    }
}

}  // namespace

World::World(const Scene& scene) : solids(scene) {
    update_surroundings(scene);
    update_all_finishes(scene);
}

void World::update(const Scene& scene, std::span<const Id> changed) {
    update_surroundings(scene);
    for (const Id id : changed) {
        if (id.kind == Id::Kind::material) update_all_finishes(scene);
        if (id.kind != Id::Kind::object) continue;
        solids.update(scene, id.index);
        lamps.erase(id.index);
        if (id.index >= scene.objects.size()) continue;
        if (const std::optional<Object>& object = scene.objects[id.index]) update_finish(scene, object->material);
        update_lamp(scene, id.index);
    }
}

void World::update_surroundings(const Scene& scene) {
    prepare(scene.textures, textures);
    prepare(scene.models, models);
    ambient = scene.ambient ? static_cast<float>(scene.ambient->ratio) * scene.ambient->colour / 255.0F : glm::vec3(0);
    sky = scene.sky;
    lights.clear();
    for (const std::optional<Light>& light : scene.lights) {
        if (light) lights.push_back(emitter_of(*light));
    }
}

void World::update_finish(const Scene& scene, std::uint32_t material) {
    if (material >= finishes.size()) finishes.resize(material + 1, Finish(Material{}));
    finishes[material] = Finish(scene.resolved_material(material));
    has_glass = has_glass || finishes[material].transmit > 0;
}

void World::update_all_finishes(const Scene& scene) {
    for (std::uint32_t material = 0; material < scene.materials.size(); ++material) update_finish(scene, material);
    lamps.clear();
    if (std::ranges::none_of(finishes, [](const Finish& finish) { return finish.lamp > 0; })) return;
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) update_lamp(scene, index);
}

void World::update_lamp(const Scene& scene, std::uint32_t index) {
    const std::optional<Object>& object = scene.objects[index];
    if (!object || finishes[object->material].lamp == 0 || !is_drawn(*object, scene)) return;
    if (std::holds_alternative<Plane>(object->shape) || std::holds_alternative<Terrain>(object->shape)) return;
    lamps[index] = emitter_of(*object, index, finishes[object->material].lamp, scene);
}

}  // namespace minirt
