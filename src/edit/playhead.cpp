#include "minirt/edit/playhead.hpp"

#include <utility>

namespace minirt {

std::vector<Id> Playhead::start(Scene& scene) {
    animation_ = Animation(scene);
    std::vector<Id> overridden;  // By a key at time 0.
    for (const auto& [id, element] : animation_.elements()) {
        targets_[name_of(element.line())] = id;
        const Element first = element.at(0);
        if (first == element.line()) continue;
        set_element(scene, id, first);
        overridden.push_back(id);
    }
    return overridden;
}

double Playhead::duration() const {
    if (!duration_) duration_ = animation_.duration();
    return *duration_;
}

std::vector<Id> Playhead::seek(Scene& scene, double time) {
    return animation_.seek(scene, std::exchange(time_, time), time);
}

std::optional<Element> Playhead::line_of(const Scene& scene, Id id) const {
    const ElementAnimation* keyed = animation_.find(id);
    return keyed != nullptr && !set_lines_.contains(id) ? keyed->line() : get_element(scene, id);
}

void Playhead::set_line(Scene& scene, Id id, const std::optional<Element>& line) {
    if (id.kind == Id::Kind::key) {
        if (has_element(scene, id)) set_keys_.insert(scene.keys[id.index]->target);
        if (line) set_keys_.insert(std::get<Keyframe>(*line).target);
    } else if (animation_.find(id) != nullptr || (line && scene.key_slots.contains(name_of(*line)))) {
        set_lines_.insert(id);
    }
    set_element(scene, id, line);
}

/// The elements to evaluate again, each with its line in the scene.
std::set<Id> Playhead::take_unsettled(Scene& scene) {
    std::set<Id> ids = std::exchange(set_lines_, {});
    std::optional<std::unordered_map<std::string, std::vector<Id>>> named;  // Slow to list, so only for first keys.
    for (const std::string& name : std::exchange(set_keys_, {})) {
        const auto known = targets_.find(name);
        if (known != targets_.end() && ids.insert(known->second).second) {
            set_element(scene, known->second, animation_.find(known->second)->line());
        } else if (known == targets_.end() && scene.key_slots.contains(name)) {
            if (!named) named = key_targets(scene);
            ids.insert((*named)[name].begin(), (*named)[name].end());
        }
    }
    return ids;
}

std::vector<Id> Playhead::settle(Scene& scene) {
    const std::set<Id> ids = take_unsettled(scene);
    if (!ids.empty()) duration_.reset();
    for (const Id id : ids) {
        if (const ElementAnimation* before = animation_.find(id)) targets_.erase(name_of(before->line()));
        animation_.erase(id);
    }
    for (const Id id : ids) {
        const std::optional<Element> line = get_element(scene, id);
        if (!line) continue;
        std::vector<Keyframe> keys;
        for (const Id key : keys_of(scene, name_of(*line))) keys.push_back(*scene.keys[key.index]);
        if (keys.empty()) continue;
        targets_[name_of(*line)] = id;
        animation_.set(id, {*line, keys});
        set_element(scene, id, animation_.find(id)->at(time_));
    }
    return {ids.begin(), ids.end()};
}

void Playhead::show_lines(Scene& scene) const {
    for (const auto& [id, element] : animation_.elements()) set_element(scene, id, element.line());
}

}  // namespace minirt
