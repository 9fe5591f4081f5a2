#include <csignal>

#include "app/window/picture/outline.hpp"
#include "app/window/ui/theme.hpp"
#include "minirt/format/load.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("select, move, undo, redo and save") {
    User user;
    user.start();
    user.clicks(128, 180);
    CHECK(user.sees_any(outline_colour));
    user.presses("Right Right Up Prior 1");
    CHECK(user.sees_title("balls.rt*"));
    user.clicks(600, 300);
    const std::string edited = with(two_balls, "-6,0,0  2", "-5.6,0.2,-0.2  2.2");
    CHECK(user.sees(edited));
    user.presses("ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z");
    CHECK(user.sees_title("balls.rt"));
    user.presses("ctrl+y ctrl+y ctrl+y ctrl+shift+z ctrl+shift+z w ctrl+s");
    CHECK(user.finds("balls.rt", edited));
    CHECK(user.sees_title("balls.rt"));
}

TEST_CASE("edit keys take the object in the middle, and go the way they look") {
    const std::string scene =
        "A 1 9,9,9\nC 10,0,0 -1,0,0 90\nL 0,4,0 1 9,9,9\nsp 0,5,0 1 9,9,9\ncy 0,0,0 0,1,0 1 2 9,9,9\n";
    User user;
    user.writes("balls.rt", scene);
    user.start();
    user.presses("Right Next 3 x x x x x x i j j o ctrl+s");
    const std::string edited = with(with(scene, "0,0,0 0,1,0 1 2", "0.2,0,-0.2 0,0,-1 1 2.2"), "0,4,0", "0.5,4.5,1");
    CHECK(user.finds("balls.rt", edited));
    user.presses("Tab ctrl+d shift+Tab shift+Tab Delete ctrl+s");
    CHECK(user.finds("balls.rt", with(edited, "sp 0,5,0 1 9,9,9\n", "") + "sp 0,5,-1 1 9,9,9\n"));
}

TEST_CASE("a drag or a held key is one step to undo") {
    User user;
    user.start();
    user.drags(340, 200, 404, 168);
    user.presses("ctrl+s");
    CHECK(user.sees_any(outline_colour));
    CHECK(eventually([&] { return user.desktop.picture().row(130)[400] > 0x700000; }));
    user.presses("ctrl+z ctrl+s");
    user.drags(320, 130, 400, 66);  // The upward handle.
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(two_balls, "sp 0,0,0", "sp 0,2,0")));
    user.does("keydown Right");
    CHECK(eventually([&] { return user.desktop.picture().row(130)[410] > 0x700000; }));
    user.does("keyup Right");
    user.presses("ctrl+z ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", two_balls));
}

TEST_CASE("undoing a camera's edit takes the view back with it, unless the user has flown on") {
    User user;
    user.start();
    user.presses("w t");
    CHECK(user.sees_title("balls.rt*"));
    user.presses("ctrl+z");
    CHECK(user.sees_title("balls.rt"));
    CHECK(user.sees(two_balls));
    user.does("mousemove 300 100 click 4");
    user.presses("ctrl+y");
    CHECK(user.sees(with(two_balls, "0,0,-1 90", "0,0,-1 85.228111931222")));
}

TEST_CASE("a shortcut that is read late keeps its Ctrl, even if the pointer comes back in the middle of it") {
    User user;
    user.starts_editing();
    user.program().signal(SIGSTOP);
    user.does("keydown ctrl mousemove 900 500 mousemove 9 9 key --delay 0 s keyup ctrl");
    user.program().signal(SIGCONT);
    CHECK(user.finds("balls.rt", red_moved));
}

TEST_CASE("a light is selected and dragged by its marker") {
    const std::string scene = with(two_balls, "L 0,4,8", "L -4,3,0");
    User user;
    user.writes("balls.rt", scene);
    user.start("balls.rt --size 960x360");  // The picture beside the panel is 640 wide.
    user.presses("h");
    user.drags(192, 84, 224, 116);
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(scene, "-4,3,0", "-3,2,0")));
}

/// Expects a selected sphere, and the panel in a window of 1280x720.
static void type_diameter(User& user, const std::string& text) {
    user.does("mousemove 1160 450 keydown ctrl click 1");
    REQUIRE(user.desktop.ping());
    user.does("keyup ctrl type " + text);
}

static void add_sphere_and_type_diameter(User& user, const std::string& text) {
    CHECK(user.sees_any(seen_as(theme::accent_fill)));
    user.clicks(1120, 102);  // Add
    user.clicks(1030, 141);  // sphere
    type_diameter(user, text);
}

