// The path tracer's surfaces, and the faults that other renderers have had with them.

#include "render/paths.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string furnace = "C 0,0,4 0,0,-1 28\nsky 255,255,255 255,255,255\n";

bool is_finite(const RenderPasses& passes) {
    return std::isfinite(length(mean_of(passes.colour)) + length(mean_of(passes.albedo)) +
                         length(mean_of(passes.normal)) + mean_of(passes.depth));
}

}  // namespace

TEST_CASE("anything white vanishes under an even sky") {
    for (const char* material : {"", "metallic=1 roughness=0.3", "metallic=1 roughness=1", "specular=1 roughness=0.6",
                                 "material=plastic", "reflect=1 blur=0.8", "material=glass", "transmit=1 roughness=0.7",
                                 "metallic=0.4 transmit=0.5 reflect=0.2 specular=1"}) {
        for (const char* shape :
             {"sp 0,0,0 2 255,255,255", "sq 0,0,0 1,0,1 3 255,255,255", "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj"})
            check_green(fmt::format("{}{} {}", furnace, shape, material), 1, 0.02, {64, 48});
    }
}

TEST_CASE("metal tints what it mirrors, and a mirror does not") {
    const std::string stage = "C 0,0,4 0,0,-1 2\nsky 255,255,255 255,255,255\npl 0,0,0 0,0,1 255,128,0 ";
    check_green(stage + "metallic=1 roughness=0", linear_128, 1e-3, {1});
    check_green(stage + "reflect=1", 1, 1e-3, {1});
    check_green(stage + "specular=1 roughness=0", 0.04 + 0.96 * linear_128, 0.005);
}

TEST_CASE("a slab of glass lets through what Fresnel's equations say") {
    const std::string stage = "C 0,0,4 0,0,-1 2\nsq 0,0,-4 0,0,1 9 255,255,255 diffuse=0 emit=1\n";
    const std::string glass = " 255,255,255 transmit=1\n";
    check_green(stage + "cu 0,0,0 1" + glass, 0.96 / 1.04, 0.003);
    check_green(stage + "sq 0,0,0 0,0,1 1" + glass, 0.96, 0.003);
    // Faces inside other glass of the same kind are not there, and so are not bounces.
    check_green(stage + "cu 0,0,0 1" + glass + "cu 0,0,0.6 1" + glass + "cu 0,0,0.3 0.9" + glass, 0.96 * 0.96, 0.003,
                {64, 1});
}

TEST_CASE("a ball of glass gathers an emitter's light into a caustic") {
    // The floor is at the ball's focus, from where it is all lit: as bright as the lamp, less two reflections.
    const std::string stage = floor_patch + "di 0,40,0 0,1,0 30 255,255,255 diffuse=0 emit=1\n";
    const double bare = mean_of(passes_of(scene_from(stage)).colour).g;
    CHECK(bare == Approx(225.0 / (225 + 1600)).epsilon(0.01));
    CHECK(mean_of(passes_of(scene_from(stage + "sp 0,1.4,0 2 255,255,255 transmit=1")).colour).g > 3 * bare);
}

TEST_CASE("lights show in smooth glass that has a highlight") {
    const std::string stage = "C 0,0,4 0,0,-1 0.1\nL 0,0,4 1\nsq 0,0,0 0,0,1 1 255,255,255 transmit=1 ";
    check_green(stage, 0, 0);
    check_green(stage + "specular=1 shininess=50", 0.04 / (4 * (2 / 202.0)), 0.01, {4});
}

TEST_CASE("a coarse smooth mesh has no stepped shadow and no black rim") {
    const auto picture = [](const std::string& text) { return passes_of(with_mesh(text), {16, 16, 32}); };
    const std::string side_lit = "C 0,0,9 0,0,-1 8\nsun -1,-0.2,0.1 1\n";
    const RenderPasses mesh = picture(side_lit + "mesh 0,0,0 0,1,0 1 255,255,255 file=m.obj");
    const RenderPasses sphere = picture(side_lit + "sp 0,0,0 2 255,255,255");
    for (std::size_t n = 0; n < mesh.pixel_count(); ++n)
        REQUIRE(mesh.colour[n].g == Approx(sphere.colour[n].g).margin(0.03));

    for (const char* material : {"metallic=1 roughness=0", "metallic=1 roughness=0.2", "transmit=1"}) {
        INFO(material);
        const RenderPasses rim =
            picture("C 0,0,4 0,0,-1 32\nsky 255,255,255 255,255,255\nmesh 0,0,0 0,1,0 1 255,255,255 file=m.obj " +
                    std::string(material));
        CHECK(std::ranges::min(rim.colour.channel[1]) > 0.8);
    }
}

