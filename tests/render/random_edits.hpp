#pragma once

#include "minirt/scene/element.hpp"
#include "render/pictures.hpp"
#include "render/random_scene.hpp"

namespace minirt::testing {

/// Replaces, adds or deletes one element, and returns which.
inline Id edit_at_random(Scene& scene, RandomScene& random) {
    const bool light = random.between(0, 1) < 0.1;
    const Id::Kind kind = light ? Id::Kind::light : Id::Kind::object;
    std::string line = random.lines(1, analytic_shapes, 1.5, {"", "", "", "reflect=F", "transmit=F", "lamp=0.05"});
    if (random.between(0, 1) < 0.03) line = random.line("pl 0,-5,0 0,1,0 C");
    if (light) line = random.lines(1, {"L P 0.2 C", "sun D 0.2 C"});
    const Scene donor = scene_from(line);
    const double choice = random.between(0, 1);
    const Id id = choice < 0.3 ? next_id(scene, kind)
                               : Id{kind, static_cast<std::uint32_t>(random.between(0, slot_count(scene, kind)))};
    set_element(scene, id, choice > 0.7 ? std::nullopt : get_element(donor, {kind, 0}));
    return id;
}

}  // namespace minirt::testing
