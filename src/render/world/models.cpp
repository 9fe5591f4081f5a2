#include "render/world/models.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>
#include <utility>

#include "render/world/materials.hpp"
#include "render/world/mesh.hpp"

namespace minirt {

void Models::update(const Scene& scene) {
    models_.resize(std::max(models_.size(), scene.models.size()));
    for (std::uint32_t i = 0; i < scene.models.size(); ++i) {
        if (models_[i].data == scene.models[i].contents) continue;
        if (models_[i].data) release(i);
        models_[i] = {scene.models[i].contents};
        if (models_[i].data) compile(models_[i]);
    }
}

void Models::release(std::uint32_t model) {
    const Compiled& old = models_[model];
    for (std::size_t n = 0; n < old.data->meshes.size(); ++n) aggregates[old.first_mesh + n] = Aggregate(width_);
    aggregates[old.whole.aggregate] = Aggregate(width_);
    for (std::size_t n = 0; n < old.data->images.size(); ++n) images[old.first_image + n].reset();
    std::erase_if(normals_index_, [&](const auto& entry) { return entry.first.first == model; });
    std::erase_if(palette_index_, [&](const auto& entry) { return entry.first.second == model; });
}

void Models::compile(Compiled& model) {
    const ModelData& data = *model.data;
    model.first_image = images.size();
    images.resize(images.size() + data.images.size());
    const std::vector<uint> features = model.materials.emplace(data, model.first_image).traversal_features();

    model.first_mesh = aggregates.size();
    aggregates.resize(aggregates.size() + data.meshes.size(), Aggregate(width_));
    tbb::parallel_for(std::size_t{0}, data.meshes.size(), [&](std::size_t n) {
        aggregates[model.first_mesh + n] = aggregate_of(data.meshes[n], width_, features);
        aggregates[model.first_mesh + n].mesh_index = n;
    });

    // As a mesh's does, a power of two brings the model's size near 1.
    const double scale = unit_scale(data.low, data.high);
    std::vector<InstanceRecord> instances;
    instances.reserve(data.instances.size());
    for (const MeshInstance& instance : data.instances) {
        const std::uint32_t mesh = model.first_mesh + instance.mesh;
        instances.push_back({.to_parent = instance.linear * (scale / aggregates[mesh].mesh_scale),
                             .position = instance.translation * scale,
                             .aggregate = mesh,
                             .attributes = {.object = std::uint32_t(instances.size())},
                             .overrides_attributes = false});
    }
    if (instances.size() == 1) {
        model.whole = instances[0];
    } else {
        model.whole.aggregate = aggregates.size();
        aggregates.push_back(aggregate_of(instances, aggregates, width_));
    }
    model.whole.to_parent /= scale;
    model.whole.position /= scale;
}

void Models::fill_palette(const Scene& scene, const PaletteKey& key, Palette& palette) {
    const Compiled& model = models_[key.second];
    const Material line = scene.resolved_material(key.first);
    const auto own = std::span(materials).subspan(palette.first, model.data->materials.size());
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a model that has a palette has been compiled.
    model.materials->compile(line, scene, own, std::span(file_materials).subspan(palette.first));
    palette.line_features = material_data_of(line, scene).features & traversal_features;
    palette.features = 0;
    for (const MaterialData& material : own) palette.features |= material.features;
}

void Models::update_palettes(const Scene& scene, std::uint32_t material) {
    for (auto entry = palette_index_.lower_bound({material, 0});
         entry != palette_index_.end() && entry->first.first == material; ++entry)
        fill_palette(scene, entry->first, palettes[entry->second]);
}

void Models::prepare(const Object& object, const Scene& scene) {
    const auto* mesh = std::get_if<Mesh>(&object.shape);
    if (mesh == nullptr) return;
    prepare_normals(*mesh);
    const PaletteKey key{object.material, mesh->model};
    if (!mesh->has_file_materials || !palette_index_.try_emplace(key, palettes.size()).second) return;
    const Compiled& model = models_[mesh->model];
    palettes.push_back({.first = std::uint32_t(materials.size())});
    materials.resize(materials.size() + model.data->materials.size());
    file_materials.resize(materials.size());
    fill_palette(scene, key, palettes.back());
    tbb::parallel_for(std::size_t{0}, model.data->images.size(), [&](std::size_t n) {
        if (!images[model.first_image + n]) images[model.first_image + n].emplace(model.data->images[n]);
    });
}

void Models::prepare_normals(const Mesh& mesh) {
    const auto [entry, is_new] = normals_index_.try_emplace({mesh.model, mesh.smooth});
    if (!is_new) return;
    entry->second =
        std::ranges::find_if(vertex_normals, [](const auto& set) { return set.empty(); }) - vertex_normals.begin();
    if (entry->second == vertex_normals.size()) vertex_normals.emplace_back();
    const Compiled& model = models_[mesh.model];
    std::vector<Blocks>& normals = vertex_normals[entry->second];
    normals.resize(model.data->meshes.size());
    tbb::parallel_for(std::size_t{0}, normals.size(), [&](std::size_t n) {
        normals[n] = vertex_normals_of(aggregates[model.first_mesh + n], mesh.smooth);
    });
    has_new_normals_ = true;
}

void Models::release_unused_normals(const Scene& scene) {
    if (!std::exchange(has_new_normals_, false)) return;
    std::set<NormalsKey> used;
    for (const std::optional<Object>& object : scene.objects) {
        if (const auto* mesh = object ? std::get_if<Mesh>(&object->shape) : nullptr)
            used.emplace(mesh->model, mesh->smooth);
    }
    std::erase_if(normals_index_, [&](const auto& entry) { return !used.contains(entry.first); });
    std::vector<bool> is_used(vertex_normals.size());
    for (const auto& entry : normals_index_) is_used[entry.second] = true;
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (!is_used[i]) vertex_normals[i].clear();
    }
}

InstanceRecord Models::instance_of(const Object& object, const Scene& scene) const {
    const auto& mesh = std::get<Mesh>(object.shape);
    const InstanceRecord& whole = models_[mesh.model].whole;
    const glm::dmat3 to_scene = orientation_of(object) * mesh.scale;
    return {
        .to_parent = to_scene * whole.to_parent,
        .position = origin_of(object, mesh, scene) + to_scene * whole.position,
        .aggregate = whole.aggregate,
        .vertex_normals = normals_index_.at({mesh.model, mesh.smooth}),
        .palette = mesh.has_file_materials ? palette_index_.at({object.material, mesh.model}) : InstanceRecord::none,
        .overrides_attributes = !mesh.has_file_materials};
}

}  // namespace minirt
