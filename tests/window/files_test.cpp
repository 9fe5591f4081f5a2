#include <sys/stat.h>

#include <csignal>

#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("quitting with unsaved edits asks first") {
    User user;
    user.starts_editing();
    user.presses("Escape");
    CHECK(user.sees_dialog());
    user.presses("Right Escape");
    CHECK(user.sees_dialog(false));
    SECTION("Enter saves") {
        user.desktop.close();
        CHECK(user.sees_dialog());
        user.presses("Return");
        CHECK(user.program().wait() == 0);
        CHECK(contents_of(user.folder / "balls.rt") == red_moved);
    }
    SECTION("only a fresh Ctrl+Q discards") {
        user.does("keydown ctrl+q sleep 1 keyup q keyup ctrl");  // Long enough for the key to repeat.
        CHECK(user.sees_dialog());
        user.presses("ctrl+q");
        CHECK(user.program().wait() == 0);
        CHECK(contents_of(user.folder / "balls.rt") == two_balls);
        CHECK_FALSE(exists(user.folder / "balls.recovered.rt"));
    }
}

TEST_CASE("being told to end leaves the edits in a recovery file, never over an earlier one") {
    User user;
    for (const auto& [number, name] : {std::pair{SIGTERM, "balls.recovered.rt"},
                                       {SIGINT, "balls.recovered-2.rt"},
                                       {SIGHUP, "balls.recovered-3.rt"}}) {
        user.start();
        if (number != SIGTERM) user.presses("Escape");  // The earlier files are on offer.
        user.presses("Right");
        REQUIRE(user.sees_title("balls.rt*"));
        user.program().signal(number);
        CHECK(user.program().wait() == 0);
        CHECK(contents_of(user.folder / name) == red_moved);
        CHECK(user.output().find(name) != std::string::npos);
    }
    CHECK(contents_of(user.folder / "balls.rt") == two_balls);
}

TEST_CASE("edits to a scene with no file outlive even the display, in the state folder") {
    User user;
    user.starts_editing("- --size 640x360 <balls.rt");
    user.expected_status = 1;
    user.desktop.disconnect_program();
    CHECK(user.finds(".local/state/minirt/scene.recovered.rt", red_moved));
    user.program().wait();
}

TEST_CASE("a failed save says why, and keeps the edits and the window") {
    User user;
    user.folder.write("gone/balls.rt", two_balls);
    user.starts_editing("gone/balls.rt --size 640x360");
    remove_all(user.folder / "gone");
    user.presses("Escape Return");
    CHECK(user.sees_any(seen_as(theme::error)));
    CHECK(user.sees_title("balls.rt*"));
    user.does("type '~/kept'");
    user.presses("Return");
    CHECK(user.program().wait() == 0);
    CHECK(contents_of(user.folder / "kept.rt") == red_moved);
}

TEST_CASE("scenes open by browsing, past a broken one, and by dropping") {
    User user;
    user.writes("broken.rt", "sp 1\n");
    user.writes("green.rt", red_painted);
    user.start();
    user.presses("bracketright");
    CHECK(eventually([&] { return user.output().find("broken.rt:1") != std::string::npos; }));
    user.presses("bracketright");
    CHECK(user.sees_title("green.rt"));
    CHECK(user.sees(red_painted));

    user.presses("Right");
    REQUIRE(user.desktop.drop({user.folder / "balls.rt"}));
    CHECK(user.sees_dialog());
    user.presses("Return");
    CHECK(user.sees_title("balls.rt"));
    CHECK(contents_of(user.folder / "green.rt") == with(red_painted, "sp 0,", "sp 0.2,"));
    user.presses("bracketleft");
    CHECK(user.sees_title("green.rt"));
}

TEST_CASE("a scene from a pipe has no file to save into") {
    User user;
    REQUIRE(mkfifo((user.folder / "pipe").c_str(), 0600) == 0);
    const Process writer("cat balls.rt >pipe", user.folder.path());
    user.starts_editing("pipe --size 640x360");
    user.presses("ctrl+s");
    user.does("type v1.2");
    user.presses("Return");
    CHECK(user.finds("v1.2.rt", red_moved));
}

TEST_CASE("a mistyped name can be mended, needs no .rt, and a file opens on a double click") {
    User user;
    user.writes("green.rt", red_painted);
    user.start();
    user.presses("ctrl+o g r e e m Return");
    CHECK(user.sees_any(seen_as(theme::error)));
    user.presses("End BackSpace n");
    CHECK(user.sees_any(seen_as(theme::error), false));
    user.presses("Return");
    CHECK(user.sees_title("green.rt"));
    user.presses("ctrl+o");
    user.clicks(300, 180);
    user.clicks(300, 180);
    CHECK(user.sees_title("balls.rt"));
}
