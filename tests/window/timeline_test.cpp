#include <csignal>

#include "app/window/ui/theme.hpp"
#include "app/window/ui/time_axis.hpp"
#include "minirt/format/load.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/scene/animation.hpp"
#include "minirt/scene/start_view.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// The picture over the timeline is then 640x360.
const std::string with_timeline = "balls.rt --size 640x462";

const std::string red_named = with(two_balls, "255,0,0", "255,0,0 name=red");
const std::string red_rising = red_named + "key 2 red position=0,4,0 ease=linear\n";

/// Where the lane of all keys shows a time, while the timeline spans five seconds.
int x_in_lanes(double time) { return 116 + static_cast<int>(time * 504 / 5); }
constexpr int ruler_y = 400;
constexpr int all_keys_y = 444;

}  // namespace

TEST_CASE("the window opens at --time, and scrubbing shows another moment without editing") {
    User user;
    user.writes("balls.rt", red_rising);
    user.start(with_timeline + " --time 0.5");
    user.presses("Return");
    user.clicks(x_in_lanes(1), ruler_y);
    user.presses("Return ctrl+s ctrl+q");
    CHECK(user.program().wait() == 0);
    CHECK(read_image(user.folder / "balls-001.png") == user.image_of(with(two_balls, "sp 0,0,", "sp 0,1,")));
    CHECK(read_image(user.folder / "balls-002.png") == user.image_of(with(two_balls, "sp 0,0,", "sp 0,2,")));
    CHECK(contents_of(user.folder / "balls.rt") == red_rising);
}

TEST_CASE("a thing that is moved and keyed keeps its first place, and its key can be dragged and deleted") {
    const std::string named = with(two_balls, "255,0,0", "255,0,0 name=sphere");
    User user;
    user.start(with_timeline);
    user.presses("ctrl+t Tab");
    user.clicks(x_in_lanes(2), ruler_y);
    user.presses("Right Insert ctrl+s");
    CHECK(user.finds("balls.rt", named + "key 2 sphere position=0.2,0,0\n"));
    user.drags(x_in_lanes(2), all_keys_y, x_in_lanes(3), all_keys_y);
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", named + "key 3 sphere position=0.2,0,0\n"));
    user.presses("Delete ctrl+s");
    CHECK(user.finds("balls.rt", named));
    user.presses("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", two_balls));
}

TEST_CASE("the view follows a keyed camera, and a rescued scene holds the lines and not the moment") {
    const std::string scene = with(red_rising, "-1 90", "-1 90 name=eye") + "key 2 eye fov=60\n";
    User user;
    user.writes("balls.rt", scene);
    user.start(with_timeline);
    user.presses("Tab Right ctrl+shift+a ctrl+Up Return");
    REQUIRE(eventually([&] { return exists(user.folder / "balls-001.png"); }));
    CHECK(read_image(user.folder / "balls-001.png") == user.image_of(scene, "--size 640x360 --time 2"));
    CHECK(user.sees_title("balls.rt*"));
    user.program().signal(SIGTERM);
    CHECK(user.program().wait() == 0);
    CHECK(contents_of(user.folder / "balls.recovered.rt") == with(scene, "sp 0,", "sp 0.2,"));
}

TEST_CASE("playing moves things, in any mode") {
    const std::string mode = GENERATE("trace", "path");
    User user;
    user.writes("balls.rt", red_named + "key 0.2 red position=0,40,0 ease=step\nkey 60 red\n");
    user.start(with_timeline + " --samples 1 --mode " + mode);
    const auto sees_red = [&] { return (user.desktop.picture().row(180)[320] & 0xFF0000) > 0x400000; };
    CHECK(eventually(sees_red));
    user.presses("shift+space");
    CHECK(eventually([&] { return !sees_red(); }));
    CHECK(user.sees_title("balls.rt"));
}

TEST_CASE("an exported film has the frames that -o writes") {
    const bool is_turntable = GENERATE(false, true);
    User user;
    user.writes("balls.rt", red_rising);
    user.start(with_timeline + " --time 1");
    user.presses(is_turntable ? "ctrl+shift+t" : "ctrl+shift+p");
    user.types(is_turntable ? "mine-%d.ppm\t48\t32\t1\t2\t3\n" : "mine-%d.ppm\t48\t32\t1\t2\n");
    user.presses("ctrl+q");
    CHECK(user.program().wait() == 0);
    const std::string turn = is_turntable ? " --turntable 3" : "";
    REQUIRE(user.runs("balls.rt -o theirs-%d.ppm --size 48x32 --samples 1 --fps 2 2>log" + turn) == 0);
    const int frames = is_turntable ? 6 : 5;
    for (int frame = 0; frame < frames; ++frame) {
        const std::string end = std::to_string(frame) + ".ppm";
        CHECK(read_image(user.folder / ("mine-" + end)) == read_image(user.folder / ("theirs-" + end)));
    }
    CHECK_FALSE(exists(user.folder / ("mine-" + std::to_string(frames) + ".ppm")));
}

TEST_CASE("a film replaces no image unasked, and Esc cancels it") {
    User user;
    user.writes("balls.rt", red_rising + "key 9000 red\n");
    user.writes("a-7.ppm", "mine");
    user.start(with_timeline);
    user.presses("ctrl+shift+p");
    user.types("a-%d.ppm\n");
    CHECK(user.sees_any(seen_as(theme::error)));  // The Replace button.
    user.presses("Return");
    user.types("b-%d.ppm\t64\t36\n");
    CHECK(eventually([&] { return exists(user.folder / "b-1.ppm"); }));
    user.presses("Escape Escape");
    CHECK(user.program().wait() == 0);
    CHECK(contents_of(user.folder / "a-7.ppm") == "mine");
    CHECK_FALSE(exists(user.folder / "a-0.ppm"));
}

TEST_CASE("keying the view of a scene with no camera adds one that sets out from the first view") {
    const std::string scene = with(two_balls, "C 0,0,10 0,0,-1 90\n", "");
    User user;
    user.writes("balls.rt", scene);
    user.start(with_timeline + " --time 1");
    user.presses("e shift+t ctrl+s ctrl+q");
    CHECK(user.program().wait() == 0);
    const Scene saved = parse_scene(contents_of(user.folder / "balls.rt")).scene;
    const Animation animation(saved);
    const ElementAnimation* camera = animation.find({Id::Kind::camera, 0});
    REQUIRE(camera != nullptr);
    const dvec3 first = start_camera(parse_scene(scene).scene).position;
    CHECK(distance(std::get<Camera>(camera->at(0)).position, first) < 1e-3);
    CHECK(std::get<Camera>(camera->at(1)).position.y > first.y + 0.01);
}

TEST_CASE("the timeline's axis fits the film, and zooms about the pointer") {
    TimeAxis axis;
    axis.place(100, 500);
    axis.fit(8, true, 0);
    CHECK(axis.x_of(5) == 350);
    CHECK(axis.tick_for(64) == 2);
    axis.zoom(350, 3);
    axis.fit(8, false, 0);
    CHECK(axis.time_at(350) == Approx(5));
    CHECK(axis.end() - axis.start() == Approx(5.12));
    axis.fit(8, true, 0);
    CHECK(axis.x_of(0) == 100);
}
