#include <random>

#include "minirt/scene/groups.hpp"
#include "minirt/scene/start_view.hpp"
#include "support/catch.hpp"

namespace minirt {
namespace {

Body ball_in(const Membership& membership, const dvec3& position, double diameter = 2) {
    return {.object = {Sphere{position, diameter}}, .membership = membership};
}

bool is_box(const std::optional<Bounds>& bounds, const dvec3& low, const dvec3& high, double tolerance = 1e-9) {
    return bounds && distance(bounds->low, low) < tolerance && distance(bounds->high, high) < tolerance;
}

/// The box around points on the surface of an object about the origin, each found by bisection from `inside`.
Bounds sampled_bounds(const Object& object, const dvec3& inside, const Transform& transform) {
    const Scene scene;
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    Bounds bounds{transform(inside), transform(inside)};
    for (int sample = 0; sample < 1500; ++sample) {
        dvec3 point = inside;
        dvec3 step = 2.0 * normalize(dvec3{normal(random), normal(random), normal(random)});
        for (int i = 0; i < 9; ++i, step /= 2) point += contains(object, point + step, scene) ? step : dvec3(0);
        bounds = joined(bounds, {transform(point), transform(point)});
    }
    return bounds;
}

}  // namespace

TEST_CASE("the box around a turned and stretched solid is tight") {
    const Transform transform = transform_of({{1, 2, 3}, {1, 2, -1}, 25, {1, 0.5, 1.5}});
    const dvec3 axis{2, 1, 1};
    for (const Shape& shape :
         std::vector<Shape>{Sphere{{}, 2}, Cylinder{{}, axis, 2, 1.5, true, 0.4}, Box{{}, axis, 1, 2, 1.5, 0.4},
                            Cube{{}, axis, 2, 5}, Cone{{}, axis, 1, 1.5, 2}, Torus{{}, axis, 1, 1.5}}) {
        const Object object{.shape = shape, .spin = 40};
        const Bounds sampled = sampled_bounds(object, middle_of(object, Scene{}), transform);
        const Bounds bounds = bounds_of(object, Scene{}, transform).value();
        INFO("shape " << shape.index());
        CHECK(is_box(joined(bounds, sampled), bounds.low, bounds.high));
        CHECK(is_box(bounds, sampled.low, sampled.high, 0.12));
    }
}

TEST_CASE("bounds follow groups and copies, and leave out what is hidden or cuts") {
    Scene scene;
    const Id outer = add_element(scene, Group{"outer", {.position = {0, 10, 0}, .scale = dvec3(2)}});
    const Id inner = add_element(scene, Group{"inner", {.spin = 90}, {"outer"}});
    const Id ball = add_element(scene, ball_in({"inner"}, {3, 0, 0}));
    const Id cutter = add_element(scene, ball_in({"inner", MemberRole::cut}, {}, 100));
    add_element(scene, ball_in({.group = "outer", .is_hidden = true}, {50, 0, 0}));
    add_element(scene, ball_in({.is_hidden = true}, {50, 0, 0}));
    for (const Id id : {outer, inner, ball}) CHECK(is_box(bounds_of(scene, id), {-2, 8, -8}, {2, 12, -4}));
    CHECK(is_box(bounds_of(scene, cutter), {-100, -90, -100}, {100, 110, 100}));
    CHECK(middle_of(scene).y == Approx(10));

    const Id copy = add_element(scene, Copy{"inner", {.scale = {1, 3, 1}}});
    CHECK(is_box(bounds_of(scene, copy), {2, -3, -1}, {4, 3, 1}));
    CHECK(is_box(bounds_of(scene), {-2, -3, -8}, {4, 12, 1}));
    set_element(scene, outer, Group{"outer", {}, {.is_hidden = true}});
    add_element(scene, Copy{"inner", {.position = dvec3(99), .scale = {1, 0, 1}}});
    CHECK(is_box(bounds_of(scene), {2, -3, -1}, {4, 3, 1}));
}

TEST_CASE("a clip bounds what it keeps, even a plane") {
    Scene scene;
    const Id group = add_element(scene, Group{"a"});
    add_element(scene, ball_in({"a"}, {}, 4));
    add_element(scene, ball_in({"a", MemberRole::clip}, {2, 0, 0}));
    CHECK(is_box(bounds_of(scene, group), {1, -1, -1}, {2, 1, 1}));
    add_element(scene, Body{.object = {Plane{}}, .membership = {"a"}});
    CHECK(is_box(bounds_of(scene, group), {1, -1, -1}, {3, 1, 1}));
}

TEST_CASE("the box around copies of copies does not visit each") {
    Scene scene;
    add_element(scene, Group{"0", {}, {.is_hidden = true}});
    add_element(scene, ball_in({"0"}, {}));
    for (int level = 1; level < 16; ++level) {
        add_element(scene, Group{std::to_string(level), {}, {.is_hidden = level < 15}});
        for (int i = 0; i < 10; ++i)
            add_element(scene, Copy{std::to_string(level - 1), {{i, 0, 0}}, {std::to_string(level)}});
    }
    CHECK(is_box(bounds_of(scene), dvec3(-1), {136, 1, 1}));
}

}  // namespace minirt
