// Groups, copies, the clipboard, the list and the panel, in the real window.

#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string unlit_balls = "C 0,0,10 0,0,-1 90\nsp 0,0,0 4 255,0,0\nsp -6,1,0 2 0,0,255\n";

}  // namespace

TEST_CASE("a row of copies is made from the keyboard, and outlives its group") {
    User user;
    user.writes("balls.rt", unlit_balls);
    user.start("balls.rt --size 960x480 --samples 1");
    user.presses("ctrl+a ctrl+g F2");
    user.types("pair\n");
    user.presses("ctrl+shift+d Up ctrl+d ctrl+s");
    const std::string members = "C 0,0,10 0,0,-1 90\nsp 2.5,2,0 4 255,0,0 in=pair\nsp -3.5,3,0 2 0,0,255 in=pair\n";
    CHECK(user.finds(
        "balls.rt", members + "group pair -2.5,-2,0 0,1,0\ncopy pair 6.5,-1.8,0 0,1,0\ncopy pair 15.5,-1.6,0 0,1,0\n"));
    user.presses("Tab Delete ctrl+s");
    CHECK(user.finds("balls.rt", members + "group pair 6.5,-1.8,0 0,1,0\ncopy pair 15.5,-1.6,0 0,1,0\n"));
}

TEST_CASE("what is cut goes on the clipboard as text, and comes back") {
    User user;
    user.writes("balls.rt", unlit_balls);
    user.start();
    user.presses("Tab ctrl+x ctrl+s");
    const std::string rest = with(unlit_balls, "sp 0,0,0 4 255,0,0\n", "");
    CHECK(user.finds("balls.rt", rest));
    user.presses("ctrl+v Right ctrl+v ctrl+s");
    CHECK(user.finds("balls.rt", rest + "sp 0.2,0,0 4 255,0,0\nsp 0,0,0 4 255,0,0\n"));
}

TEST_CASE("keys are copied with their element") {
    const std::string scene = "C 0,0,10 0,0,-1 90\nsp 0,0,0 4 255,0,0 name=ball\nkey 1 ball diameter=2\n";
    User user;
    user.writes("balls.rt", scene);
    user.start();
    user.presses("ctrl+Right Tab ctrl+c ctrl+v ctrl+s");
    CHECK(user.finds("balls.rt", scene + "sp 0,0,0 4 255,0,0 name=ball2\nkey 1 ball2 diameter=2\n"));
}

TEST_CASE("typing over a mixed number sets it for all, and a slip gives each its own back") {
    User user;
    user.writes("balls.rt", unlit_balls);
    user.start("balls.rt --size 1280x720 --samples 1");
    user.presses("ctrl+a h");
    CHECK(user.sees_any(seen_as(theme::accent_fill)));
    const auto type_x = [&](std::string_view text) {
        user.does("mousemove 1090 424 keydown ctrl click 1");
        REQUIRE(user.desktop.ping());
        user.does("keyup ctrl");
        user.types(text);
    };
    type_x("3x\n");
    CHECK(user.sees_any(seen_as(theme::error)));
    CHECK(user.sees_title("balls.rt"));
    type_x("3\n");
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(with(unlit_balls, "sp 0,", "sp 3,"), "-6,", "3,")));
    user.presses("ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", unlit_balls));
}
