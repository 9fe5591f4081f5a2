#include <csignal>

#include "app/window/ui/theme.hpp"
#include "minirt/image/image_file.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Starts a screenshot that would outlast any test, and waits for its progress card.
void start_endless_screenshot(User& user) {
    std::string scene = with(two_balls, "A 0.5", "A 1") + "pl 0,0,-5 0,0,1 9,9,9\n";
    for (int light = 0; light < 100; ++light) scene += "L 0," + std::to_string(light) + ",20 0.001 255,255,255\n";
    user.writes("balls.rt", scene);
    user.start("balls.rt --size 1280x720 --samples 4096");
    user.presses("Return");
    REQUIRE(user.sees_any(seen_as(theme::field)));
}

}  // namespace

TEST_CASE("a screenshot is the refined picture beside the panel with no overlays, and overwrites nothing") {
    User user;
    user.writes("balls-001.png", "mine");
    user.start("balls.rt --size 960x360");
    user.presses("Tab h Right Return ctrl+q ctrl+q");
    CHECK(user.program().wait() == 0);
    CHECK(contents_of(user.folder / "balls-001.png") == "mine");
    CHECK(read_image(user.folder / "balls-002.png") == user.image_of(red_moved));
}

TEST_CASE("each screenshot is of the moment at which it was asked for") {
    const std::string options = "--size 640x360 --samples 64";
    User user;
    user.start("balls.rt " + options);
    user.program().signal(SIGSTOP);  // So that the edits come before either screenshot is done.
    user.presses("Return Right Return Delete ctrl+q ctrl+q");
    user.program().signal(SIGCONT);
    CHECK(user.program().wait() == 0);
    CHECK(read_image(user.folder / "balls-001.png") == user.image_of(two_balls, options));
    CHECK(read_image(user.folder / "balls-002.png") == user.image_of(red_moved, options));
}

TEST_CASE("edits show while a screenshot renders, and Esc cancels it") {
    User user;
    start_endless_screenshot(user);
    const auto middle = [&] { return user.desktop.picture().row(360)[640]; };
    CHECK(eventually([&] { return middle() > 0x700000; }));
    user.presses("Delete");
    CHECK(eventually([&] { return middle() < 0x700000; }));
    CHECK(user.sees_any(seen_as(theme::field)));
    user.presses("ctrl+z Escape");
    CHECK(user.sees_any(seen_as(theme::field), false));
    CHECK(user.program().is_running());
    user.presses("Escape");
    CHECK(user.program().wait() == 0);
    CHECK_FALSE(exists(user.folder / "balls-001.png"));
}

TEST_CASE("quitting waits for a screenshot only until it is cancelled") {
    User user;
    start_endless_screenshot(user);
    user.presses("ctrl+q Delete");
    REQUIRE(user.desktop.ping());
    CHECK(user.sees_title("balls.rt"));
    SECTION("by a signal") { user.program().signal(SIGINT); }
    SECTION("by its button") { user.clicks_on(seen_as(theme::field)); }
    SECTION("by closing the window") { user.desktop.close(); }
    CHECK(user.program().wait() == 0);
    CHECK_FALSE(exists(user.folder / "balls-001.png"));
}

TEST_CASE("a photo has the size, samples and file that were typed, in any mode") {
    const std::string mode = GENERATE("trace", "path");
    const std::string name = GENERATE("mine.png", "mine.pfm");
    User user;
    user.start("balls.rt --size 640x480 --samples 1 --mode " + mode);
    user.presses("ctrl+p");
    user.types(name + "\t96\t128/2\t5\n");
    user.presses("ctrl+q");
    CHECK(user.program().wait() == 0);
    const std::string options = " --size 96x64 --samples 5 2>log --mode " + mode;
    REQUIRE(user.runs("balls.rt -o theirs-" + name + options) == 0);
    CHECK((contents_of(user.folder / name) == contents_of(user.folder / ("theirs-" + name))));
}

TEST_CASE("the photo dialog refuses what cannot be done, and replaces a file only when told to") {
    User user;
    user.writes("mine.png", "mine");
    user.folder.write("red.ppm", std::string_view("P6 1 1 255\n\xC8\x01\x02"));
    user.writes("balls.rt", with(two_balls, "0,0,255", "0,0,255 texture=red.ppm"));
    user.start("balls.rt --size 640x480 --samples 1");
    for (const char* typed : {"a.gif\n", "red.ppm\n", "nowhere/a.png\n", "a\t0\n", "a\t9\t16385\n", "a\t9\t9\t1.5\n"}) {
        INFO(typed);
        user.presses("ctrl+p");
        user.types(typed);
        CHECK(user.sees_any(seen_as(theme::error)));
        user.presses("Escape");
        CHECK(user.sees_dialog(false));
    }
    user.presses("ctrl+p");
    user.types("mine\t8\t6\n");
    CHECK(user.sees_any(seen_as(theme::error)));  // The Replace button.
    CHECK(contents_of(user.folder / "mine.png") == "mine");
    user.clicks_on(seen_as(theme::error));
    REQUIRE(eventually([&] { return contents_of(user.folder / "mine.png") != "mine"; }));
    CHECK(read_image(user.folder / "mine.png").width == 8);
    CHECK_FALSE(exists(user.folder / "a.png"));
}
