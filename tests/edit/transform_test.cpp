#include "minirt/edit/transform.hpp"

#include <glm/gtc/quaternion.hpp>

#include "edit/lines.hpp"
#include "minirt/edit/placement.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/scene/geometry.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("steps leave short numbers") {
    const auto three_taps = [](Element element) {
        for (int tap = 0; tap < 3; ++tap) element = nudged(element, {1, 0, 0}, 0.1);
        return element;
    };
    CHECK(line_after("sp 0,0,0 2 9,9,9", three_taps) == "sp 0.3,0,0 2 9,9,9");
    CHECK(line_after("sp 0,18.4458912,0 2 9,9,9", three_taps) == "sp 0.3,18.4458912,0 2 9,9,9");
    CHECK(line_after("tr 0,0,0 1,0,0 0,1,0 9,9,9", three_taps) == "tr 0.3,0,0 1.3,0,0 0.3,1,0 9,9,9");
}

TEST_CASE("growing and lengthening change the sizes that they name") {
    const auto grow = [](const Element& element) { return grown(element, 1, 0.5); };
    const auto shorten = [](const Element& element) { return lengthened(element, -1, 0.5); };
    CHECK(line_after("sp 0,0,0 2 9,9,9", grow) == "sp 0,0,0 2.2 9,9,9");
    CHECK(line_after("sp 0,0,0 0 9,9,9", grow) == "sp 0,0,0 0.5 9,9,9");
    CHECK(line_after("cy 0,0,0 0,1,0 1 3 9,9,9", grow) == "cy 0,0,0 0,1,0 1.1 3 9,9,9");
    CHECK(line_after("box 0,0,0 0,1,0 1 2 3 9,9,9", grow) == "box 0,0,0 0,1,0 1.1 2.2 3.3 9,9,9");
    CHECK(line_after("cy 0,0,0 0,1,0 1 3 9,9,9", shorten) == "cy 0,0,0 0,1,0 1 2.8 9,9,9");
    CHECK(line_after("sp 0,0,0 2 9,9,9", shorten) == "sp 0,0,0 2 9,9,9");
}

TEST_CASE("shrinking undoes growing, and never reaches zero") {
    const Element start = Body{.object = {Sphere{.diameter = 0.8}}};
    Element element = start;
    for (int tap = 0; tap < 60; ++tap) element = grown(element, tap < 30 ? 1 : -1, 1);
    CHECK(element == start);
    for (int tap = 0; tap < 2000; ++tap) element = grown(element, -1.6, 1);
    CHECK(std::get<Sphere>(std::get<Body>(element).object.shape).diameter > 0);
}

TEST_CASE("a turn takes the whole of a patterned object with it") {
    const glm::dmat3 turn = mat3_cast(angleAxis(glm::radians(75.0), dvec3(1, 0, 0)));
    for (const Description& description : descriptions().first(std::variant_size_v<Shape>)) {
        if (description.noun == "terrain" || description.noun == "triangle") continue;
        Body body = std::get<Body>(turned(description.blank, {0, 0, 1}, 30));
        body.material.checker = white;
        body.object.spin = 20;
        const glm::dmat3 expected = turn * orientation_of(body.object);
        const glm::dmat3 found = orientation_of(std::get<Body>(turned(body, {1, 0, 0}, 75)).object);
        INFO(description.noun);
        for (int axis = 0; axis < 3; ++axis) CHECK(distance(found[axis], expected[axis]) < 2e-4);
    }
}

