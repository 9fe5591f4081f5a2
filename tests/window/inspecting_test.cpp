#include "minirt/format/subject.hpp"
#include "minirt/image/image_file.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr Pixel lit_ray = 0xFFE040;
constexpr Pixel blocked_ray = 0xFF4040;

}  // namespace

TEST_CASE("a pinned pixel's rays follow edits, until Esc") {
    User user;
    user.start();
    user.presses("y");
    user.clicks(350, 200);
    CHECK(user.sees_any(lit_ray));
    CHECK(user.sees_title("balls.rt"));
    user.writes("balls.rt", std::string(two_balls) + "sp 0.6,1,3.8 1 0,255,0\n");
    CHECK(user.sees_any(blocked_ray));
    CHECK(user.sees_any(lit_ray, false));
    user.presses("Escape");
    CHECK(user.sees_any(blocked_ray, false));
}

TEST_CASE("the tree's boxes show level by level, and the debug views in turn") {
    User user;
    user.start();
    user.presses("b");
    CHECK(user.sees_any(0x40E0D0));
    user.presses("b b period");
    CHECK(user.sees(two_balls, "--size 640x360 --mode normal"));
}

TEST_CASE("a comparison in the window follows the picture's file") {
    User user;
    write_image(user.image_of(red_painted, "--size 640x360 --samples 1"), user.folder / "mine.bmp");
    user.start("balls.rt --compare mine.bmp --window");
    const auto middle = [&] { return user.desktop.picture().row(180)[370]; };
    CHECK(eventually([&] { return middle() >> 16 == 255 && (middle() & 255) > 100; }));
    write_image(user.image_of(two_balls, "--size 640x360 --samples 1"), user.folder / "mine.bmp");
    CHECK(eventually([&] { return middle() == 0; }));
    user.presses("Escape");
    CHECK(user.sees(two_balls));
}

TEST_CASE("a new scene keeps to the subject") {
    User user;
    user.start();
    user.presses("ctrl+n");
    CHECK(user.sees_title("untitled"));
    user.presses("ctrl+s");
    REQUIRE(user.sees_dialog());
    user.types((user.folder / "new.rt").string() + "\n");
    REQUIRE(user.sees_title("new.rt"));
    CHECK(to_text(check_subject(user.folder / "new.rt", SubjectEdition::current)).empty());
}
