// The part of keying.hpp that is about when keys are.

#include <algorithm>
#include <cmath>
#include <set>

#include "minirt/edit/keying.hpp"

namespace minirt {
namespace {

constexpr double steps_in_a_second = 1e5;

/// A key that is on a frame stays on one, though the times of frames are rounded.
double shifted_time(double time, double offset, double fps) {
    const double shifted = std::round((time + offset) * steps_in_a_second) / steps_in_a_second;
    const double frame = frame_time(shifted, fps);
    return std::abs(frame - shifted) < 5 / steps_in_a_second ? frame : shifted;
}

}  // namespace

std::vector<TimedKey> timed_keys(const Scene& scene) {
    std::vector<TimedKey> keys;
    for (const Id id : ids_of(scene, Id::Kind::key)) keys.push_back({scene.keys[id.index]->time, id});
    std::ranges::sort(keys);
    return keys;
}

std::vector<TimedKey> timed_keys(const Editor& editor, std::span<const Id> elements) {
    const Scene& scene = editor.scene();
    std::vector<TimedKey> keys;
    for (const Id element : elements) {
        const ElementAnimation* animation = editor.animation().find(element);
        if (animation == nullptr) continue;
        for (const Id id : keys_of(scene, name_of(animation->line()))) keys.push_back({scene.keys[id.index]->time, id});
    }
    std::ranges::sort(keys);
    return keys;
}

std::vector<Id> keys_at(std::span<const TimedKey> keys, double time) {
    std::vector<Id> ids;
    for (auto key = std::ranges::lower_bound(keys, time, {}, &TimedKey::time); key != keys.end() && key->time == time;
         ++key)
        ids.push_back(key->id);
    return ids;
}

double frame_time(double time, double fps) {
    const double exact = std::max(std::round(time * fps), 0.0) / fps;
    return std::floor(exact * steps_in_a_second + 1e-3) / steps_in_a_second;
}

std::optional<Changes> moved_keys(const Scene& scene, std::span<const TimedKey> start, double from, double to,
                                  double fps) {
    std::set<Id> moving;
    for (const TimedKey& key : start) moving.insert(key.id);
    Changes changes;
    for (const auto& [time, id] : start) {
        if (!has_element(scene, id)) continue;
        Keyframe key = *scene.keys[id.index];
        key.time = time == from ? to : to == from ? time : shifted_time(time, to - from, fps);
        const auto is_in_the_way = [&](Id other) {
            return scene.keys[other.index]->time == key.time && !moving.contains(other);
        };
        if (key.time < 0 || std::ranges::any_of(keys_of(scene, key.target), is_in_the_way)) return std::nullopt;
        changes.push_back({id, std::move(key)});
    }
    return changes;
}

}  // namespace minirt
