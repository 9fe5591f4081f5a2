// What must not change a path-traced picture, and the passes beside its colour.

#include <tbb/task_arena.h>

#include "render/kernels.hpp"
#include "render/path_context.hpp"
#include "render/paths.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

std::string still_life(double scale = 1, double shift = 0) {
    const auto at = [&](double x, double y, double z) {
        return fmt::format("{},{},{}", x * scale + shift, y * scale, z * scale);
    };
    return fmt::format("C {} 0,-1,-2 50\npl {} 0,1,0 150,150,150 specular=1\n", at(0, 3, 5), at(0, 0, 0)) +
           fmt::format("sp {} {} 250,200,120 metallic=1 roughness=0.5\n", at(-1, 0.8, 0), 1.5 * scale) +
           fmt::format("cu {} {} 220,255,220 transmit=1 roughness=0.7\n", at(1, 0.7, 0), 1.2 * scale) +
           fmt::format("sp {} {} 255,255,255 emit=3\n", at(3, 4, 0), 3 * scale) +
           fmt::format("cy {} 1,0,1 {} {} 255,255,255 emit=2\n", at(-3, 4, -1), scale, 5 * scale) +
           fmt::format("tr {} {} {} 255,255,255 emit=2\n", at(-2, 5, 2), at(2, 5, 2), at(0, 7, -3));
}

}  // namespace

TEST_CASE("light sampling alone, surface sampling alone and both give one mean, with roulette or without") {
    const Scene scene = with_panorama(still_life() + "sky day texture=t.ppm", 32,
                                      [](int x, int y) { return x > 20 && y < 6 ? 4.0F : 0.1F; });
    const World world(scene, current_kernels().bvh_width);
    const View view = path_view_of(scene, {256 * effort});
    const auto mean_with = [&](const std::function<void(PathContext&)>& adjust) {
        const RenderContext render(world, view, 12, 12);
        LightSources sources;
        PathContext context(render, sources);
        adjust(context);
        RenderPasses passes = Renderer(scene).make_passes(view, 12, 12);
        current_kernels().add_samples(context, {0, 0}, {0, view.samples}, passes);
        return mean_of(passes.colour).g;
    };
    const auto both = Approx(mean_with([](PathContext& /*context*/) {})).epsilon(0.02 / std::sqrt(effort));
    CHECK(mean_with([](PathContext& context) { context.emitters = nullptr, context.panorama = nullptr; }) == both);
    CHECK(mean_with([](PathContext& context) { context.weighs_techniques = false; }) == both);
    CHECK(mean_with([](PathContext& context) { context.plays_roulette = false; }) == both);
}

TEST_CASE("the path tracer's values depend on neither threads, bands nor ranges") {
    const Scene scene = scene_from(still_life() + "L 0,9,0 0.2\nL 4,2,2 0.2 radius=1\nsky day");
    const Renderer renderer(scene);
    const View view = path_view_of(scene, {effort > 1 ? 37 : 9});
    RenderPasses whole;
    tbb::task_arena(1).execute([&] { whole = passes_of(renderer, view, 70, 67); });
    RenderPasses pieces = renderer.make_passes(view, 70, 67);
    for (int done = 0; done < view.samples; done = batch_after(done, view.samples).end) {
        renderer.add_samples(view, pieces, batch_after(done, view.samples), {Band::step});
        renderer.add_samples(view, pieces, batch_after(done, view.samples), {0, Band::step});
    }
    CHECK(pieces == whole);
}

TEST_CASE("a path-traced picture depends on neither the scene's scale nor its place") {
    const double expected = mean_of(passes_of(scene_from(still_life()), {256}).colour).g;
    for (const auto& [scale, shift] : {std::pair(1e-4, 0.0), {1e6, 0.0}, {1.0, 1e8}})
        check_green(still_life(scale, shift), expected, 0.02, {256});
}

