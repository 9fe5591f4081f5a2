#include "minirt/scene/geometry.hpp"

#include <cmath>

#include "support/catch.hpp"

using namespace minirt;

namespace {

bool same_place(const dvec3& a, const dvec3& b) { return distance(a, b) < 1e-12; }

}  // namespace

TEST_CASE("the camera is right-handed, also straight down") {
    CHECK(same_place(axes_of(dvec3(0, 0, -5)).right, {1, 0, 0}));
    CHECK(same_place(axes_of(dvec3(0, 0, -5)).up, {0, 1, 0}));
    CHECK(same_place(axes_of(dvec3(0, -1, 0)).right, {0, 0, 1}));
    CHECK(same_place(axes_of(Camera{.roll = 90}).up, {1, 0, 0}));
    CHECK(same_place(axes_of(Camera{.left_handed = true}).right, {-1, 0, 0}));
}

TEST_CASE("bounds fit turned shapes") {
    const Scene scene;
    CHECK(same_place(bounds_of({Cylinder{{}, {3, 0, 0}, 2, 10}}, scene)->high, {5, 1, 1}));
    CHECK(same_place(bounds_of({Cone{{0, 4, 0}, {0, -1, 0}, 2, 4}}, scene)->low, {-1, 0, -1}));
    CHECK(same_place(bounds_of({Rectangle{{}, {0, 0, 1}, 6, 2}}, scene)->high, {3, 1, 0}));
    CHECK(same_place(bounds_of({.shape = Cube{{}, {0, 1, 0}, 2}, .spin = 45}, scene)->high,
                     {std::sqrt(2), 1, std::sqrt(2)}));
    CHECK_FALSE(bounds_of({Plane{}}, scene));
}

TEST_CASE("a mesh's bounds follow the point that its positions are measured from") {
    Scene scene;
    const ModelData far_out{.origin = {500000, 0, 4500000.25}, .low = {-1, -1, -1}, .high = {1, 2, 3}};
    scene.models.push_back({"far.obj", std::make_shared<ModelData>(far_out)});
    const Bounds bounds = *bounds_of({Mesh{.position = {-1000000, 0, -9000000}, .scale = 2}}, scene);
    CHECK(same_place(bounds.low, {-2, -2, -1.5}));
    CHECK(same_place(bounds.high, {2, 4, 6.5}));
}

TEST_CASE("shapes without size are not drawn") {
    const Scene scene;
    CHECK(is_drawn({Square{}}, scene));
    CHECK_FALSE(is_drawn({Cylinder{.height = 0}}, scene));
    CHECK_FALSE(is_drawn({Triangle{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}}, scene));
}
