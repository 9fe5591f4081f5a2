#include <fmt/format.h>

#include <array>
#include <random>

#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

// No key here can quit, and none can type a path that leaves the folder.
// clang-format off
constexpr std::array soak_keys{
    "w", "a", "s", "d", "q", "e", "Tab", "shift+Tab", "Left", "Right", "Up", "Down", "Prior", "Next", "z", "x", "c",
    "v", "shift+z", "1", "2", "3", "4", "i", "j", "k", "l", "o", "p", "f", "Home", "space", "t", "ctrl+s",
    "ctrl+shift+s", "ctrl+z", "ctrl+y", "ctrl+d", "Delete", "Return", "bracketleft", "bracketright", "minus", "equal",
    "comma", "semicolon", "n", "h", "m", "alt+Left", "alt+Up", "ctrl+n", "ctrl+o", "r", "g", "u",
    "ctrl+t", "shift+t", "shift+space", "ctrl+Right", "ctrl+Up", "shift+Delete"};
// clang-format on

// Save as always leaves a dialog for Esc to close, even from a text box. The pause keeps it from passing for a repeat.
constexpr const char* harmless_escape = " getmouselocation sleep 0.003 key --delay 0 ctrl+shift+s Escape";

constexpr std::string_view soak_scene =
    "A 0.2 255,255,255\nC 0,2,9 @0,1,0 60\nC 0,9,0 0,-1,0 70\nL 2,4,3 0.6\nspot -3,5,0 1,-2,0 40 0.5\nsun 1,-2,3 0.3\n"
    "sky day\nmaterial m specular=1\npl 0,0,0 0,1,0 200,200,200 checker=9,9,9\nsp 0,1,0 2 255,0,0 material=m\n"
    "cy 3,1,0 0,1,0 1 2 0,0,255 material=glass\ntr -3,0,0 -2,0,0 -2,2,0 0,255,0\ntorus -2,1,2 0,1,0 1 0.3 9,9,9\n";

std::string random_input(std::mt19937& random, unsigned long window) {
    const auto below = [&](unsigned count) { return random() % count; };
    const unsigned kind = below(100);
    const unsigned x = below(640);
    const unsigned y = below(480);
    const unsigned button = 1 + below(3) * below(2);
    if (kind < 4) return harmless_escape;
    if (kind < 45) return fmt::format(" key --delay 0 {}", soak_keys.at(below(soak_keys.size())));
    if (kind < 70) return fmt::format(" mousemove {} {} mousedown 1 mouseup 1", x, y);
    if (kind < 82) return fmt::format(" mousemove {} {}", x, y);
    if (kind < 92) return fmt::format(" {} {}", kind < 86 ? "mousedown" : "mouseup", button);
    if (kind < 98) return fmt::format(" mousedown {0} mouseup {0}", 4 + below(2));
    return kind == 98 ? fmt::format(" windowsize {} {} {}", window, x + 1, y + 1)
                      : fmt::format(" windowsize {} 640 480", window);
}

long resident_kilobytes(pid_t process) {
    const std::string status = contents_of(fmt::format("/proc/{}/status", process));
    return std::stol(status.substr(status.find("VmRSS:") + 6));
}

/// Returns the program's memory after each batch of 25 events.
std::vector<long> soak(int events, unsigned seed) {
    std::mt19937 random(seed);
    User user;
    // The file dialogs have a row for the parent folder, and stray clicks on it must not climb out.
    std::string folder;
    for (int depth = 0; depth < 100; ++depth) folder += "d/";
    const std::filesystem::path other = user.folder.write(folder + "other.rt", two_balls);
    user.writes(folder + "soak.rt", soak_scene);
    user.start(folder + "soak.rt --size 640x480 --samples 2");
    user.presses("h");
    std::vector<long> memory;
    for (int done = 0; done < events; done += 25) {
        std::string batch;
        for (int count = 0; count < 24; ++count) batch += random_input(random, user.desktop.window());
        user.does(batch + " >/dev/null");
        INFO(batch);
        const unsigned kind = random() % 4;
        if (kind < 2)
            user.writes(folder + "soak.rt", soak_scene.substr(0, kind == 0 ? soak_scene.size() : random() % 200));
        const bool dropped = kind < 2 || user.desktop.drop({kind == 2 ? other : other.parent_path() / "soak.rt"});
        const bool answers = user.desktop.ping();
        if (!user.program().is_running())
            FAIL("the program ended with status " << user.program().wait() << " after saying:\n" << user.output());
        REQUIRE(answers);
        REQUIRE(dropped);
        memory.push_back(resident_kilobytes(user.program().id()));
    }
    user.does("mouseup 1 mouseup 2 mouseup 3");
    CHECK(user.program().is_running());
    return memory;
}

}  // namespace

TEST_CASE("random events neither crash nor hang the window") { soak(600, 1); }

// Run with: test_window '[soak]'
TEST_CASE("20,000 random events leave the window's memory as it was", "[.soak]") {
    const std::vector<long> memory = soak(20'000, 2);
    const auto quarter = std::ssize(memory) / 4;
    const long early = *std::max_element(memory.begin(), memory.begin() + quarter);
    const long late = *std::max_element(memory.end() - quarter, memory.end());
    WARN("most resident memory: " << early << " kB in the first quarter, " << late << " kB in the last");
    CHECK(late < early * 5 / 4);
}
