#include <sys/stat.h>

#include <csignal>

#include "app/window/picture/outline.hpp"
#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string red_moved = with(two_balls, "sp 0,", "sp 0.2,");
const std::string red_painted = with(two_balls, "255,0,0", "0,255,0");

void start_and_edit(User& user, const std::string& arguments = "balls.rt --size 640x360") {
    user.start(arguments);
    user.presses("Right");
    REQUIRE(eventually([&] { return user.desktop.title().find('*') != std::string::npos; }));
}

bool sees_dialog(const User& user, bool open = true) { return user.sees_any(seen_as(theme::accent_fill), open); }

}  // namespace

TEST_CASE("a file saved good, broken and good again reloads, keeping the view unless its camera changes") {
    User user;
    user.start();
    user.does("mousemove 300 100 click 4");
    const std::string zoomed = "0,0,-1 85.228111931222";  // 2 atan(0.92)
    user.writes("balls.rt", red_painted);
    CHECK(user.sees(with(red_painted, "0,0,-1 90", zoomed)));

    user.folder.write("balls.rt", with(two_balls, "sp 0,0,0", "sp 0,0,O"));
    CHECK(user.sees_any(seen_as(theme::background)));
    CHECK(eventually([&] { return user.output().find("balls.rt:5:") != std::string::npos; }));
    CHECK((user.desktop.picture().row(220)[320] & 0xFF00FF) == 0);
    CHECK(user.desktop.picture().row(220)[320] > 0x7000);

    const std::string from_afar = with(two_balls, "C 0,0,10", "C 0,0,20");
    user.folder.write("balls.rt", from_afar);
    CHECK(user.sees(from_afar));
}

TEST_CASE("quitting with unsaved edits asks first") {
    User user;
    start_and_edit(user);
    user.presses("Escape");
    CHECK(sees_dialog(user));
    user.presses("Right Escape");
    CHECK(sees_dialog(user, false));
    SECTION("Enter saves") {
        user.desktop.close();
        CHECK(sees_dialog(user));
        user.presses("Return");
        CHECK(user.program().wait() == 0);
        CHECK(contents_of(user.folder / "balls.rt") == red_moved);
    }
    SECTION("only a fresh Ctrl+Q discards") {
        user.does("keydown ctrl+q sleep 1 keyup q keyup ctrl");  // Long enough for the key to repeat.
        CHECK(sees_dialog(user));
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
        start_and_edit(user);
        user.program().signal(number);
        CHECK(user.program().wait() == 0);
        CHECK(contents_of(user.folder / name) == red_moved);
        CHECK(user.output().find(name) != std::string::npos);
    }
    CHECK(contents_of(user.folder / "balls.rt") == two_balls);
}

TEST_CASE("edits to a scene with no file outlive even the display, in the state folder") {
    User user;
    start_and_edit(user, "- --size 640x360 <balls.rt");
    user.desktop.disconnect_program();
    CHECK(user.finds(".local/state/minirt/scene.recovered.rt", red_moved));
    user.program().wait();
}

TEST_CASE("edits here and changes on disk never overwrite each other unasked") {
    User user;
    start_and_edit(user);
    user.writes("balls.rt", red_painted);
    CHECK(sees_dialog(user));
    user.presses("Return");  // Keep my edits.
    CHECK(sees_dialog(user, false));
    user.presses("ctrl+s");
    CHECK(sees_dialog(user));
    user.presses("Return");  // Choose another name.
    user.does("type mine.rt");
    user.presses("Return");
    CHECK(user.finds("mine.rt", red_moved));
    CHECK(user.sees_title("mine.rt"));
    CHECK(contents_of(user.folder / "balls.rt") == red_painted);
}

TEST_CASE("a failed save says why, and keeps the edits and the window") {
    User user;
    user.folder.write("gone/balls.rt", two_balls);
    start_and_edit(user, "gone/balls.rt --size 640x360");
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
    REQUIRE(user.desktop.drop(user.folder / "balls.rt"));
    CHECK(sees_dialog(user));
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
    start_and_edit(user, "pipe --size 640x360");
    user.presses("ctrl+s");
    user.does("type v1.2");
    user.presses("Return");
    CHECK(user.finds("v1.2.rt", red_moved));
}

TEST_CASE("a file that goes counts as unsaved, and its return with the same bytes keeps the history") {
    User user;
    start_and_edit(user);
    user.presses("ctrl+s");
    CHECK(user.sees_title("balls.rt"));
    remove(user.folder / "balls.rt");
    CHECK(user.sees_title("balls.rt*"));
    user.writes("balls.rt", red_moved);
    CHECK(user.sees_title("balls.rt"));
    user.presses("ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", two_balls));
}

TEST_CASE("a reload never moves the selection to another object") {
    User user;
    user.start();
    user.presses("Tab");
    CHECK(user.sees_any(outline_colour));
    const std::string longer = with(two_balls, "sp 0,", "sp 6,0,0 1 9,9,9\nsp 0,");
    user.writes("balls.rt", longer);
    CHECK(user.sees(longer));
}
