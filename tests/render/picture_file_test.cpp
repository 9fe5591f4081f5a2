#include "minirt/render/picture_file.hpp"

#include <algorithm>

#include "render/pictures.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

Scene ball_on_floor() {
    return scene_from("C 0,1,6 0,0,-1 40\nsky day\nL 3,5,4 1\nsp 0,1,0 2 200,90,40\npl 0,0,0 0,1,0 200,200,200");
}

}  // namespace

TEST_CASE("progress rises to 1, and changes no pixel") {
    const Scene scene = ball_on_floor();
    const Renderer renderer(scene);
    View view = view_of(scene, {.samples = 7, .depth = 2, .mode = GENERATE(DisplayMode::trace, DisplayMode::path)});
    view.denoises = false;
    Picture plain = make_picture(view, {4, 1500}, GENERATE(ImageFormat::png, ImageFormat::exr));
    Picture watched = plain;
    std::vector<double> reports;
    REQUIRE(render_picture(renderer, view, plain));
    REQUIRE(render_picture(renderer, view, watched, [&](double done) { reports.push_back(done); }));
    CHECK((watched == plain));
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.at(0) > 0);
    CHECK(reports.back() == 1);
}

TEST_CASE("a picture that is stopped or refused leaves the file alone") {
    const Scene scene = ball_on_floor();
    const Renderer renderer(scene);
    View view = view_of(scene, {.samples = 4, .mode = DisplayMode::path});
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.write("a.jpg", "old");
    std::stop_source source;
    const RenderProgress stop = [&](double) { source.request_stop(); };
    CHECK(!render_to_file(renderer, view, {8, 8}, file, stop, source.get_token()));
    view.is_transparent = true;
    CHECK_THROWS_AS(render_to_file(renderer, view, {8, 8}, file), std::runtime_error);
    CHECK(contents_of(file) == "old");

    REQUIRE(render_to_file(renderer, view, {8, 8}, folder / "a.png"));
    CHECK(read_texture(folder / "a.png").has_transparency);
}

TEST_CASE("the time left follows from the pace") {
    CHECK(time_left_text(3, 0.25) == "9 s left");
    CHECK(time_left_text(200, 0.5) == "3 min 20 s left");
    CHECK(time_left_text(1300, 0.25) == "1 h 5 min left");
}

}  // namespace minirt::testing
