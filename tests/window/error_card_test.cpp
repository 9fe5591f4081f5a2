#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string faulty_line = "teapot 1 2 3\n";

/// The arguments of the desktop entry's command.
std::string desktop_arguments(const std::string& file) {
    const std::string entry = contents_of(MINIRT_SOURCE_DIR "/scripts/packaging/minirt.desktop");
    const std::size_t start = entry.find(' ', entry.find("\nExec="));
    return with(entry.substr(start, entry.find('\n', start) - start), "%f", file) + " --size 640x360";
}

}  // namespace

TEST_CASE("Esc closes the error card, and only then quits") {
    User user;
    user.start();
    user.writes("balls.rt", red_painted + faulty_line);
    CHECK(user.sees_any(seen_as(theme::error)));
    user.presses("Escape");
    CHECK(user.sees(two_balls));
    CHECK(user.program().is_running());
    user.presses("Escape");
    CHECK(user.program().wait() == 0);
}

TEST_CASE("a faulty version can be opened anyway, which holds for its reloads and loses none of its lines") {
    User user;
    user.start();
    user.writes("balls.rt", red_painted + faulty_line);
    user.clicks_on(seen_as(theme::accent_fill));
    CHECK(eventually([&] { return (user.desktop.picture().row(220)[320] & 0xFF00) > 0x7000; }));
    user.writes("balls.rt", faulty_line + std::string(two_balls));
    CHECK(eventually([&] { return (user.desktop.picture().row(220)[320] & 0xFF00) == 0; }));
    user.presses("Right ctrl+s");
    CHECK(user.finds("balls.rt", faulty_line + red_moved));
}

TEST_CASE("the desktop entry shows a faulty scene's errors, where a command exits") {
    User user;
    user.writes("balls.rt", red_painted + faulty_line);
    const std::string command =
        "DISPLAY=" + user.desktop.name() + " HOME=. XDG_STATE_HOME= '" MINIRT_PROGRAM "' balls.rt 2>log";
    CHECK(Process(command, user.folder.path()).wait() == 1);
    user.start(desktop_arguments("balls.rt") + " --samples 1");
    CHECK(user.sees_any(seen_as(theme::error)));
    SECTION("Enter opens it anyway") { user.presses("Return"); }
    SECTION("mending it opens it") { user.writes("balls.rt", red_painted); }
    CHECK(user.sees_title("balls.rt"));
    CHECK(user.sees_any(seen_as(theme::error), false));
}
