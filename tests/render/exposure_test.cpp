// Automatic exposure, and finished pictures of real scenes.

#include <cmath>

#include "minirt/render/post.hpp"
#include "minirt/scene/start_view.hpp"
#include "render/pictures.hpp"

namespace minirt::testing {
namespace {

const Shot path_shot{.width = 48, .height = 32, .samples = 16, .depth = 12, .mode = DisplayMode::path};

double exposure_of(const std::string& text) {
    const Scene scene = scene_from(text);
    return choose_exposure(Renderer(scene), scene, View{});
}

}  // namespace

TEST_CASE("a well-lit scene keeps its exposure, however little of the picture it fills") {
    CHECK(exposure_of("C 0,2,6 @0,1,0 60\nA 0.2 255,255,255\nL -4,8,6 0.7\npl 0,0,0 0,1,0 170,170,170\n"
                      "sp 0,1,0 2 220,40,40") == 0);
    CHECK(exposure_of("C 0,0,20 0,0,-1 60\nL -9,9,20 0.8\nsp 0,0,0 2 220,40,40") == 0);
}

TEST_CASE("the sky, glowing shapes and utter darkness do not move the exposure") {
    CHECK(exposure_of("C 0,0,5 0,0,-1 60\nsky day brightness=20\nsp 0,0,9 1 255,0,0") == 0);
    CHECK(exposure_of("C 0,0,5 0,0,-1 60\nsp 0,0,0 4 255,200,100 diffuse=0 emit=50") == 0);
    CHECK(exposure_of("C 0,0,5 0,0,-1 60\nsp 0,0,0 4 255,200,100") == 0);
}

TEST_CASE("a closed white room, which bounces make many times brighter, is not burnt") {
    const std::string room = "C 0,0,4 0,0,-1 70\nL 0,0,0 1\nsp 0,0,0 10 245,245,245";
    CHECK(exposure_of(room) < -2.5);
    for (const int depth : {2, 12}) {
        Shot shot = path_shot;
        shot.depth = depth;
        const auto [darkest, brightest] = red_range(picture_of(room, shot));
        CHECK(darkest > 140);
        CHECK(brightest < 230);
    }
}

TEST_CASE("a very dim scene is brightened, but stays dim") {
    const std::string night = "C 0,5,0 0,-1,0 60\nsun 0,-1,0 0.02\npl 0,0,0 0,1,0 200,200,200";
    CHECK(exposure_of(night) > 1);
    CHECK(middle_red(picture_of(night, path_shot)) < 110);
}

TEST_CASE("the exposure is that of the first camera, whatever the view") {
    const Scene scene = scene_from("C 0,0,4 0,0,-1 70\nC 0,0,30 0,0,-1 70\nL 0,0,0 1\nsp 0,0,0 10 245,245,245");
    const Renderer renderer(scene);
    const View second{.camera = start_camera(scene, 1), .samples = 3, .is_transparent = true};
    CHECK(choose_exposure(renderer, scene, second) == choose_exposure(renderer, view_of(scene)));
    CHECK(choose_exposure(renderer, scene, second) != choose_exposure(renderer, second));
}

TEST_CASE("the edge of a very bright emitter is smooth in the finished picture, against black or a sky") {
    // The square's edge slopes gently across the middle rows, so the pixels along it are covered by every amount.
    for (const char* sky : {"", "sky 120,120,120 120,120,120", "sky 120,120,120 120,120,120 fog=20"}) {
        const Scene scene = scene_from(
            std::string("C 0,0,5 0,0,-1 40\nsq 0,-5,0 0,0,1 10 255,255,255 spin=2 diffuse=0 emit=1000\n") + sky);
        for (const bool denoises : {false, true}) {
            View view = view_of(scene, path_shot);
            view.denoises = denoises;
            const Framebuffer picture = picture_of(Renderer(scene), view, path_shot);
            const int behind = red_at(picture, 24, 2);
            const auto is_between = [&](Pixel at) { return levels_of(at).r > behind + 15 && levels_of(at).r < 245; };
            CAPTURE(sky, denoises);
            CHECK(std::ranges::count_if(picture.pixels, is_between) > path_shot.width * 2 / 3);
            CHECK(red_range(picture).first >= behind - 8);
        }
    }
}

}  // namespace minirt::testing
