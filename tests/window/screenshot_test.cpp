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
