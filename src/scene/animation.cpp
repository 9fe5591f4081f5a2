#include "minirt/scene/animation.hpp"

#include <algorithm>

namespace minirt {

Animation::Animation(const Scene& scene) {
    // In the order of their ids, so that `seek` finds them in that order in memory.
    std::map<Id, std::string> names;
    for (const auto& [name, targets] : key_targets(scene)) {
        if (targets.size() == 1) names.emplace(targets.front(), name);
    }
    std::vector<Keyframe> keys;
    for (const auto& [id, name] : names) {
        keys.clear();
        for (const Id key : keys_of(scene, name)) keys.push_back(*scene.keys[key.index]);
        set(id, {*get_element(scene, id), keys});
    }
}

const ElementAnimation* Animation::find(Id id) const {
    const auto found = elements_.find(id);
    return found == elements_.end() ? nullptr : &found->second;
}

double Animation::duration() const {
    double last = 0;
    for (const auto& [id, element] : elements_) last = std::max(last, element.duration());
    return last;
}

void Animation::apply(Scene& scene, double time) const {
    for (const auto& [id, element] : elements_) set_element(scene, id, element.at(time));
}

std::vector<Id> Animation::seek(Scene& scene, double from, double to) const {
    std::vector<Id> moved;
    for (const auto& [id, element] : elements_) {
        if (element.is_still(from, to)) continue;
        set_element(scene, id, element.at(to));
        moved.push_back(id);
    }
    return moved;
}

}  // namespace minirt
