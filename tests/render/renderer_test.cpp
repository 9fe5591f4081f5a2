#include <tbb/task_arena.h>

#include <glm/geometric.hpp>
#include <thread>

#include "minirt/scene/element.hpp"
#include "render/pictures.hpp"
#include "render/random_edits.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

Scene scene_with_everything() {
    return scene_from(
        "C 3,4,11 @0,0,0 60 aperture=0.2\nsun 1,-2,-1 0.3 angle=5\nL 0,6,0 0.3 radius=1\nsky night fog=90\n"
        "bulb 0,3,3 0,1,0 3 255,200,100\nterrain 0,-4,0 30 4 90,140,60\n" +
        RandomScene(1).scene(80, analytic_shapes, 1.5, {"", "reflect=F blur=F", "transmit=F", "checker=C"}));
}

}  // namespace

TEST_CASE("the bytes depend on neither the threads nor the bands") {
    const Scene scene = scene_with_everything();
    const Shot shot{70, 135, 2};
    const View view = view_of(scene, shot);
    on_every_set([&] {
        const Renderer renderer(scene);
        const Framebuffer whole = picture_of(renderer, view, shot);
        Framebuffer again(shot.width, shot.height);
        tbb::task_arena(1).execute([&] { Renderer(scene).render(view, again); });
        CHECK(again == whole);
        std::ranges::fill(again.pixels, 0);
        for (const int begin : {128, 0, 64}) renderer.render(view, again, {begin, begin + Band::step});
        CHECK(again == whole);
    });
}

TEST_CASE("a band leaves the other rows alone, and a stopped render says so") {
    const Scene scene = scene_from("C 0,0,0 0,0,1 60\nsky 255,0,0 255,0,0");
    Framebuffer picture(10, 4 * Band::step);
    CHECK(Renderer(scene).render(view_of(scene), picture, {Band::step, 2 * Band::step}));
    CHECK(coverage(picture, 0xFF0000) == 25);
    const std::stop_source source;
    source.request_stop();
    CHECK_FALSE(Renderer(scene).render(view_of(scene), picture, {}, source.get_token()));
    CHECK(coverage(picture, 0xFF0000) == 25);
}

TEST_CASE("a render that is stopped part way finishes neither its tile nor the rest") {
    // One tile alone is 10^10 shadow rays.
    const Scene scene = scene_from("C 0,0,0 0,0,-1 60\nsp 0,0,0 40 9,9,9 reflect=0.9\n" +
                                   RandomScene(1).lines(100, {"L P 0.01 radius=1"}));
    const Pixel untouched = 0xFF00FF;
    on_every_set([&] {
        Framebuffer picture(16 * Band::step, 8 * Band::step);
        std::ranges::fill(picture.pixels, untouched);
        const Renderer renderer(scene);
        const View view = view_of(scene, {.samples = 1024});
        bool finished = true;
        std::jthread worker([&](const std::stop_token& stop) {
            tbb::task_arena(1).execute([&] { finished = renderer.render(view, picture, {}, stop); });
        });
        std::this_thread::sleep_for(std::chrono::milliseconds(20));  // Lets it start. Any wait gives the same result.
        worker.request_stop();
        worker.join();
        CHECK_FALSE(finished);
        CHECK(std::ranges::count(picture.pixels, untouched) >= (128 - 8) * Band::step * Band::step);
    });
}

TEST_CASE("an updated renderer draws what a new one does") {
    on_every_set([] {
        for (int seed = 0; seed < effort; ++seed) {
            RandomScene random(seed);
            Scene scene = scene_from(random.scene(seed % 3 * 100, analytic_shapes, 1));
            Renderer renderer(scene);
            for (int round = 0; round < 8; ++round) {
                std::vector<Id> changed(1 + round * round);
                for (Id& id : changed) id = edit_at_random(scene, random);
                renderer.update(scene, changed);
                CAPTURE(seed, round);
                CHECK(agreement(picture_of(renderer, view_of(scene)), picture_of(scene)) == 100);
            }
        }
    });
}

TEST_CASE("an update follows a named material, the ambient light and the sky") {
    const std::string ball = "C 0,0,5 0,0,-1 60\nsp 0,0,0 2 255,0,0 material=m\npl 0,-1,0 0,1,0 99,99,99\n";
    Scene scene = scene_from(ball + "material m reflect=1");
    const Scene wanted = scene_from(ball + "material m lamp=1\nA 0.5 0,255,0\nsky day");
    Renderer renderer(scene);
    const std::vector<Id> changed{{Id::Kind::material}, {Id::Kind::ambient}, {Id::Kind::sky}};
    for (const Id id : changed) set_element(scene, id, get_element(wanted, id));
    renderer.update(scene, changed);
    CHECK(picture_of(renderer, view_of(scene)) == picture_of(wanted));
}

TEST_CASE("picking finds the first object, its point and its normal") {
    const Scene scene = scene_from("pl 0,-1,0 0,1,0 9,9,9\nsp 0,0,0 2 9,9,9\ntorus 5,0,0 0,1,0 2 1 9,9,9");
    const auto finds = [&](const dvec3& origin, std::uint32_t object, const dvec3& point, const dvec3& normal) {
        const Pick pick = Renderer(scene).pick(origin, {0, -3, 0}).value_or(Pick{{Id::Kind::sky}});
        return pick.id == Id{Id::Kind::object, object} &&
               distance(pick.point, point) + distance(pick.normal, normal) < 1e-3;
    };
    on_every_set([&] {
        CHECK(finds({0.6, 4, 0}, 1, {0.6, 0.8, 0}, {0.6, 0.8, 0}));
        CHECK(finds({6, 4, 0}, 2, {6, 0.5, 0}, {0, 1, 0}));
        CHECK(finds({5, 4, 0}, 0, {5, -1, 0}, {0, 1, 0}));
        CHECK_FALSE(Renderer(scene).pick({0, 4, 0}, {0, 1, 0}));
    });
}

TEST_CASE("the mark is on the marked object's pixels, and changes no colour") {
    const Scene scene = scene_from("C 0,0,5 0,0,-1 60\nA 1 255,255,255\nsp 0,0,0 3 255,0,0\nsp 1,0,1 2 0,0,255");
    View view = view_of(scene);
    view.marked = marking({Id{}});
    on_every_set([&] {
        Framebuffer expected = picture_of(scene);
        std::ranges::replace(expected.pixels, 0xFF0000U, 0xFF0000U | mark_bit);
        CHECK(picture_of(Renderer(scene), view) == expected);
    });
}
