#include "render/world/models.hpp"

#include <algorithm>
#include <utility>

#include "render/world/mesh.hpp"

namespace minirt {

void Models::update(const Scene& scene) {
    for (std::uint32_t i = 0; i < scene.models.size(); ++i) {
        if (i == meshes_.size()) {
            meshes_.emplace_back();
            aggregates.emplace_back(width_);
        }
        if (meshes_[i] == scene.models[i].contents) continue;
        meshes_[i] = scene.models[i].contents;
        aggregates[i] = meshes_[i] ? aggregate_of(meshes_[i]->meshes.front(), width_) : Aggregate(width_);
        std::erase_if(normals_index_, [i](const auto& entry) { return entry.first.first == i; });
    }
}

void Models::prepare(const Object& object) {
    const auto* mesh = std::get_if<Mesh>(&object.shape);
    if (mesh == nullptr) return;
    const auto [entry, is_new] = normals_index_.try_emplace({mesh->model, mesh->smooth}, InstanceRecord::no_normals);
    if (!is_new) return;
    std::optional<Blocks> normals = vertex_normals_of(aggregates[mesh->model], mesh->smooth);
    if (!normals) return;
    entry->second = std::ranges::find(vertex_normals, 0U, &Blocks::slot_count) - vertex_normals.begin();
    if (entry->second == vertex_normals.size()) vertex_normals.emplace_back();
    vertex_normals[entry->second] = std::move(*normals);
    has_new_normals_ = true;
}

void Models::release_unused_normals(const Aggregate& root) {
    if (!std::exchange(has_new_normals_, false)) return;
    std::vector<bool> is_used(vertex_normals.size());
    for (const InstanceRecord& instance : root.instances) {
        if (instance.vertex_normals < is_used.size()) is_used[instance.vertex_normals] = true;
    }
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (!is_used[i]) vertex_normals[i] = {};
    }
    std::erase_if(normals_index_,
                  [&](const auto& entry) { return entry.second < is_used.size() && !is_used[entry.second]; });
}

InstanceRecord Models::instance_of(const Object& object, const Scene& scene) const {
    const auto& mesh = std::get<Mesh>(object.shape);
    return {.to_parent = orientation_of(object) * (mesh.scale / aggregates[mesh.model].mesh_scale),
            .position = origin_of(object, mesh, scene),
            .aggregate = mesh.model,
            .vertex_normals = normals_index_.at({mesh.model, mesh.smooth})};
}

}  // namespace minirt
