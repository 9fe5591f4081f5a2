#include "minirt/scene/start_view.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "support/catch.hpp"

namespace minirt {

TEST_CASE("cameras are counted without the deleted ones") {
    const Scene scene{.cameras = {Camera{.fov = 10}, std::nullopt, Camera{.fov = 30}}};
    CHECK(camera_count(scene) == 2);
    CHECK(start_camera(scene, 1).fov == 30);
}

TEST_CASE("with no camera, the objects fill much of the picture at any scale") {
    for (const double scale : {1e-4, 1.0, 1e6}) {
        const Sphere ball{dvec3(3, -4, 5) * scale, 2 * scale};
        const Camera camera = start_camera({.objects = {Object{ball}, Object{Plane{}}}});
        const dvec3 towards = ball.position - camera.position;
        const double share_of_height =
            std::tan(std::asin(scale / length(towards))) / (std::tan(glm::radians(camera.fov / 2)) * 9 / 16);
        CHECK(dot(normalize(towards), camera.direction) == Approx(1));
        CHECK((share_of_height > 0.5 && share_of_height < 1));
    }
}

}  // namespace minirt
