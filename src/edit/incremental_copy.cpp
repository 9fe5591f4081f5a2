#include "minirt/edit/incremental_copy.hpp"

#include <algorithm>
#include <utility>

namespace minirt {

bool IncrementalCopy::advance(const Scene& scene) {
    if (objects_.empty()) objects_.reserve(scene.objects.size() + objects_per_step);  // With room for additions.
    const std::span rest = std::span(scene.objects).subspan(objects_.size());
    const std::span step = rest.first(std::min(rest.size(), objects_per_step));
    objects_.insert(objects_.end(), step.begin(), step.end());
    return step.size() == rest.size();
}

Scene IncrementalCopy::finish(Scene& scene, std::span<const Id> changed) {
    for (const Id id : changed) {
        if (id.kind == Id::Kind::object && id.index < objects_.size()) objects_[id.index] = scene.objects[id.index];
    }
    // The objects are set aside, so that the copy constructor copies only the rest.
    Slots<Object> originals = std::exchange(scene.objects, {});
    Scene copy;
    try {
        copy = scene;
    } catch (...) {
        scene.objects = std::move(originals);
        throw;
    }
    scene.objects = std::move(originals);
    copy.objects = std::exchange(objects_, {});
    return copy;
}

}  // namespace minirt
