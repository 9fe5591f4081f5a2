#include "format/scenes.hpp"

namespace minirt::testing {

TEST_CASE("each shape's fields land where the format says") {
    const dvec3 p(1, 2, 3);
    const dvec3 a(4, 5, 6);
    const std::vector<std::pair<std::string, Shape>> cases{
        {"sp 1,2,3 7 10,20,30 axis=4,5,6", Sphere{p, 7, a}},
        {"pl 1,2,3 4,5,6 10,20,30", Plane{p, a}},
        {"cy 1,2,3 4,5,6 7 8 10,20,30", Cylinder{p, a, 7, 8, true}},
        {"cy 1,2,3 4,5,6 10,20,30 7 8 caps=no", Cylinder{p, a, 7, 8, false}},
        {"sq 1,2,3 4,5,6 7 10,20,30", Square{p, a, 7}},
        {"tr 1,2,3 4,5,6 7,8,0 10,20,30", Triangle{p, a, {7, 8, 0}}},
        {"cone 1,2,3 4,5,6 7 8 10,20,30", Cone{p, a, 7, 8}},
        {"di 1,2,3 4,5,6 7 10,20,30", Disk{p, a, 7}},
        {"cu 1,2,3 7 10,20,30", Cube{p, {0, 1, 0}, 7}},
        {"cb 1,2,3 4,5,6 7 10,20,30", Cube{p, a, 7}},
        {"rect 1,2,3 @5,7,9 7 8 10,20,30", Rectangle{p, a, 7, 8}},
        {"box 1,2,3 4,5,6 7 8 9 10,20,30", Box{p, a, 7, 8, 9}},
        {"torus 1,2,3 4,5,6 7 0.5 10,20,30", Torus{p, a, 7, 0.5}},
        {"bulb 1,2,3 4,5,6 7 10,20,30 power=5", Bulb{p, a, 7, 5}},
        {"terrain 1,2,3 7 8 10,20,30 seed=4 octaves=5 peak=1,2,3", Terrain{p, 7, 8, 4, 5, {1, 2, 3}}},
    };
    for (const auto& [line, shape] : cases) {
        INFO(line);
        CHECK(opened(line + camera_and_shape, Strictness::strict).scene.objects[0] == Object{shape, {10, 20, 30}});
    }
}

TEST_CASE("so do those of the other elements") {
    const Scene scene = opened(R"(R 640 480
        A 0.25 1,2,3
        c 1,2,3 @1,2,0 50 roll=10 handed=left aperture=0.5 focus=7
        l 1,2,3 2 radius=4 falloff=5
        spot 1,2,3 4,5,6 30 0.5 7,8,9
        sun @1,-2,3 0.5 angle=2
        sky 1,2,3 4,5,6 fog=70 brightness=3 turn=-40
        render path samples=256 depth=0 exposure=-0.5
        sp 0,0,0 1 1,2,3 spin=-15 name="the #1 ball")",
                               Strictness::strict)
                            .scene;
    CHECK(scene.resolution == Resolution{640, 480});
    CHECK(scene.ambient == Ambient{0.25, {1, 2, 3}});
    CHECK(scene.cameras[0] == Camera{{1, 2, 3}, {0, 0, -3}, 50, 10, true, 0.5, 7});
    CHECK(element_at<PointLight>(scene, 0) == PointLight{{1, 2, 3}, 2, white, 4, 5});
    CHECK(element_at<SpotLight>(scene, 1) == SpotLight{{1, 2, 3}, {4, 5, 6}, 30, 0.5, {7, 8, 9}});
    CHECK(element_at<Sun>(scene, 2) == Sun{{1, -2, 3}, 0.5, white, 2});
    CHECK(scene.sky == Sky{Sky::Kind::gradient, {1, 2, 3}, {4, 5, 6}, {}, 70, 3, -40});
    CHECK(scene.render == RenderSettings{DisplayMode::path, 256, 0, -0.5});
    CHECK(opened("RENDER Flat").scene.render == RenderSettings{DisplayMode::flat});
    CHECK(element_at<Body>(scene).name == "the #1 ball");
    CHECK(scene.objects[0]->spin == -15);
    CHECK(opened("sky night").scene.sky->kind == Sky::Kind::night);
}

TEST_CASE("each material attribute sets its own member") {
    const Scene scene =
        opened(
            "sp 0,0,0 1 1,2,3 diffuse=0.1 specular=0.2 shininess=3 reflect=0.4 transmit=0.5 ior=6 "
            "blur=0.7 emit=8 lamp=9 tile=10 checker=1,2,3 metallic=0.8 roughness=0 falloff=11 catch=yes")
            .scene;
    Material material = scene.resolved_material(scene.objects[0]->material);
    material.given = 0;
    CHECK(material == Material{0.1, 0.2, 3, 0.4, 0.5, 6, 0.7, 0.8, 0.0, 8, 9, 11, true, 10, Colour(1, 2, 3)});
}

TEST_CASE("a line overrides its material, which may be named below it") {
    const Scene scene = opened(R"(sp 0,0,0 1 1,2,3 reflect=0 material=shiny
        sp 0,0,0 1 1,2,3 material=glass
        material shiny reflect=0.9
        material shiny reflect=0.5 material=glass transmit=0.25
        material glass material=glass ior=1.1)")
                            .scene;
    const Material first = element_at<Body>(scene, 0).material;
    CHECK((first.reflect == 0 && first.transmit == 0.25 && first.ior == 1.1));
    CHECK(element_at<Body>(scene, 1).material.transmit == 1);
    CHECK(scene.named_materials.size() == 2);
}

TEST_CASE("objects with the same attributes share one material, on any number of threads") {
    const Scene scene =
        opened(repeated("sp 0,0,0 1 1,2,3 reflect=0.5\nsp 0,0,0 2 4,5,6\ncu 0,0,0 1 7,8,9 emit=1\n", 5000)).scene;
    CHECK(scene.materials.size() == 3);
    CHECK(element_at<Body>(scene, 14997).material.reflect == 0.5);
    CHECK(element_at<Body>(scene, 14999).material.emit == 1);
}

TEST_CASE("a camera with no direction looks at the objects") {
    const Scene scene = opened("C 0,0,10 0,0,0 60\nsp 3,0,6 1 1,2,3").scene;
    CHECK(scene.cameras[0]->direction == dvec3(0.6, 0, -0.8));
}

}  // namespace minirt::testing
