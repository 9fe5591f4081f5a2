#include <fmt/format.h>

#include "app/window/ui/theme.hpp"
#include "minirt/format/load.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/render/heat_map.hpp"
#include "window/installed_fonts.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Stores the view with T and saves, to read it from the file.
Camera view_of(const User& user) {
    const std::string before = contents_of(user.folder / "balls.rt");
    user.presses("t ctrl+s");
    REQUIRE(eventually([&] { return contents_of(user.folder / "balls.rt") != before; }));
    return load_scene(user.folder / "balls.rt").scene.cameras.at(0).value_or(Camera{});
}

}  // namespace

TEST_CASE("the window comes to rest on the very image that -o writes, and flying is no edit") {
    User user;
    user.start("balls.rt --size 640x360 --stats");
    CHECK(user.sees_title("balls.rt"));
    CHECK(user.sees(two_balls));
    user.does("keydown d");
    CHECK(eventually([&] { return user.desktop.picture().row(180)[320] == 0; }));
    user.does("keyup d");
    user.presses("Home");
    CHECK(user.sees(two_balls, "--size 640x360", 0));
    user.presses("Escape");
    CHECK(user.program().wait() == 0);
    const std::string output = user.output();
    CHECK(output.starts_with(R"({"frames": )"));
    CHECK(std::stoi(output.substr(11)) > 1);
    for (const char* name : {"frame_ms", "frame_ms_p99", "scale", "latency_ms"})
        CHECK(output.find(name) != std::string::npos);
    CHECK_FALSE(exists(user.folder / "imgui.ini"));
}

TEST_CASE("keys and mouse fly, look, orbit and zoom") {
    User user;
    user.start();
    user.presses("w e a");
    Camera camera = view_of(user);
    CHECK((camera.position.x < 0 && camera.position.y > 0 && camera.position.z < 10));
    user.drags(300, 200, 360, 170, 3);
    camera = view_of(user);
    CHECK((camera.direction.x > 0.1 && camera.direction.y > 0.05));
    user.presses("alt+Left");
    CHECK(view_of(user).direction.x < camera.direction.x);
    user.does("click 4");
    CHECK(view_of(user).fov < 90);
    user.presses("Tab");
    user.drags(100, 100, 400, 100, 2);
    const dvec3 orbited = view_of(user).position;
    CHECK(orbited.x < -5);
    CHECK(length(orbited) == Approx(length(camera.position)).epsilon(1e-4));
}

TEST_CASE("the picture follows a resize, and is back after hiding") {
    User user;
    user.start();
    const unsigned long window = user.desktop.window();
    user.does(fmt::format("windowsize {} 301 403", window));
    CHECK(user.sees(two_balls, "--size 301x403", 90));
    user.does(fmt::format("windowunmap --sync {0} windowmap --sync {0}", window));
    CHECK(user.sees(two_balls, "--size 301x403", 90));
}

TEST_CASE("the mode keys give the pictures of the options, and Space the next camera's") {
    const std::string scene = std::string(two_balls) + "C 5,5,5 -1,-1,-1 60\n";
    User user;
    user.writes("balls.rt", scene);
    user.start();
    user.presses("space semicolon");
    CHECK(user.sees(scene, "--size 640x360 --camera 2 --lights ambient"));
    user.presses("space semicolon semicolon n");
    CHECK(user.sees(scene + "sky day\n"));
    user.presses("n n comma");
    CHECK(user.sees(scene, "--size 640x360 --mode flat"));
    user.presses("comma comma");
    CHECK(user.sees_any(unconverged_colour));  // In the legend.
    CHECK(user.sees_title("balls.rt"));
}

TEST_CASE("Esc closes the help before it quits") {
    User user;
    user.start();
    user.presses("m");
    CHECK(user.sees_any(seen_as(theme::field)));
    user.presses("Escape");
    CHECK(user.sees(two_balls));
    user.presses("Escape");
    CHECK(user.program().wait() == 0);
}

TEST_CASE("a right drag goes on past the edge of the screen, and the pointer comes back") {
    User user;
    user.start();
    user.does("mousemove 300 200 mousedown 3");
    for (int step = 0; step < 32; ++step) {
        user.does("mousemove_relative 40 0");
        REQUIRE(user.desktop.ping());
        REQUIRE(user.desktop.ping());  // The first may be answered before the motion is acted on.
    }
    user.does("mouseup 3");
    // The window's width turns the view by one and a half fields of view, so these 1280 pixels are 270 degrees.
    CHECK(view_of(user).direction.x == Approx(-1));
    user.does("getmouselocation >pointer");
    CHECK(contents_of(user.folder / "pointer").starts_with("x:300 y:200 "));
}

TEST_CASE("the interface has the desktop's scale") {
    const Desktop dense;
    User user(dense);
    dense.set_resources("Xft.dpi: 144\n");
    user.start("balls.rt --size 1000x400");
    user.presses("h Return ctrl+q");
    CHECK(user.program().wait() == 0);
    CHECK(read_image(user.folder / "balls-001.png").width == 1000 - panel_width * 3 / 2);
}

TEST_CASE("names in Chinese are drawn as their own characters") {
    if (lacks_east_asian_font()) return;
    // A character that no font supplies is drawn as a question mark.
    const auto panel_with = [](const std::string& name, const std::vector<Pixel>& unlike) {
        User user;
        user.writes("balls.rt", with(two_balls, "0,0,255", "0,0,255 name=" + name));
        user.start("balls.rt --size 640x720");
        user.presses("h");
        CHECK(user.sees_any(seen_as(theme::accent_fill)));
        std::vector<Pixel> list;
        CHECK(eventually([&] {
            const Framebuffer seen = user.desktop.picture();
            list.clear();
            for (int y = 120; y < 250; ++y) list.insert(list.end(), seen.row(y).end() - panel_width, seen.row(y).end());
            return list != unlike;
        }));
        return list;
    };
    const std::vector<Pixel> missing = panel_with("?", {});
    panel_with("球", missing);
}

TEST_CASE("warnings show in the window, whatever the file is called") {
    User user;
    user.writes("100%s##é.rt", std::string(two_balls) + "sp 0,9,0 1 9,9,9 %n%s##\n");
    user.start("'100%s##é.rt' --size 640x360");
    CHECK(user.sees_title("100%s##é.rt"));
    CHECK(user.sees_any(seen_as(theme::background)));
}

TEST_CASE("plain keys go by position and shortcuts by letter") {
    const Desktop french;
    french.set_keyboard_layout("fr");
    User user(french);
    user.start();
    user.presses("Tab Right ctrl+z z");
    CHECK(view_of(user).position.z < 10);
    CHECK(contents_of(user.folder / "balls.rt").find("sp 0,0,0 ") != std::string::npos);
}

TEST_CASE("with no display the program suggests -o, and says nothing else") {
    const TemporaryFolder folder;
    const char* driver = GENERATE("-u SDL_VIDEODRIVER", "SDL_VIDEODRIVER=offscreen");
    const std::string command =
        fmt::format("-u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR {} '" MINIRT_PROGRAM "' 2>log", driver);
    CHECK(Process(command, folder.path()).wait() == 1);
    CHECK(contents_of(folder / "log") ==
          "Error: there is no display to open a window on; use -o FILE to write an image instead\n");
}
