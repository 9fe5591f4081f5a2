#include "gpu/devices.hpp"
#include "render/models.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::vector<std::string> path_materials{
    "",       "reflect=F", "transmit=1", "transmit=F roughness=F", "specular=F", "metallic=1 roughness=F",
    "emit=4", "checker=C"};

}  // namespace

TEST_CASE("the GPU's paths have the CPU's means on random scenes, at any scale") {
    int seed = 0;
    for (const double scale : {1.0, 1e-4, 1e6})
        check_paths_like_cpu(RandomScene(++seed, scale).scene(24, analytic_shapes, 4, path_materials));
}

TEST_CASE("the GPU's paths find many lights, lamps and emitters, through fog and a lens") {
    RandomScene random(4);
    std::string text = "C 3,3,11 @0,0,0 70 aperture=0.3\n" + random.stage() + "sky 90,90,120 20,20,60 fog=60\n";
    text += random.lines(10, {"L P 0.1 C radius=S", "spot P D A F C", "sp P 0.5 C lamp=0.2", "sun D 0.1 C"});
    check_paths_like_cpu(text + random.lines(60, analytic_shapes, 1.5, {"", "emit=5", "reflect=1"}));
}

TEST_CASE("the GPU's paths take a small bright source through glass that stands on the floor") {
    const std::string things =
        "C 0,5,7 @0,0,0 50\npl 0,0,0 0,1,0 200,200,200\nbox 0,1,0 0,1,0 5 2 4 200,255,220 transmit=1\n";
    check_paths_like_cpu(things + "sp 1,6,-1 0.2 255,255,255 emit=3000\n");
    check_paths_like_cpu(with_panorama(things + "sky texture=t.ppm\n", 64,
                                       [](int x, int y) { return x == 20 && y == 6 ? 2000.0F : 0.1F; }));
}

TEST_CASE("the GPU's paths measure a shadow catcher's light") {
    RandomScene random(6);
    const std::string text =
        "C 2,4,10 @0,-1,0 60\nL 9,14,6 0.6\nsky texture=t.ppm\npl 0,-3,0 0,1,0 200,200,200 catch=yes\n" +
        random.lines(12, analytic_shapes, 3, {"", "transmit=1", "emit=3"});
    const Scene scene = with_panorama(text, 32, [](int x, int y) { return x < 4 && y < 5 ? 20.0F : 0.3F; });
    check_paths_like_cpu(scene);
    View view = path_view_of(scene, {.samples = 8});
    view.is_transparent = true;
    view.lights = LightMode::objects;
    check_paths_like_cpu(Renderer(scene), view);
}

TEST_CASE("the GPU's paths see a model's materials") {
    check_paths_like_cpu(with_model("C 1,2,9 @0,0,0 65\nA 0.3 255,255,255\npl 0,-4,0 0,1,0 200,200,200\n" + model_line,
                                    sampler_model()));
}

TEST_CASE("under an even sky, white things vanish on the GPU too") {
    const Scene scene = scene_from(
        "C 0,0,6 0,0,-1 50\nsky 255,255,255 255,255,255\nsp -2,0,0 2 255,255,255 metallic=1 roughness=0.7\n"
        "sp 0,0,0 2 255,255,255 transmit=1 roughness=0.4\nsp 2,0,0 2 255,255,255\n");
    const RenderPasses passes =
        passes_of(Renderer(scene), on_gpu(path_view_of(scene, {.samples = 32, .depth = 32})), 24, 8);
    CHECK(std::abs(mean_of(passes.colour).g - 1) < 0.01);
}