TEST_CASE("a turn writes a spin only where it shows, and a full circle comes back") {
    const auto quarter = [](const Element& element) { return turned(element, {0, 1, 0}, 90); };
    CHECK(line_after("cy 0,0,0 0,1,0 1 3 9,9,9", quarter) == "cy 0,0,0 0,1,0 1 3 9,9,9");
    CHECK(line_after("cy 0,0,0 0,0,1 1 3 9,9,9", quarter) == "cy 0,0,0 1,0,0 1 3 9,9,9");
    CHECK(line_after("sq 0,0,0 0,1,0 1 9,9,9", quarter) == "sq 0,0,0 0,1,0 1 9,9,9 spin=90");
    CHECK(line_after("tr -1,0,0 1,0,0 0,3,0 9,9,9", quarter) == "tr 0,0,1 0,0,-1 0,3,0 9,9,9");

    const dvec3 axis = GENERATE(dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1));
    const std::string line = GENERATE("cy 0,0,0 0,1,0 1 3 9,9,9", "box 0,0,0 0,1,0 1 2 3 9,9,9");
    const auto circle = [&](Element element) {
        for (int tap = 0; tap < 24; ++tap) element = turned(element, axis, 15);
        return element;
    };
    CHECK(line_after(line, circle) == line);
}

TEST_CASE("a sun moves across the sky the way it is pushed") {
    const dvec3 way = std::get<Sun>(nudged(Sun{}, {1, 0, 0}, 1000)).direction;
    CHECK(way.x == Approx(-0.0995).margin(1e-4));
    CHECK(length(way) == Approx(1).margin(1e-5));
}

TEST_CASE("steps follow the scene's size, not its ground's") {
    CHECK(move_step(reach_of(scene_of("sp 0,0,-10 2 9,9,9"), {})) == Approx(0.2));
    CHECK(move_step(reach_of(scene_of("sp 0,0,-0.01 0.002 9,9,9"), {})) == Approx(0.0002));
    CHECK(move_step(reach_of(scene_of("sp 0,0,-10000 2000 9,9,9"), {})) == Approx(200));
    CHECK(move_step(reach_of(scene_of("sp 0,-100001,0 200000 9,9,9\nsp 0,0,-10 2 9,9,9"), {})) == Approx(0.2));
    CHECK(reach_of(scene_of("sp 0,0,0 0 9,9,9"), {}) > 0);
}

TEST_CASE("selection goes round, and skips what has been deleted") {
    Scene scene = scene_of("pl 0,0,-5 0,0,1 9,9,9\nsp 3,0,-4 1 9,9,9\nsp 0,0,4 1 9,9,9\nsp 1,0,-9 1 9,9,9");
    const auto object = [](std::uint32_t index) { return Id{Id::Kind::object, index}; };
    CHECK(object_nearest_middle(scene, Projection({}, {100, 100})) == object(3));
    remove_element(scene, object(1));
    CHECK(neighbour_of(scene, Id::Kind::object, {}) == object(0));
    CHECK(neighbour_of(scene, Id::Kind::object, object(0)) == object(2));
    CHECK(neighbour_of(scene, Id::Kind::object, object(0), true) == object(3));
    CHECK_FALSE(neighbour_of(scene, Id::Kind::light, object(0)));
}

TEST_CASE("a new shape rests on the surface in view") {
    const Site floor{{.position = {0, 6, 8}}, {0.03, 0, 0}, world_up};
    const Element ball = placed(Body{}, floor, {});
    CHECK(std::get<Body>(ball).object.shape == Shape(Sphere{.position = {0, 1, 0}, .diameter = 2}));

    const Site wall{{.position = {0, 0, 5}}, {0, 0, 0}, {0, 0, 1}};
    const Shape cone = std::get<Body>(placed(Body{.object = {Cone{}}}, wall, {})).object.shape;
    CHECK(cone == Shape(Cone{{0, 0, 1}, {0, 0, -1}}));
    CHECK_FALSE(std::signbit(std::get<Cone>(cone).axis.x));  // The panel would show -0.
}

TEST_CASE("a new box has its width across the view") {
    const dvec3 direction = GENERATE(dvec3(0, -1, -3), dvec3(3, -1, 1), dvec3(-1, -1, 3));
    const Site floor{{.position = -3.0 * direction, .direction = direction}, {}, world_up};
    const Element box = placed(GENERATE(Body{.object = {Box{}}}, Body{.object = {Rectangle{}}}), floor, {});
    CHECK(std::abs(dot(orientation_of(std::get<Body>(box).object)[0], axes_of(direction).right)) > 0.9);
}
