#pragma once

#include <string>

#include "minirt/format/load.hpp"
#include "minirt/scene/element.hpp"
#include "support/catch.hpp"

namespace minirt::testing {

inline constexpr Id first_object{Id::Kind::object, 0};

inline Scene scene_of(const std::string& text) {
    Loaded loaded = parse_scene(text);
    INFO(to_text(loaded.report));
    REQUIRE(loaded.ok());
    return std::move(loaded.scene);
}

/// A line of a scene file, as saved after `change` has been made to its element.
template <class Change>
std::string line_after(const std::string& line, Change change, Id id = first_object) {
    Loaded loaded = parse_scene(line);
    set_element(loaded.scene, id, change(get_element(loaded.scene, id).value_or(Element())));
    return loaded.document.text(loaded.scene, {&id, 1});
}

}  // namespace minirt::testing
