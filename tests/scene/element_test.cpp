#include "minirt/scene/element.hpp"

#include "minirt/scene/description.hpp"
#include "minirt/scene/materials.hpp"
#include "support/catch.hpp"

namespace minirt {
namespace {

Element with(Element element, std::string_view field, const Value& value) {
    describe(element).find(field)->set(element, value);
    return element;
}

Material drawn_material(const Scene& scene, Id id) {
    return scene.resolved_material(scene.objects[id.index]->material);
}

}  // namespace

TEST_CASE("ids keep their meaning through removal and undo") {
    Scene scene;
    const Id first = add_element(scene, Body{.name = "first"});
    const Id second = add_element(scene, Body{.object = {Cube{}}});
    const std::optional<Element> before = get_element(scene, first);
    remove_element(scene, first);
    CHECK(ids_of(scene, Id::Kind::object) == std::vector{second});
    CHECK(add_element(scene, Body{}).index == 2);
    set_element(scene, first, before);
    CHECK(std::get<Body>(get_element(scene, first).value()).name == "first");
    CHECK_FALSE(get_element(scene, {Id::Kind::light, 7}));
}

TEST_CASE("every kind of element comes back as it went in") {
    for (const Description& description : descriptions()) {
        Scene scene;
        CHECK(get_element(scene, add_element(scene, description.blank)) == description.blank);
        CHECK(&describe(description.blank) == &description);
    }
}

TEST_CASE("an object stays small, and sliding its material costs one entry") {
    STATIC_REQUIRE(sizeof(Object) <= 112);
    Scene scene;
    scene.materials.push_back({.emit = 1});
    scene.objects.assign(2, Object{.material = 1});
    const Id id{Id::Kind::object, 0};
    for (int i = 0; i <= 100; ++i) set_element(scene, id, with(get_element(scene, id).value(), "reflect", i / 100.0));
    CHECK(scene.materials.size() == 3);
    CHECK(drawn_material(scene, id).reflect == 1);
    CHECK(drawn_material(scene, {Id::Kind::object, 1}).reflect == 0);
}

TEST_CASE("an object follows its named material but for what it overrides") {
    Scene scene;
    const Id named = add_element(scene, NamedMaterial{"wet", {.specular = 0.5, .reflect = 0.2}});
    const Id id = add_element(scene, with(with(Body{}, "material", "wet"), "reflect", 0.0));
    set_element(scene, named, NamedMaterial{"wet", {.specular = 0.9, .reflect = 0.4}});
    CHECK(drawn_material(scene, id).specular == 0.9);
    CHECK(drawn_material(scene, id).reflect == 0);
    set_element(scene, id, with(get_element(scene, id).value(), "reflect", std::monostate()));
    CHECK(drawn_material(scene, id).reflect == 0.4);
    set_element(scene, id, with(get_element(scene, id).value(), "material", ""));
    CHECK(drawn_material(scene, id) == Material{});
}

TEST_CASE("an edit that would leave an unreadable scene meets an problem") {
    Scene scene;
    const Id named = add_element(scene, NamedMaterial{"wet"});
    const Id floor = add_element(scene, with(with(Body{.object = {Plane{}}}, "material", "wet"), "reflect", 0.5));
    CHECK(edit_problem(scene, named, std::nullopt));
    CHECK(edit_problem(scene, named, NamedMaterial{"dry"}));
    CHECK(edit_problem(scene, named, NamedMaterial{"wet", {.transmit = 0.6}}));
    CHECK(edit_problem(scene, named, NamedMaterial{"wet", {.lamp = 1}}));
    CHECK(edit_problem(scene, next_id(scene, named.kind), NamedMaterial{"wet"}));
    CHECK(edit_problem(scene, floor, with(Body{}, "material", "absent")));
    CHECK(edit_problem(scene, floor, with(Body{}, "diameter", -1.0)));
    CHECK(edit_problem(scene, floor, Body{.object = {Mesh{}}}));
    CHECK_FALSE(edit_problem(scene, named, NamedMaterial{"wet", {.transmit = 0.5}}));
    scene.lights.assign(limits::lights, PointLight{});
    CHECK(edit_problem(scene, next_id(scene, Id::Kind::light), Sun{}));
    CHECK(edit_problem(scene, floor, with(Body{}, "lamp", 1.0)));
}

TEST_CASE("tidied values are short and in range") {
    const auto tidy = [](std::string_view name, const Value& value) {
        return tidied(*describe(Camera{}).find(name), value);
    };
    CHECK(tidy("roll", 0.1 + 0.2) == Value(0.3));
    CHECK(tidy("roll", 1.23456789e-5) == Value(1.23457e-5));
    CHECK(tidy("field of view", 200.0) == Value(179.0));
    CHECK(tidy("position", dvec3(800000.12345, 1e-17, 0)) == Value(dvec3(800000.123, 0, 0)));
    CHECK(tidy("direction", dvec3(0, 30, -40)) == Value(dvec3(0, 0.6, -0.8)));
    CHECK(tidied(*describe(Ambient{}).find("colour"), Colour(-3, 9.6, 300)) == Value(Colour(0, 10, 255)));
}

}  // namespace minirt
