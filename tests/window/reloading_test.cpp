#include <fmt/format.h>

#include <algorithm>

#include "app/window/picture/outline.hpp"
#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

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

TEST_CASE("edits here and changes on disk never overwrite each other unasked") {
    User user;
    user.starts_editing();
    user.writes("balls.rt", red_painted);
    CHECK(user.sees_dialog());
    user.presses("Return");  // Keep my edits.
    CHECK(user.sees_dialog(false));
    user.presses("ctrl+s");
    CHECK(user.sees_dialog());
    user.presses("Return");  // Choose another name.
    user.does("type mine.rt");
    user.presses("Return");
    CHECK(user.finds("mine.rt", red_moved));
    CHECK(user.sees_title("mine.rt"));
    CHECK(contents_of(user.folder / "balls.rt") == red_painted);
}

TEST_CASE("a file that goes counts as unsaved, and its return with the same bytes keeps the history") {
    User user;
    user.starts_editing();
    user.presses("ctrl+s");
    CHECK(user.sees_title("balls.rt"));
    remove(user.folder / "balls.rt");
    CHECK(user.sees_title("balls.rt*"));
    user.writes("balls.rt", red_moved);
    CHECK(user.sees_title("balls.rt"));
    user.presses("ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", two_balls));
}

TEST_CASE("a reload is a step that can be undone and redone, and each side of it saves its own text") {
    User user;
    user.start();
    user.presses("Delete ctrl+s");
    const std::string deleted = with(two_balls, "sp 0,0,0   4 255,0,0  # red\n", "");
    REQUIRE(user.finds("balls.rt", deleted));
    const std::string by_hand = with(deleted, "0,0,255", "0,255,0") + "# a comment\n";
    user.writes("balls.rt", by_hand);
    CHECK(user.sees(by_hand));
    user.presses("ctrl+z");
    CHECK(user.sees_title("balls.rt*"));
    CHECK(user.sees(deleted));
    user.presses("ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", two_balls));
    user.presses("ctrl+y ctrl+y");
    CHECK(user.sees_title("balls.rt*"));
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", by_hand));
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

TEST_CASE("undoing edits that were kept over a change on disk leaves the scene unsaved") {
    User user;
    user.starts_editing();
    user.writes("balls.rt", red_painted);
    CHECK(user.sees_dialog());
    user.presses("Return ctrl+z Escape");
    CHECK(user.sees_dialog());
    CHECK(user.sees_title("balls.rt*"));
}

TEST_CASE("a missing texture is tried again on coming back, and a repainted one on saving the same text") {
    User user;
    user.start();
    const std::string textured = with(two_balls, "# red", "texture=t.ppm diffuse=0 emit=0.5");
    user.writes("balls.rt", textured);
    CHECK(eventually([&] { return user.output().find("t.ppm") != std::string::npos; }));
    user.writes("t.ppm", "P3 1 1 255 2 200 4");
    // SDL overlooks a loss of focus that is brief by its own clock, so the user keeps trying.
    CHECK(eventually([&] {
        user.does(fmt::format("windowunmap --sync {0} sleep 0.3 windowmap --sync {0} windowfocus {0} sleep 0.3",
                              user.desktop.window()));
        return std::ranges::count(user.desktop.picture().pixels, 0x02C804) > 0;
    }));
    user.writes("t.ppm", "P3 1 1 255 2 4 200");
    user.writes("balls.rt", textured);
    CHECK(user.sees_any(0x0204C8));
}