TEST_CASE("a scene is built in the panel and saved under a new name") {
    User user;
    user.start("--size 1280x720 --samples 1");
    CHECK(user.sees_title("untitled"));
    user.presses("ctrl+n");
    add_sphere_and_type_diameter(user, "3,5");
    user.presses("Return equal e ctrl+s");
    user.does("type snow");
    user.presses("Return");
    REQUIRE(user.sees_title("snow.rt"));
    const Scene scene = load_scene(user.folder / "snow.rt").scene;
    REQUIRE(scene.objects.size() == 2);
    CHECK(std::get<Sphere>(scene.objects[1].value_or(Object{}).shape).diameter == 3.7);
    CHECK(scene.cameras.at(0).value_or(Camera{}).position.y > 3);  // A first save takes the view.
}

TEST_CASE("a mesh and its texture are chosen in the panel, by names relative to the scene") {
    User user;
    user.folder.write("set/stage.rt", "A 1 255,255,255\nC 0,0,10 0,0,-1 90\nsp 0,9,0 1 9,9,9\n");
    user.folder.write("set/parts/flag.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    user.folder.write("set/green.ppm", std::string_view("P6 1 1 255\n\x01\xC8\x02"));
    user.start("set/stage.rt --size 1280x720 --samples 1");
    user.presses("h");
    CHECK(user.sees_any(seen_as(theme::accent_fill)));
    user.clicks(1120, 102);  // Add
    user.clicks(1120, 236);  // mesh
    user.does("type missing.obj");
    user.presses("Return");
    CHECK(user.sees_any(seen_as(theme::error)));
    user.does("type parts/flag.obj");
    user.presses("Return");
    CHECK(user.sees_any(outline_colour));
    user.clicks(1160, 688);  // texture
    user.does("type green.ppm");
    user.presses("Return");
    CHECK(user.sees_any(0x01C802));
    user.presses("ctrl+s");
    CHECK(eventually([&] {
        return contents_of(user.folder / "set/stage.rt").ends_with("file=parts/flag.obj texture=green.ppm\n");
    }));
}

TEST_CASE("a pasted comma is not dropped from a number") {
    User user;
    user.start("--size 1280x720 --samples 1");
    user.presses("ctrl+n ctrl+s");
    user.does("type 3,5");
    user.presses("ctrl+a ctrl+c Escape");
    add_sphere_and_type_diameter(user, "4");
    user.presses("ctrl+v Return");
    CHECK(user.sees_any(seen_as(theme::error)));
    user.presses("ctrl+s");
    user.does("type ball");
    user.presses("Return");
    REQUIRE(user.sees_title("ball.rt"));
    const Scene scene = load_scene(user.folder / "ball.rt").scene;
    CHECK(std::get<Sphere>(scene.objects.at(1).value_or(Object{}).shape).diameter == 2);  // As it was added.
}

TEST_CASE("the picture, clicks and handles take the space beside the panel") {
    User user;
    user.start("balls.rt --size 960x360");
    user.presses("h");
    user.clicks(128, 180);
    user.drags(128, 130, 128, 66);  // The upward handle.
    user.presses("ctrl+s");
    const std::string edited = with(two_balls, "-6,0,0", "-6,2,0");
    CHECK(user.finds("balls.rt", edited));
    user.clicks(600, 300);
    const Framebuffer expected = user.image_of(edited);
    CHECK(eventually([&] {
        const Framebuffer seen = user.desktop.picture();
        return std::ranges::equal(seen.row(130).first(640), expected.row(130));
    }));
}

TEST_CASE("a number box works out a sum, and keeps its value when it cannot") {
    User user;
    user.start("balls.rt --size 1280x720 --samples 1");
    user.presses("Tab h");
    CHECK(user.sees_any(seen_as(theme::accent_fill)));
    type_diameter(user, "1+0.5");
    user.presses("Tab");
    user.does("type 200/2-1");
    user.presses("Return ctrl+s");
    const std::string edited = with(two_balls, "4 255,0,0", "1.5 99,0,0");
    CHECK(user.finds("balls.rt", edited));
    type_diameter(user, GENERATE("7x", "7+", "7-8"));
    user.presses("Return");
    CHECK(user.sees_any(seen_as(theme::error)));
    user.presses("Right ctrl+s");
    CHECK(user.finds("balls.rt", with(edited, "sp 0,", "sp 0.2,")));
}
