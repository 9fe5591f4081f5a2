// The parts of the window that need no display.

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <thread>

#include "app/window/input/commands.hpp"
#include "app/window/input/keyboard.hpp"
#include "app/window/picture/frame_stats.hpp"
#include "app/window/picture/outline.hpp"
#include "app/window/picture/pacing.hpp"
#include "app/window/ui/help.hpp"
#include "app/window/workspace.hpp"
#include "minirt/edit/transform.hpp"
#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;

TEST_CASE("docs/controls.md holds the command table, row for row") {
    const std::string page = testing::contents_of(MINIRT_SOURCE_DIR "/docs/controls.md");
    for (const CommandGroup& group : command_groups()) {
        std::string table = fmt::format("## {}\n\n| Input | Action |\n|---|---|\n", group.title);
        for (const Command& command : group.commands) {
            std::string keys(command.gesture);
            for (const Key& key : command.keys) keys += fmt::format("{}`{}`", keys.empty() ? "" : " ", label_of(key));
            table += fmt::format("| {} | {} |\n", keys, command.help);
        }
        INFO(table);
        CHECK(page.find(table + '\n') != std::string::npos);
    }
}

TEST_CASE("the help shows every group of commands once") {
    for (const CommandGroup& group : command_groups()) {
        std::ptrdiff_t count = 0;
        for (const HelpPage& page : help_pages)
            count += std::ranges::count(page.left, group.title) + std::ranges::count(page.right, group.title);
        CHECK(count == 1);
    }
}

TEST_CASE("no two commands share a key or a name") {
    std::set<std::string> taken;
    for (const CommandGroup& group : command_groups()) {
        for (const Command& command : group.commands) {
            CHECK(&command_named(command.name) == &command);
            for (const Key& key : command.keys) CHECK(taken.insert(label_of(key)).second);
        }
    }
}

TEST_CASE("a tap is one step, however late its release is read") {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    REQUIRE(SDL_Init(SDL_INIT_EVENTS) == 0);
    Workspace workspace{.editor = Editor(parse_scene("sp 0,0,0 2 9,9,9").scene)};
    workspace.editor.select(Id{Id::Kind::object, 0});
    Keyboard keyboard;
    SDL_Event event{.key = {.type = SDL_KEYUP, .keysym = {SDL_SCANCODE_RIGHT}}};
    keyboard.press(event.key, workspace, false);
    SDL_PushEvent(&event);
    std::this_thread::sleep_for(Seconds(0.35));
    keyboard.advance(workspace);
    CHECK(place_of(workspace.editor.selected().value_or(Element())) == dvec3(0.2, 0, 0));
    SDL_Quit();
}

TEST_CASE("the resolution drops only as far as it must, and comes back") {
    AdaptiveScale scale;
    const auto settle = [&](double whole_frame) {
        for (int frame = 0; frame < 20; ++frame)
            scale.record(scale.share(), Seconds(whole_frame * scale.share() * scale.share()));
        return scale.share();
    };
    CHECK(settle(0.010) == 1);
    scale.record(1, Seconds(0.030));
    CHECK(scale.share() == 1);
    CHECK(settle(0.064) == Approx(0.47).margin(0.03));
    CHECK(settle(60) == 0.125);
    CHECK(settle(0.010) == 1);
}

TEST_CASE("refining covers every row of each pass, and ends on the samples asked for") {
    const int samples = GENERATE(1, 2, 16, 100, 4096);
    const double cost = GENERATE(1e-4, 0.05, 30.0);
    Refinement refinement(samples, 1000, Seconds(cost), false);
    int pass = 0;
    int row = 1000;
    while (const std::optional<Refinement::Piece> piece = refinement.next()) {
        REQUIRE(piece->band.begin == (row >= 1000 ? 0 : row));
        REQUIRE((row >= 1000 ? piece->samples > pass : piece->samples == pass));
        pass = piece->samples;
        row = piece->band.end;
        refinement.record(Seconds(cost * pass * (std::min(row, 1000) - piece->band.begin) / 1000));
    }
    CHECK(pass == samples);
    CHECK(row >= 1000);
}

TEST_CASE("the outline rings the marked pixels and leaves them be") {
    Framebuffer picture(5, 4);
    picture.row(0)[1] = mark_bit | 7;
    draw_outline(picture, 0, 99, 1);
    const Pixel o = outline_colour;
    CHECK(std::ranges::equal(
        picture.pixels, std::vector<Pixel>{o, mark_bit | 7, o, 0, 0, o, o, o, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
}

TEST_CASE("the statistics time frames in motion, not the pauses between") {
    FrameStats stats;
    const auto at = [](double ms) { return Time(Seconds(ms / 1000)); };
    stats.record({at(1000), at(995), 1}, at(1010));
    stats.record({at(1005), {}, 0.5}, at(1030));
    stats.record({at(9000), {}, 0.25}, at(9040));
    CHECK(stats.json() ==
          R"({"frames": 3, "frame_ms": 20.00, "frame_ms_p99": 40.00, "scale": 0.500, "latency_ms": 15.00})");
}
