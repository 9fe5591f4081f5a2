#include "window/user.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "app/window/ui/theme.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt::testing {
namespace {

// The thread sanitizer cannot see how TBB hands over work. With one thread for tracing there is none to hand over,
// and the window's own threads still all run.
#ifdef MINIRT_THREAD_SANITIZER
constexpr const char* program_line = "'" MINIRT_PROGRAM "' --threads 1";
#else
constexpr const char* program_line = "'" MINIRT_PROGRAM "'";
#endif

}  // namespace

std::string with(std::string_view text, std::string_view old, std::string_view replacement) {
    return std::string(text).replace(text.find(old), old.size(), replacement);
}

Desktop& shared_desktop() {
    static Desktop desktop;
    return desktop;
}

User::User(const Desktop& on) : desktop(on) { folder.write("balls.rt", two_balls); }

User::~User() {
    if (!program_) return;
    program_->signal(SIGTERM);
    const int status = program_->wait();
    INFO(output());
    CHECK(status == expected_status);
    CHECK(output().find("Sanitizer") == std::string::npos);
    eventually([&] { return desktop.window() == 0; });
}

void User::start(const std::string& arguments, const std::string& title) {
    REQUIRE(eventually([&] { return desktop.window() == 0; }));
    // With xdotool 4, the key that ended the last program is sometimes left down. The 0 makes 9 a code, not a digit.
    for (const int code : desktop.held_keys()) does(fmt::format("keyup 0{} getmouselocation >/dev/null", code));
    program_ = std::make_unique<Process>(
        fmt::format(
            R"(DISPLAY={} SDL_VIDEODRIVER=x11 DBUS_SESSION_BUS_ADDRESS=disabled: HOME="$PWD" XDG_STATE_HOME= {} {} >output 2>&1)",
            desktop.name(), program_line, arguments),
        folder.path());
    eventually([&] { return desktop.title().ends_with(title) || !program_->is_running(); });
    INFO(output());
    REQUIRE(program_->is_running());
    does(fmt::format("windowmove {0} 0 0 windowfocus {0} mousemove 2 2", desktop.window()));
    REQUIRE(desktop.ping());
}

int User::runs(const std::string& arguments) const {
    return Process(fmt::format("{} {}", program_line, arguments), folder.path()).wait();
}

void User::starts_editing(const std::string& arguments) {
    start(arguments);
    presses("Right");
    REQUIRE(eventually([&] { return desktop.title().find('*') != std::string::npos; }));
}

void User::does(const std::string& commands) const {
    REQUIRE(Process(fmt::format("DISPLAY={} xdotool {}", desktop.name(), commands), folder.path()).wait() == 0);
}

void User::presses(const std::string& keys) const {
    // Each press and release go together, so that a busy machine does not turn a tap into a hold. A round trip and a
    // pause come first, since SDL takes a press within 2 ms of the same key's release for a repeat.
    std::istringstream list(keys);
    std::string commands;
    for (std::string key; list >> key;) commands += fmt::format("getmouselocation sleep 0.003 key --delay 0 {} ", key);
    does(commands + ">/dev/null");
}

void User::types(std::string_view text) const {
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
        if (end > 0) does(fmt::format("type -- '{}'", text.substr(0, end)));
        if (end < text.size()) presses(text[end] == '\t' ? "Tab" : "Return");
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void User::clicks(int x, int y) const { does(fmt::format("mousemove {} {} mousedown 1 mouseup 1", x, y)); }

void User::clicks_on(Pixel colour) const {
    REQUIRE(sees_any(colour));
    const Framebuffer seen = desktop.picture();
    const auto index =
        static_cast<int>(std::find(seen.pixels.rbegin(), seen.pixels.rend(), colour).base() - seen.pixels.begin() - 1);
    clicks(index % seen.width, index / seen.width);
}

void User::drags(int x, int y, int to_x, int to_y, int button) const {
    does(fmt::format("mousemove {0} {1} mousedown {4} mousemove {5} {6} mousemove {2} {3} mouseup {4}", x, y, to_x,
                     to_y, button, (x + to_x) / 2, (y + to_y) / 2));
}

void User::writes(const std::string& name, std::string_view text) const {
    rename(folder.write(".new", text), folder / name);
}

bool User::sees_title(const std::string& title) const {
    return eventually([&] { return desktop.title() == title + " - minirt"; });
}

bool User::sees_any(Pixel colour, bool present) const {
    return eventually([&] { return (std::ranges::count(desktop.picture().pixels, colour) > 0) == present; });
}

bool User::sees_dialog(bool open) const { return sees_any(seen_as(theme::accent_fill), open); }

bool User::finds(const std::string& name, std::string_view text) const {
    const bool found = eventually([&] { return contents_of(folder / name) == text; });
    if (!found) UNSCOPED_INFO(contents_of(folder / name));
    return found;
}

bool User::sees(std::string_view scene, const std::string& options, int strip) const {
    return sees_picture(image_of(scene, options), strip);
}

bool User::sees_file(const std::string& image) const { return sees_picture(read_image(folder / image), 60); }

bool User::sees_picture(const Framebuffer& expected, int strip) const {
    const std::ptrdiff_t skipped = strip * expected.width;
    return eventually([&] {
        const Framebuffer seen = desktop.picture();
        return seen.width == expected.width && seen.height == expected.height &&
               std::equal(seen.pixels.begin() + skipped, seen.pixels.end() - skipped,
                          expected.pixels.begin() + skipped);
    });
}

Framebuffer User::image_of(std::string_view scene, const std::string& options) const {
    const TemporaryFolder scratch;
    scratch.write("scene.rt", scene);
    REQUIRE(Process(fmt::format("{} scene.rt {} -o image.ppm 2>log", program_line, options), scratch.path()).wait() ==
            0);
    return read_image(scratch / "image.ppm");
}

}  // namespace minirt::testing
