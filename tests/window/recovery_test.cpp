// What becomes of unsaved edits when the program is killed.

#include <algorithm>
#include <csignal>

#include "app/window/ui/theme.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// The text of each running copy below `folder`. Files come and go meanwhile.
std::vector<std::string> copies_in(const std::filesystem::path& folder) {
    std::vector<std::string> texts;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error); entry != end(entry);
         entry.increment(error)) {
        if (entry->path().filename() == "scene.rt") texts.push_back(contents_of(entry->path()));
    }
    return texts;
}

bool keeps_copies(const User& user, const std::vector<std::string>& texts) {
    return eventually([&] { return copies_in(user.folder / ".local/state/minirt") == texts; });
}

void crash(User& user) {
    user.program().signal(SIGKILL);
    REQUIRE(user.program().wait() == 128 + SIGKILL);
}

void crash_after_editing(User& user, const std::string& arguments, const std::string& edited) {
    user.starts_editing(arguments);
    REQUIRE(keeps_copies(user, {edited}));
    crash(user);
}

void restore(User& user, const std::string& arguments, const std::string& title) {
    user.start(arguments);
    REQUIRE(user.sees_dialog());
    user.presses("Return");
    REQUIRE(user.sees_title(title));
}

const std::string balls = "balls.rt --size 640x360";

}  // namespace

TEST_CASE("edits outlive a kill, and stay on offer until they are saved") {
    User user;
    crash_after_editing(user, balls, red_moved);

    user.start();
    CHECK(user.sees_dialog());
    user.presses("Escape Escape");  // Ask next time, and quit.
    CHECK(user.program().wait() == 0);

    restore(user, balls, "balls.rt*");
    user.presses("ctrl+z");
    CHECK(user.sees_title("balls.rt"));
    user.presses("Escape");
    CHECK(user.program().wait() == 0);

    restore(user, balls, "balls.rt*");
    user.presses("Right");
    const std::string moved_twice = with(two_balls, "sp 0,", "sp 0.4,");
    CHECK(keeps_copies(user, {moved_twice}));
    CHECK(contents_of(user.folder / "balls.rt") == two_balls);
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", moved_twice));
    CHECK(keeps_copies(user, {}));
}

TEST_CASE("the recovery copy goes when the edits are undone or discarded") {
    User user;
    user.starts_editing();
    CHECK(keeps_copies(user, {red_moved}));
    user.presses("ctrl+z");
    CHECK(keeps_copies(user, {}));
    user.presses("ctrl+y");
    CHECK(keeps_copies(user, {red_moved}));
    user.presses("ctrl+q ctrl+q");
    CHECK(user.program().wait() == 0);
    CHECK(is_empty(user.folder / ".local/state/minirt"));
}

TEST_CASE("restored edits find their textures, and do not replace a newer file unasked") {
    User user;
    const std::string textured = with(two_balls, "# red", "texture=./t.ppm diffuse=0 emit=0.5");
    const std::string edited = with(textured, "sp 0,", "sp 0.2,");
    user.folder.write("sub/t.ppm", "P3 1 1 255 2 200 4");
    user.writes("sub/s.rt", textured);
    crash_after_editing(user, "sub/s.rt --size 640x360", edited);

    user.writes("sub/s.rt", two_balls);
    create_symlink("sub/s.rt", user.folder / "link.rt");
    restore(user, "link.rt --size 640x360", "link.rt*");
    CHECK(user.sees_any(0x02C804));
    user.presses("ctrl+s");
    CHECK(user.sees_dialog());
    CHECK(contents_of(user.folder / "sub/s.rt") == two_balls);
    user.clicks_on(seen_as(theme::error));  // Replace.
    CHECK(user.finds("sub/s.rt", edited));
}

TEST_CASE("a scene that no longer opens says where its edits are") {
    User user;
    crash_after_editing(user, balls, red_moved);
    user.writes("balls.rt", "");
    user.start("--desktop " + balls + " --samples 1");
    const std::string output = user.output();
    const std::size_t start = output.find(" are in ") + 8;
    CHECK(contents_of(output.substr(start, output.find('\n', start) - start)) == red_moved);
}

TEST_CASE("edits to a scene with no file are offered with the demo") {
    User user;
    crash_after_editing(user, "- --size 640x360 <balls.rt", red_moved);
    restore(user, "--size 320x180 --samples 1", "untitled*");
    user.presses("ctrl+s Return");
    CHECK(user.finds("scene.rt", red_moved));
    CHECK(keeps_copies(user, {}));
}

TEST_CASE("files named .recovered.rt are offered newest first, and go once discarded or saved") {
    User user;
    user.writes("balls.recovered.rt", red_painted);
    user.writes("balls.recovered-2.rt", red_moved);
    const auto written = last_write_time(user.folder / "balls.rt");
    last_write_time(user.folder / "balls.recovered.rt", written + std::chrono::seconds(2));
    last_write_time(user.folder / "balls.recovered-2.rt", written + std::chrono::seconds(1));
    user.start();
    user.clicks_on(seen_as(theme::error));  // Discard.
    CHECK(eventually([&] { return !exists(user.folder / "balls.recovered.rt"); }));
    user.presses("Return");
    CHECK(user.sees_title("balls.rt*"));
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", red_moved));
    CHECK(eventually([&] { return !exists(user.folder / "balls.recovered-2.rt"); }));
}

TEST_CASE("with nowhere for a recovery copy the window says so, and keeps trying") {
    User user;
    user.writes(".local", "a file in the way");
    user.starts_editing("- --size 640x360 <balls.rt");
    CHECK(eventually([&] { return user.output().find("no recovery copy") != std::string::npos; }));
    CHECK(user.sees_any(seen_as(theme::error)));
    remove(user.folder / ".local");
    CHECK(keeps_copies(user, {red_moved}));
}