TEST_CASE("degenerate faces, zero normals and grazing rays lose no sample") {
    const std::string obj =
        "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nv 1 1 0\nv 2 2 0\nv 3 3.0000002 0\nvn 0 0 0\nvn 1 0 0\nvn -1 0 0\n"
        "f 1//1 2//2 3//3\nf 4 4 4\nf 4 5 6\n";
    for (const char* material :
         {"", "metallic=1 roughness=0.05", "transmit=1 ior=1 roughness=1", "transmit=1 ior=1000 blur=1"}) {
        for (const char* camera : {"C 0,0,4 0,0,-1 90\n", "C 0,-8,1e-5 0,1,0 90\n"}) {
            INFO(camera << material);
            const std::string text =
                camera +
                fmt::format("sky 255,255,255 255,255,255\nmesh 0,0,0 0,1,0 1 255,255,255 file=m.obj {}\n", material);
            const Scene scene = with_mesh(text + "mesh 0,0,90 0,1,0 1 255,255,255 diffuse=0 emit=1 file=m.obj", obj);
            on_every_set([&] {
                const RenderPasses passes = passes_of(scene, {64, 32});
                CHECK(is_finite(passes));
                CHECK(mean_of(passes.colour).g == Approx(1).epsilon(0.05));
            });
        }
    }
}

TEST_CASE("a small bright light beside glass or polished metal makes no fireflies in the default picture") {
    const Scene scene = scene_from(
        "C 0,3,0 0,-1,0 60\npl 0,0,0 0,1,0 160,160,160\nsp 3,3,0 0.1 255,255,255 emit=5000\n"
        "sp 4,1,2 2 255,255,255 transmit=1\nsp 3,1.5,-3 3 255,255,255 metallic=1 roughness=0.05");
    const Renderer renderer(scene);
    const auto brightest_speck = [&](bool denoises) {
        View view = path_view_of(scene);
        view.denoises = denoises;
        view.exposure = 0;
        const RenderPasses passes = passes_of(renderer, view, 64, 64);
        float most = 0;
        for (int y = 0; y < 64; ++y) {
            for (int x = 1; x < 64; ++x)
                most = std::max(most, passes.colour[passes.index(x, y)].g - passes.colour[passes.index(x - 1, y)].g);
        }
        return most;
    };
    CHECK(brightest_speck(false) > 2);
    CHECK(brightest_speck(true) < 0.3);
    View view = path_view_of(scene);
    view.denoises = true;
    view.exposure = 0;
    const Framebuffer picture = picture_of(renderer, view, {64, 64});
    for (int y = 0; y < 64; ++y) {
        for (int x = 1; x < 64; ++x) REQUIRE(std::abs(red_at(picture, x, y) - red_at(picture, x - 1, y)) < 16);
    }
}

TEST_CASE("glass that stands on a floor loses no energy") {
    const std::string sky = "sky 255,255,255 255,255,255\nC 0,5,1 @0,0,0 10\n";
    const std::string glass = "box 0,0.1,0 0,1,0 20 0.2 20 255,255,255 transmit=1\n";
    for (const char* floor : {"pl 0,0,0 0,1,0 255,255,255\n", "box 0,-1,0 0,1,0 30 2 30 255,255,255\n"}) {
        check_green(fmt::format("{}{}{}", sky, floor, glass), 1, 0.02, {64, 64});
        check_green(fmt::format("{}{}{}", sky, glass, floor), 1, 0.02, {64, 64});
    }
}

TEST_CASE("a lamp shows through frosted glass") {
    const std::string lamp = "C 0,0,5 0,0,-1 8\nsp 0,0,0 1.5 255,255,255 lamp=1 diffuse=0\n";
    check_green(lamp + "sq 0,0,1 0,0,1 3 255,255,255 transmit=1 blur=0.02", 0.96, 0.02);
}

TEST_CASE("the limit on fireflies keeps the light that comes through glass") {
    const auto mean = [](const Scene& scene, bool denoises) {
        View view = path_view_of(scene, {denoises ? 64 : 4096});
        view.denoises = denoises;
        view.exposure = 0;
        return mean_of(passes_of(Renderer(scene), view, 8, 8).colour).g;
    };
    for (const char* pane :
         {"box 0,3,0 0,1,0 9 0.05 9 255,255,255 transmit=1\n", "box 0,3,0 0,1,0 9 0.05 9 255,200,255 transmit=1\n",
          "sq 0,3,0 0,1,0 9 255,200,255 transmit=1\n", "sq 0,3,0 0,1,0 9 255,255,255 transmit=1 roughness=0.6\n"}) {
        const std::string stage = floor_patch + pane;
        const auto sun = [](int x, int y) { return y == 2 && x < 16 ? 100.0F : 0.0F; };
        for (const Scene& scene : {scene_from(stage + "sp 0,4,0 0.8 255,255,255 emit=100"),
                                   scene_from(stage + "sq 0,4,0 0,1,0 2 255,255,255 emit=12"),
                                   with_panorama(stage + "sky 9,9,9 9,9,9 texture=t.ppm", 64, sun)}) {
            INFO(pane << scene.objects.size());
            const double kept = mean(scene, true) / mean(scene, false);
            CHECK(kept > (stage.find("roughness") == std::string::npos ? 0.9 : 0.7));
            CHECK(kept < 1.1);
        }
    }
}