TEST_CASE("the path tracer follows edits to emitters") {
    Scene scene = scene_from(floor_patch + "sp 0,4,0 2 255,255,255 diffuse=0 emit=3");
    Renderer renderer(scene);
    const auto green = [&] { return mean_of(passes_of(renderer, path_view_of(scene), 8, 8).colour).g; };
    CHECK(green() == Approx(3.0 / 16).epsilon(0.003));
    const Id lamp{Id::Kind::object, 1};
    scene.objects[1] = Object{Sphere{{3, 4, 0}, 0.2}, white, scene.objects[1].value_or(Object{}).material};
    renderer.update(scene, {&lamp, 1});
    CHECK(green() == Approx(3 * 0.8 / 2500).epsilon(0.003));
    scene.objects[1].reset();
    renderer.update(scene, {&lamp, 1});
    CHECK(green() == 0);
}

TEST_CASE("the guides show the first surface that is not a mirror, and depth the very first") {
    const std::string wall = "C 0,0,0 0,0,-1 1\npl 5,0,0 1,0,0 0,128,255\n";
    const Scene mirrored = scene_from(wall + "sq 0,0,-3 1,0,1 1 9,9,9 reflect=1");
    const Scene direct = scene_from(wall + "sq 0,0,-3 0,0,1 1 0,128,255");
    on_every_set([&] {
        for (const auto& [scene, normal] : {std::pair(&mirrored, dvec3(-1, 0, 0)), {&direct, dvec3(0, 0, 1)}}) {
            const RenderPasses passes = passes_of(*scene, {21});
            CHECK(distance(mean_of(passes.albedo), dvec3(0, linear_128, 1)) < 1e-3);
            CHECK(distance(mean_of(passes.normal), normal) < 1e-3);
            CHECK(mean_of(passes.depth) == Approx(3).epsilon(1e-3));
        }
    });
}

TEST_CASE("a transparent picture has alpha in place of the sky, which still gives light") {
    const Scene scene = scene_from("C 0,0,0 0,0,-1 90\nsky 255,255,255 255,255,255\nsq 0,0,-1 0,0,1 0.9 255,255,255");
    View view = path_view_of(scene);
    view.is_transparent = true;
    const RenderPasses passes = passes_of(Renderer(scene), view, 8, 8);
    CHECK(mean_of(passes.alpha) == Approx(0.45 * 0.45).epsilon(0.01));
    CHECK(mean_of(passes.colour).g == Approx(mean_of(passes.alpha)).epsilon(1e-3));
}

TEST_CASE("a shadow catcher measures the share of each kind of light that reaches it") {
    const auto lit_share = [](const std::string& text) {
        const RenderPasses passes =
            passes_of(scene_from("C 0.05,0.05,0 @0,0,0 1\npl 0,0,0 0,1,0 9,9,9 catch=yes\n" + text));
        CHECK(mean_of(passes.colour).g == 0);
        CHECK(mean_of(passes.catcher.coverage) == Approx(1));
        return mean_of(passes.catcher.lit) / mean_of(passes.catcher.unshadowed);
    };
    const std::string ball = "sp 0,4,0 4 255,255,255\n";
    on_every_set([&] {
        CHECK(lit_share(ball + "sky 255,255,255 255,255,255") == Approx(0.75).epsilon(0.01));
        CHECK(lit_share(ball + "sun 0,-1,0 0.4\nsun 4,-3,0 1") == Approx(0.6).epsilon(0.01));
        CHECK(lit_share("sq 0,9,0 0,1,0 4 255,255,255 emit=9\nsq 5,4,0 0,1,0 10 9,9,9") == Approx(0.5).epsilon(0.02));
        CHECK(lit_share("sp 0,9,0 4 255,255,255 emit=9") == Approx(1));
        for (const char* source : {"sky 255,255,255 255,255,255", "sq 0,9,0 0,1,0 1 255,255,255 emit=9"})
            CHECK(lit_share(fmt::format("sp 0,4,0 4 255,255,255 transmit=1\n{}", source)) > 0.9);
    });
}
