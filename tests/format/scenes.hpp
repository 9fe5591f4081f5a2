#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "minirt/format/load.hpp"
#include "minirt/scene/description.hpp"
#include "support/catch.hpp"

namespace minirt::testing {

/// Goes after a line under test, so that the scene draws no warning of its own.
inline const std::string camera_and_shape = "\nC 0,0,9 0,0,-1 60\nsp 0,0,0 1 1,2,3\n";

/// The start of an OBJ file.
inline const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 2 0\n";

inline Loaded opened(std::string_view text, Strictness strictness = Strictness::normal) {
    Loaded loaded = parse_scene(text, "scene", {strictness});
    INFO(to_text(loaded.report));
    REQUIRE(loaded.ok());
    return loaded;
}

/// Every element as a tidy line.
inline std::string tidy_text(const Scene& scene) { return Document().text(scene, {}); }

template <class T>
T element_at(const Scene& scene, std::uint32_t index = 0) {
    return std::get<T>(get_element(scene, {kind_of(T{}), index}).value());
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

inline void set_field(Scene& scene, Id id, std::string_view name, const Value& value) {
    Element element = get_element(scene, id).value();
    describe(element).find(name)->set(element, value);
    if (const auto problem = edit_problem(scene, id, element)) FAIL(*problem);
    set_element(scene, id, element);
}

}  // namespace minirt::testing
