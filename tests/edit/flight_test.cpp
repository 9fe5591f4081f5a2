#include "minirt/edit/flight.hpp"

#include <cmath>
#include <numbers>

#include "minirt/edit/drag.hpp"
#include "support/catch.hpp"

using namespace minirt;

TEST_CASE("the field of view spans the picture's width, and pixels and rays agree") {
    const Projection projection(Camera{.position = {1, 2, 3}, .fov = 90}, {400, 200});
    CHECK(distance(projection.ray({400, 100}), normalize(dvec3(1, 0, -1))) < 1e-12);
    CHECK(distance(projection.pixel_of({0, 2.5, 1}).value_or(dvec2()), dvec2(100, 50)) < 1e-9);
    CHECK_FALSE(projection.pixel_of({1, 2, 4}));
}

TEST_CASE("flying follows the picture's axes") {
    Camera camera{.direction = {5, 0, 0}};
    fly(camera, {1, 2, 3});
    CHECK(distance(camera.position, dvec3(3, 2, 1)) < 1e-12);
}

TEST_CASE("looking goes the way of the picture, whatever the roll and handedness") {
    Camera camera{.direction = {1, -0.3, -2}, .roll = GENERATE(0.0, 40.0, 180.0), .left_handed = GENERATE(false, true)};
    const Projection before(camera, {1000, 1000});
    look(camera, {2, 1});
    const dvec2 offset = before.pixel_of(camera.direction).value_or(dvec2()) - before.middle();
    CHECK(offset.x > 20);
    CHECK(-offset.y / offset.x == Approx(0.5).margin(0.03));
}

TEST_CASE("the camera never flips at straight up or down") {
    const double way = GENERATE(-1, 1);
    Camera camera{.direction = GENERATE_COPY(dvec3(0, way, 0), dvec3(0.3, 0, -1))};
    const dvec3 right = axes_of(camera).right;
    for (int turn = 0; turn < 60; ++turn) {
        look(camera, {0, turn < 50 ? 7 * way : -7 * way});
        REQUIRE(distance(axes_of(camera).right, right) < 1e-9);
        if (turn == 49) CHECK(camera.direction.y == Approx(way).margin(1e-5));
    }
}

TEST_CASE("an orbit keeps its pivot's distance and place in the picture") {
    Camera camera{.position = {0, 2, 9}};
    const dvec3 pivot(1, 1, 0);
    const dvec2 pixel = Projection(camera, {640, 360}).pixel_of(pivot).value_or(dvec2());
    orbit(camera, pivot, {100, -30});
    CHECK(camera.position.x < -5);
    CHECK(distance(camera.position, pivot) == Approx(std::sqrt(83)));
    CHECK(distance(Projection(camera, {640, 360}).pixel_of(pivot).value_or(dvec2(-1)), pixel) < 1e-9);
}

TEST_CASE("the field of view stays usable however far it is scrolled") {
    Camera camera;
    zoom(camera, 1);
    CHECK(camera.fov < 70);
    zoom(camera, 1e5);
    CHECK(camera.fov == 1);
    zoom(camera, -1e5);
    CHECK(camera.fov == 170);
}

TEST_CASE("framing shows every corner of the bounds, and not much more") {
    const dvec2 size = GENERATE(dvec2(1600, 400), dvec2(400, 1600));
    Camera camera{.direction = {1, -1, -2}};
    frame(camera, {{10, 10, 10}, {12, 12, 12}}, size.x / size.y);
    const Projection projection(camera, size);
    double farthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 point = dvec3(10) + 2.0 * dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
        farthest = std::max(farthest, distance(projection.pixel_of(point).value_or(dvec2(-1e9)), size / 2.0));
    }
    CHECK(farthest <= 200);
    CHECK(farthest > 150);
}

TEST_CASE("the nearest world axes are three different ones, even on a diagonal") {
    const ViewAxes axes = nearest_world_axes(axes_of(GENERATE(dvec3(1, 0, 1), dvec3(1, 1, 1), dvec3(-1, -1, 0))));
    CHECK(cross(axes.forward, axes.up) == axes.right);
    CHECK(nearest_world_axes(axes_of(dvec3(-3, -1, 1))).right == dvec3(0, 0, -1));
}

TEST_CASE("a drag keeps the point under the pointer, in round amounts") {
    const Projection projection(Camera{.position = {0, 0, 10}, .fov = 90}, {1000, 1000});  // 0.02 a pixel at z = 0.
    Grip grip{.point = {0, 0, 0}, .pixel = {500, 500}};
    CHECK(distance(drag_offset(projection, grip, {600.3, 450}).value_or(dvec3()), dvec3(2, 1, 0)) < 1e-12);
    grip.axis = dvec3(0, 1, 0);
    CHECK(distance(drag_offset(projection, grip, {600, 450}).value_or(dvec3()), dvec3(0, 1, 0)) < 1e-12);
    grip.axis = dvec3(0, 0, 1);
    CHECK_FALSE(drag_offset(projection, grip, {600, 450}));
}

TEST_CASE("an arc turns by the angle that the pointer goes round its axis") {
    const Camera camera{.position = {4, 5, 9}, .direction = {-2, -3, -9}, .left_handed = GENERATE(false, true)};
    const Projection projection(camera, {1000, 1000});
    const auto pixel_at = [&](double degrees) {
        const double angle = degrees * std::numbers::pi / 180;
        return projection.pixel_of(0.01 * dvec3(std::cos(angle), 0, -std::sin(angle))).value_or(dvec2());
    };
    const Grip grip{{}, pixel_at(10), world_up};
    CHECK(drag_angle(projection, grip, pixel_at(47), false) == 37);
    CHECK(drag_angle(projection, grip, pixel_at(47), true) == 30);
    CHECK(drag_angle(projection, grip, pixel_at(-120), false) == -130);
}

TEST_CASE("a square resizes in proportion, to short numbers, and never to nothing") {
    const Projection projection(Camera{.position = {0, 0, 10}}, {1000, 1000});
    const Grip grip{{}, {600, 500}};
    CHECK(drag_size(projection, grip, {637.3, 480}, 2, false) == Approx(2.75));
    CHECK(drag_size(projection, grip, {637.3, 480}, 2, true) == Approx(2.5));
    CHECK(drag_size(projection, grip, {0, 500}, 2, true) > 0);
    CHECK(distance(snapped_offset({0.46, 0, 0}, {0.13, 0.13, 0}, 0.5), dvec3(0.37, 0, 0)) < 1e-12);
}

TEST_CASE("moving closer keeps the point under the pointer, and never reaches it") {
    Camera camera{.position = {0, 2, 9}};
    const dvec3 point(3, 0, -1);
    const dvec2 pixel = Projection(camera, {640, 360}).pixel_of(point).value_or(dvec2());
    for (int turn = 0; turn < 500; ++turn) dolly(camera, point, 3);
    CHECK(distance(camera.position, point) < 1e-6);
    CHECK(distance(Projection(camera, {640, 360}).pixel_of(point).value_or(dvec2()), pixel) < 0.1);
}

TEST_CASE("the top view has x to the right, as the front view has") {
    Camera camera{.direction = {1, 0, 1}, .roll = 30};
    const dvec3 axis = GENERATE(dvec3(0, -1, 0), dvec3(0, 0, -1));
    look_along(camera, axis, {1, 2, 3}, 5);
    CHECK(distance(camera.position, dvec3(1, 2, 3) - 5.0 * axis) < 0.01);
    CHECK(distance(axes_of(camera).right, dvec3(1, 0, 0)) < 1e-9);
}
