#include "gpu/devices.hpp"
#include "minirt/render/instruction_set.hpp"
#include "render/models.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

std::vector<std::string> shapes_with_formulas() {
    std::vector<std::string> shapes = analytic_shapes;
    shapes.insert(shapes.end(), {"torus P D S S C", "box P D S S S C round=S", "cy P D S S C round=S",
                                 "cone P D S S C top=S caps=no"});
    return shapes;
}

const std::vector<std::string> any_material{
    "", "reflect=F", "transmit=F", "specular=F shininess=A", "checker=C", "metallic=F roughness=F", "emit=F"};

}  // namespace

TEST_CASE("the GPU draws random scenes as the CPU does, at any scale and place") {
    int seed = 0;
    for (const auto& [scale, shift] : {std::pair{1.0, 0.0}, {1e-4, 0.0}, {1e6, 0.0}, {1.0, 8e5}, {1e-4, 30.0}}) {
        for (int n = 0; n < 3; ++n)
            check_like_cpu(RandomScene(++seed, scale, shift).scene(25, shapes_with_formulas(), 3, any_material));
    }
}

TEST_CASE("the GPU draws trees of every width, and packed spheres and triangles") {
    const std::string text =
        RandomScene(1).scene(1500, {"sp P S C", "tr P N N C", "cy P D S S C"}, 0.4, {"", "", "reflect=F", "checker=C"});
    on_every_set([&] { check_like_cpu(text); });
}

TEST_CASE("the GPU is exact beside huge shapes, among the objects and through a narrow view") {
    RandomScene random(3);
    const std::string things = "A 0.2 255,255,255\nL 9,14,6 0.8\n" + random.lines(30, analytic_shapes, 2, any_material);
    for (const char* ground :
         {"sp 0,-1000004,0 2000000 200,200,200", "cu 0,-1000004,0 0,1,0 2000000 200,200,200",
          "cy 0,-1000004,0 1,0,0 2000000 1000 200,200,200", "pl 1e9,-4,0 0,1,0 200,200,200 checker=0,0,90"})
        check_like_cpu(fmt::format("C 3,1,12 @0,-2,0 60\n{}\n{}", ground, things));
    check_like_cpu("C 0.1,0.2,0.3 1,-0.3,2 150 roll=25 handed=left\n" + things);
    check_like_cpu("C 0,300,4000 @0,0,0 0.1\n" + things);
}

TEST_CASE("the GPU draws every light, sky and fog, with the CPU's own samples") {
    const std::vector<std::string> lights{"L P F C radius=S", "L P F C falloff=S", "sun D F C angle=5",
                                          "spot P D A F C",   "sp P S C lamp=F",   "rect P D 1 2 C lamp=F"};
    const std::vector<std::string> skies{"sky C C", "sky C C fog=A", "sky day", "sky night fog=A"};
    for (int seed = 0; seed < 6; ++seed) {
        RandomScene random(seed);
        std::string text = "C 3,3,11 @0,0,0 70 aperture=0.3\n" + random.stage() + random.line(skies[seed % 4]);
        text += random.lines(4, lights);
        text += random.lines(12, analytic_shapes, 3,
                             {"", "reflect=F blur=0.1", "transmit=F blur=0.1", "catch=yes", "material=metal"});
        check_like_cpu(text, {.width = 70, .height = seed < 4 ? 33 : 9, .samples = seed < 4 ? 1 + seed : 19});
    }
}

TEST_CASE("the GPU draws glass that overlaps, and stops at the same depth") {
    for (int seed = 0; seed < 4; ++seed) {
        const std::string text =
            RandomScene(seed).scene(12, analytic_shapes, 5, {"", "transmit=F", "transmit=1 ior=1.33"});
        check_like_cpu(
            with_mesh(text + "sky 200,200,255 0,0,90\nmesh 0,0,0 0,1,0 3 255,200,200 file=m.obj transmit=1\n" +
                      "sp 1,0,1 4 255,255,255 transmit=1\nsp 2,0,2 4 255,255,255 transmit=1\n"),
            {64, 48, 1, seed < 2 ? 2 + seed : 32});
    }
    check_like_cpu("C 0,0,0 0,0,1 80\nsky day\nsp 0,0,1 5 200,255,255 transmit=1\nsp 1,0,9 4 255,0,0 emit=1\n");
}

TEST_CASE("the GPU draws textures, bumps and holes") {
    const std::vector<std::string> looks{"texture=t.ppm", "texture=t.ppm tile=S", "bump=t.ppm specular=F",
                                         "normal=t.ppm", "texture=t.ppm transmit=F"};
    std::vector<std::string> shapes = shapes_with_formulas();
    shapes.emplace_back("mesh P D S C file=m.obj");
    for (int seed = 0; seed < 4; ++seed) {
        const std::string text = RandomScene(seed).scene(16, shapes, 4, looks) + "sky texture=t.ppm\n";
        INFO(text);
        check_like_cpu(with_texture(text, 16, 12, speckles(seed % 2 == 1)), {64, 48, seed < 3 ? 1 : 4});
    }
}

TEST_CASE("the GPU draws models") {
    for (const char* line : {"", "transmit=0.6", "checker=20,20,200"}) {
        const std::string text =
            "C 1,2,9 @0,0,0 65\nA 0.3 255,255,255\nL 5,9,12 0.8\npl 0,-4,0 0,1,0 200,200,200\n" + model_line + line;
        check_like_cpu(with_model(text, sampler_model()));
    }
}

TEST_CASE("the GPU marches") {
    const std::string stage = "C 0,3,9 @0,0,0 60\nA 0.2 255,255,255\nL 9,14,6 0.8\n";
    check_like_cpu(stage + "bulb 0,0,0 0,1,0 6 200,150,90\n", {48, 32});
    check_like_cpu(stage + "terrain 0,-1,0 12 3 90,140,60\n", {48, 32});
    const std::string shapes = RandomScene(5).scene(20, shapes_with_formulas(), 3, {"", "reflect=F", "checker=C"});
    check_like_cpu(shapes, {.mode = DisplayMode::flat});
    check_like_cpu(shapes, {.mode = DisplayMode::march});
    // The count of steps is the same where a ray meets one shape. Among several, it depends on the order.
    check_like_cpu(stage + "pl 0,-1,0 0,1,0 200,200,200\n", {.mode = DisplayMode::steps});
    check_like_cpu(stage + "sp 0,0,0 6 200,200,200\n", {.mode = DisplayMode::steps});
}

TEST_CASE("the GPU's top byte is the CPU's: alpha, and the marks of a selection") {
    const Scene scene = scene_from(RandomScene(2).scene(20) + "pl 0,-3,0 0,1,0 200,200,200 catch=yes\n");
    const Renderer renderer(scene);
    const Shot shot{.samples = 3};
    for (const bool is_transparent : {false, true}) {
        View view = view_of(scene, shot);
        view.is_transparent = is_transparent;
        if (!is_transparent)
            view.marked = marking({{Id::Kind::object, 3}, {Id::Kind::object, 7}, {Id::Kind::object, 21}});
        const auto top_bytes = [&](const View& drawn) {
            Framebuffer picture = picture_of(renderer, drawn, shot);
            for (Pixel& pixel : picture.pixels) pixel = is_transparent ? pixel >> 24 : (pixel & mark_bit) >> 17;
            return picture;
        };
        CHECK(coverage(top_bytes(view), 0) < 95);
        CHECK(agreement(top_bytes(on_gpu(view)), top_bytes(view)) >= 99.5);
        check_like_cpu(renderer, view, shot);
    }
}
