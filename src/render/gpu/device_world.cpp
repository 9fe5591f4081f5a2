#include "render/gpu/device_world.hpp"

#include <algorithm>

namespace minirt {
namespace {

const Aggregate& aggregate_at(const World& world, std::size_t index) {
    return index == 0 ? world.root : world.models.aggregates[index - 1];
}

const void* identity_of(const std::vector<Blocks>& normals) { return normals.empty() ? nullptr : normals.data(); }

/// What traversal needs for one aggregate and all within it.
struct Nesting {
    std::uint32_t stack_size = 0;
    std::uint32_t instances = 0;
};

Nesting nesting_of(std::span<const DeviceTree> trees, std::size_t index, std::vector<Nesting>& known) {
    if (known[index].stack_size > 0) return known[index];
    Nesting within;
    for (const std::uint32_t child : trees[index].children()) {
        const Nesting own = nesting_of(trees, child + 1, known);
        within = {std::max(within.stack_size, own.stack_size), std::max(within.instances, own.instances + 1)};
    }
    return known[index] = {within.stack_size + trees[index].height() + 1, within.instances};
}

}  // namespace

void DeviceWorld::note_edit(const World& world) {
    is_current_ = false;
    images_.drop_missing(world);
    trees_.resize(std::min(trees_.size(), world.models.aggregates.size() + 1));
    for (std::size_t index = 0; index < trees_.size(); ++index) trees_[index].note_edit(aggregate_at(world, index));
    for (std::size_t index = 0; index < normals_.size(); ++index) {
        if (normals_[index].identity != identity_of(world.models.vertex_normals[index])) normals_[index] = {};
    }
}

WorldData DeviceWorld::update(const RenderContext& context) {
    const World& world = context.world;
    if (!is_current_) {
        upload_materials(world);
        upload_normals(world);
        trees_.resize(world.models.aggregates.size() + 1);
    }
    std::vector<std::uint32_t> normals;
    for (const Normals& set : normals_) normals.push_back(set.list.first());
    for (std::size_t index = 0; index < trees_.size(); ++index)
        trees_[index].update(heap_, aggregate_at(world, index), context, normals);
    if (!is_current_) {
        aggregates_.assign(heap_, trees_.size(), [&](std::size_t index) { return trees_[index].record(); });
        check_stack_size();
    }
    is_current_ = true;
    return {.aggregates = aggregates_.first(),
            .materials = materials_.first(),
            .file_materials = file_materials_.first(),
            .first_file_material = uint(world.materials.size() - world.models.file_materials.size()),
            .tree_width = uint(world.root.triangles.width()),
            .has_glass = world.has_glass(),
            .has_overlapping_glass = world.has_overlapping_glass,
            .has_cutters = std::ranges::any_of(world.models.aggregates, &Aggregate::has_cutters)};
}

void DeviceWorld::upload_materials(const World& world) {
    const auto use = [&](int& index, const std::vector<std::optional<Mipmap>>& images) {
        if (index == no_texture) return;
        const std::optional<Mipmap>& image = images[index];
        index = image ? int(texture_of(*image)) : no_texture;
    };
    std::vector<MaterialData> materials = world.materials;
    for (MaterialData& material : materials) {
        for (int* map : {&material.colour_map, &material.bump_map, &material.normal_map}) use(*map, world.textures);
    }
    materials_.assign(heap_, materials.size(),
                      [&](std::size_t index) { return words_of(materials[index], {&materials[index].has_checker}); });

    std::vector<FileMaterialData> from_files = world.models.file_materials;
    for (FileMaterialData& file : from_files) {
        for (MapData* map : {&file.colour_map, &file.emission_map, &file.alpha_map, &file.metallic_map,
                             &file.roughness_map, &file.transmission_map, &file.normal_map, &file.bump_map})
            use(map->image, world.models.images);
    }
    file_materials_.assign(heap_, std::span<const FileMaterialData>(from_files));
}

void DeviceWorld::upload_normals(const World& world) {
    normals_.resize(world.models.vertex_normals.size());
    for (std::size_t index = 0; index < normals_.size(); ++index) {
        Normals& set = normals_[index];
        const std::vector<Blocks>& meshes = world.models.vertex_normals[index];
        if (std::exchange(set.identity, identity_of(meshes)) == identity_of(meshes)) continue;
        for (const Blocks& normals : meshes) {
            set.by_mesh.emplace_back().assign(heap_, normals.slot_count(), [&](std::size_t slot) {
                return std::array{normals.word(slot, 0), normals.word(slot, 1), normals.word(slot, 2)};
            });
        }
        set.list.assign(heap_, meshes.size(), [&](std::size_t mesh) { return 3 * set.by_mesh[mesh].first(); });
    }
}

void DeviceWorld::check_stack_size() const {
    std::vector<Nesting> known(trees_.size());
    const Nesting all = nesting_of(trees_, 0, known);
    if (all.stack_size > traversal_stack_size || all.instances > max_instance_depth)
        throw GpuError("this scene's groups and trees are nested too deeply for the GPU");
}

}  // namespace minirt
