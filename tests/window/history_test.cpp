// Undo and redo across reloads, with no display.

#include <fmt/format.h>

#include <random>

#include "app/window/actions/history_actions.hpp"
#include "app/window/files/opening.hpp"
#include "support/catch.hpp"

using namespace minirt;

namespace {

/// Each version has its own comment, and the sphere on a different line.
std::string version_text(int version, int diameter) {
    return fmt::format("# version {}{}sp 0,0,0  {} 9,9,9\n", version, std::string(1 + version % 3, '\n'), diameter);
}

Prepared prepared_version(int version) { return prepare(parse_scene(version_text(version, 1)), Strictness::normal); }

void resize_sphere(Editor& editor, int diameter) {
    editor.change(Id{}, get_element(parse_scene(version_text(0, diameter)).scene, Id{}));
    editor.end_step();
}

}  // namespace

TEST_CASE("edits and reloads undo and redo as one list of texts would") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 random(seed);
        Workspace workspace;
        install(workspace, prepared_version(0));
        std::vector<std::pair<int, int>> states{{0, 1}};  // A version and a diameter.
        std::size_t at = 0;
        const auto add_state = [&](int version, int diameter) {
            states.resize(++at);
            states.emplace_back(version, diameter);
        };
        for (int step = 2; step < 100; ++step) {
            const unsigned action = random() % 8;
            if (action == 0) {
                Prepared next = prepared_version(step);
                push_version(workspace, take_version(next), next.renderer);
                add_state(step, 1);
            } else if (action == 1) {
                resize_sphere(workspace.editor, step);
                add_state(states[at].first, step);
            } else if (action < 5) {
                undo(workspace);
                at -= at > 0 ? 1 : 0;
            } else {
                redo(workspace);
                at += at + 1 < states.size() ? 1 : 0;
            }
            CAPTURE(seed, step);
            REQUIRE(workspace.file.document.text(workspace.editor.scene(), workspace.editor.unsaved()) ==
                    version_text(states[at].first, states[at].second));
            REQUIRE(can_undo(workspace) == (at > 0));
            REQUIRE(can_redo(workspace) == (at + 1 < states.size()));
            REQUIRE(has_unsaved_work(workspace) == (at > 0));
        }
    }
}

TEST_CASE("past its budget, the history drops the oldest versions that have no edits") {
    const std::string long_comment = "#" + std::string(50'000, 'x') + '\n';
    const auto numbered = [&](int number) {
        Loaded loaded = parse_scene(long_comment + version_text(number, 1));
        return Version{Editor(std::move(loaded.scene)), loaded.document, static_cast<std::size_t>(number)};
    };
    History history(175'000);
    Version shown = numbered(0);
    for (int number = 1; number < 10; ++number) {
        if (number == 3) resize_sphere(shown.editor, 5);
        shown = history.push(std::move(shown), numbered(number));
    }
    std::vector<std::size_t> kept;
    while (history.can_undo()) {
        shown = history.undo(std::move(shown));
        kept.push_back(shown.baseline);
    }
    CHECK(kept == std::vector<std::size_t>{8, 7, 2});
}
