#include <tbb/global_control.h>

#include <thread>

#include "app/window/actions/field_actions.hpp"
#include "app/window/actions/history_actions.hpp"
#include "app/window/actions/render_actions.hpp"
#include "app/window/files/opening.hpp"
#include "app/window/picture/outline.hpp"
#include "app/window/picture/viewport.hpp"
#include "app/window/ui/theme.hpp"
#include "minirt/render/post.hpp"
#include "minirt/scene/start_view.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string balls_on_floor = std::string(two_balls) + "pl 0,-2,0 0,1,0 200,200,200\n";

/// The window's state with no window. The thread sanitizer cannot see how TBB hands over work, so it gets one thread.
struct Windowless {
    void open(const std::string& text) {
        install(workspace, prepare(parse_scene(text), Strictness::normal));
        update_view_settings(workspace);
    }

    void set(std::string_view field, const Value& value) {
        REQUIRE(set_field(workspace, render_line, *describe(RenderSettings{}).find(field), value));
        workspace.editor.end_step();
    }

    std::string text() const {
        return workspace.file.document.text(workspace.editor.scene(), workspace.editor.unsaved());
    }

    tbb::global_control one_thread{tbb::global_control::max_allowed_parallelism, 1};
    Workspace workspace;
};

/// Runs the viewport until it is idle, and returns the sample counts that it showed on the way.
std::vector<int> come_to_rest(Viewport& viewport, const Shot& shot) {
    std::vector<int> counts;
    for (;;) {
        viewport.collect();
        const Time due = viewport.aim(shot, false);
        const std::optional<Accumulation::Progress> progress = viewport.progress();
        if (progress && (counts.empty() || counts.back() != progress->samples)) counts.push_back(progress->samples);
        if (due == never && std::ranges::none_of(viewport.workers(), &Worker::busy)) return counts;
        std::this_thread::sleep_for(Seconds(0.001));
    }
}

}  // namespace

TEST_CASE("R path traces up to the very image that -o writes, and is no edit") {
    const std::string options = "--size 240x160 --samples 5";
    User user;
    user.writes("balls.rt", balls_on_floor);
    user.start("balls.rt " + options);
    user.presses("r a d w Home");
    CHECK(user.sees(balls_on_floor, options + " --mode path", 0));
    user.clicks(120, 80);
    CHECK(user.sees_any(outline_colour));
    user.presses("ctrl+shift+a g");
    CHECK(user.sees(balls_on_floor, options + " --mode path --denoise off"));
    user.presses("r");
    CHECK(user.sees(balls_on_floor, options));
    CHECK(user.sees_title("balls.rt"));
}

TEST_CASE("the scene's render line starts the window, and the panel edits it") {
    const std::string scene = balls_on_floor + "render path samples=2  # mine\n";
    User user;
    user.writes("balls.rt", scene);
    user.start("balls.rt --size 480x720 --depth 1");
    CHECK(user.sees(scene, "--size 480x720 --depth 1", 100));
    user.presses("h");
    CHECK(user.sees_any(seen_as(theme::accent_fill)));
    user.does("mousemove 360 642 keydown ctrl click 1");
    REQUIRE(user.desktop.ping());
    user.does("keyup ctrl");
    user.types("-1.5\n");
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(scene, "samples=2", "samples=2 exposure=-1.5")));
}

TEST_CASE_METHOD(Windowless, "the panel's settings take over from the options, and can be undone") {
    workspace.view_options = {.samples = 3, .depth = 5};
    open(balls_on_floor);
    toggle_path_mode(workspace);
    CHECK_FALSE(has_unsaved_edits(workspace));
    set("samples", 256.0);
    CHECK(text() == balls_on_floor + "render path samples=256\n");
    CHECK((workspace.view.samples == 256 && workspace.view.depth == 5));
    CHECK_FALSE(workspace.editor.has_changed());  // So nothing is traced again for the line's sake.
    set("mode", std::string("flat"));
    CHECK((workspace.view.mode == DisplayMode::flat && workspace.view.samples == 16));
    undo(workspace);
    update_view_settings(workspace);
    CHECK((workspace.view.mode == DisplayMode::path && workspace.view.samples == 256));
    undo(workspace);
    CHECK(text() == balls_on_floor);
}

TEST_CASE_METHOD(Windowless, "a mode chosen by key lasts until a scene has its own") {
    open(balls_on_floor);
    toggle_path_mode(workspace);
    open(balls_on_floor);
    CHECK(workspace.view.mode == DisplayMode::path);
    open(balls_on_floor + "render march\n");
    CHECK(workspace.view.mode == DisplayMode::march);
    for (const DisplayMode mode : {DisplayMode::steps, DisplayMode::trace, DisplayMode::flat}) {
        next_display_mode(workspace);
        CHECK(workspace.view.mode == mode);
    }
}

TEST_CASE_METHOD(Windowless, "the automatic exposure stays through flight and edits, and is chosen for each scene") {
    const std::string dim = "C 0,0,10 0,0,-1 90\nL 0,0,10 0.02 255,255,255\npl 0,0,0 0,0,1 200,200,200\nrender path\n";
    open(dim);
    const std::optional<double> chosen = workspace.view.exposure;
    workspace.view.camera.direction = {0, 0, 1};
    REQUIRE(set_field(workspace, {Id::Kind::light}, *describe(PointLight{}).find("brightness"), 1.0));
    workspace.renderer->update(workspace.editor.scene(), workspace.editor.take_changed());
    update_view_settings(workspace);
    CHECK(workspace.view.exposure == chosen);
    open(with(dim, "0.02", "1"));
    CHECK(workspace.view.exposure < chosen);
}

TEST_CASE_METHOD(Windowless, "at rest samples only grow, and a new exposure or selection keeps them on show") {
    open(balls_on_floor + "sp 6,2,0 2 255,200,100 emit=20\nrender path samples=40 exposure=0\n");
    Shot shot{workspace.renderer, workspace.view, {72, 40}};
    shot.view.denoises = GENERATE(true, false);
    Viewport viewport;
    const auto is_final_picture = [&] {
        Framebuffer expected(shot.size.x, shot.size.y);
        shot.renderer->render(shot.view, expected);
        return viewport.picture() == expected;
    };
    const std::vector<int> counts = come_to_rest(viewport, shot);
    CHECK((counts.size() > 3 && std::ranges::is_sorted(counts)));
    CHECK(is_final_picture());

    shot.view.exposure = 1.5;
    viewport.aim(shot, false);
    CHECK_FALSE(viewport.is_moving());
    come_to_rest(viewport, shot);
    CHECK(is_final_picture());
    shot.view.marked = marking({Id{}});
    CHECK(come_to_rest(viewport, shot).empty());
    CHECK(std::ranges::count(viewport.picture().pixels, outline_colour) > 20);

    shot.view.marked.reset();
    shot.view.camera.position.x = 1;
    CHECK_FALSE(come_to_rest(viewport, shot).empty());
    CHECK(is_final_picture());
}
