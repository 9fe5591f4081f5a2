#include "minirt/edit/incremental_copy.hpp"

#include <algorithm>
#include <utility>

namespace minirt {

bool IncrementalCopy::advance(const Scene& scene) {
    if (objects_.empty()) objects_.reserve(scene.objects.size() + objects_per_step);  // With room for additions.
    const std::span rest = std::span(scene.objects).subspan(objects_.size());
    const std::span step = rest.first(std::min(rest.size(), objects_per_step));
    const std::size_t listed = std::min(objects_.size() + step.size(), scene.hierarchy.objects.size());
    for (auto index = static_cast<std::uint32_t>(objects_.size()); index < listed; ++index)
        copy_membership(scene, index);
    objects_.insert(objects_.end(), step.begin(), step.end());
    return step.size() == rest.size();
}

Scene IncrementalCopy::finish(Scene& scene, std::span<const Id> changed) {
    for (const Id id : changed) {
        if (id.kind != Id::Kind::object || id.index >= objects_.size()) continue;
        objects_[id.index] = scene.objects[id.index];
        copy_membership(scene, id.index);
    }
    // The objects and the hierarchy are set aside, so that the copy constructor copies only the rest.
    Slots<Object> objects;
    Hierarchy hierarchy;
    const auto swap_with_scene = [&] {
        std::swap(scene.objects, objects);
        std::swap(scene.hierarchy, hierarchy);
    };
    swap_with_scene();
    Scene copy;
    try {
        copy = scene;
    } catch (...) {
        swap_with_scene();
        throw;
    }
    swap_with_scene();
    copy.objects = std::exchange(objects_, {});
    copy.hierarchy = finish_hierarchy(scene.hierarchy);
    return copy;
}

void IncrementalCopy::copy_membership(const Scene& scene, std::uint32_t object) {
    // A name keeps its node for good, so the copy's nodes can be the original's.
    const std::vector<Hierarchy::Node>& nodes = scene.hierarchy.nodes;
    while (hierarchy_.nodes.size() < nodes.size()) hierarchy_.node_index(nodes[hierarchy_.nodes.size()].name);
    hierarchy_.set_membership(object, scene.hierarchy.membership_of(object));
}

Hierarchy IncrementalCopy::finish_hierarchy(const Hierarchy& original) {
    Hierarchy copy = std::exchange(hierarchy_, {});
    for (const Hierarchy::Node& node : original.nodes) {
        const std::uint32_t index = copy.node_index(node.name);
        copy.nodes[index].group = node.group;
        copy.nodes[index].copies = node.copies;
        copy.nodes[index].members.insert(node.members.lower_bound({Id::Kind::light}), node.members.end());
    }
    return copy;
}

}  // namespace minirt
