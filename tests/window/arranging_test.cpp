// Selecting and arranging with the mouse, and on surfaces. Most of it needs a renderer but no window.

#include "app/window/actions/arrange_actions.hpp"
#include "app/window/input/dragging.hpp"
#include "app/window/input/handles.hpp"
#include "app/window/input/picking.hpp"
#include "app/window/picture/outline.hpp"
#include "app/window/ui/cutter_lines.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A scene on a floor, seen from above and in front, with its first element of some kind selected.
class Stage {
  public:
    explicit Stage(const std::string& lines, Id::Kind kind = Id::Kind::object) {
        Loaded loaded = parse_scene(lines + "\npl 0,0,0 0,1,0 9,9,9");
        REQUIRE(loaded.ok());
        workspace.file.document = std::move(loaded.document);
        workspace.editor = Editor(std::move(loaded.scene));
        workspace.editor.select(Id{kind, 0});
        workspace.renderer = std::make_shared<Renderer>(workspace.editor.scene());
        workspace.view.camera = {.position = {0, 8, 12}, .direction = {0, -2, -3}, .fov = 60};
        workspace.size = {800, 600};
    }

    dvec2 pixel_of(const dvec3& point) const { return projection_of(workspace).pixel_of(point).value_or(dvec2()); }

    /// Holds the selection by its dot, and moves the pointer as far as it is between two points.
    void slide(const dvec3& from, const dvec3& to, bool snaps = false) {
        const dvec2 dot = pixel_of(summary_of(workspace).pivot.value_or(dvec3()));
        REQUIRE(begin_drag(workspace, dot, Handle{}));
        for (const double share : {0.5, 1.0}) {
            if (workspace.drag)
                drag_to(workspace, *workspace.drag, dot + share * (pixel_of(to) - pixel_of(from)), snaps);
            first_line();
        }
        workspace.drag.reset();
    }

    /// Also brings the renderer up to date.
    std::string first_line() {
        Editor& editor = workspace.editor;
        workspace.renderer->update(editor.scene(), editor.take_changed());
        const std::string text = workspace.file.document.text(editor.scene(), editor.unsaved());
        return text.substr(0, text.find('\n'));
    }

    Workspace workspace;
};

std::string after(void (*command)(Workspace&), const std::string& lines, Id::Kind kind = Id::Kind::object) {
    Stage stage(lines, kind);
    command(stage.workspace);
    return stage.first_line();
}

const std::string block = "\nbox 3.1,1,0 0,1,0 2 2 2 9,9,9";

}  // namespace

TEST_CASE("End drops a thing on whatever is highest beneath it, or lifts it out of that") {
    CHECK(after(drop_selection, "sp 0,7.123,0 1 9,9,9") == "sp 0,0.5,0 1 9,9,9");
    CHECK(after(drop_selection, "sp 0,-0.3,0 1 9,9,9") == "sp 0,0.5,0 1 9,9,9");
    CHECK(after(drop_selection, "sp 3,9,0 1 9,9,9" + block) == "sp 3,2.5,0 1 9,9,9");
    CHECK(after(drop_selection, "cy 1.25,5,1.85 0,1,0 2 2 9,9,9" + block) == "cy 1.25,1,1.85 0,1,0 2 2 9,9,9");
    CHECK(after(drop_selection, "box 0,5,0 0,1,0 4 0.2 4 9,9,9\ncy 1.5,1,1.5 0,1,0 0.25 2 9,9,9") ==
          "box 0,2.1,0 0,1,0 4 0.2 4 9,9,9");
    CHECK(after(drop_selection, "sp 0,9,0 2 9,9,9\npl 0,3,0 0.6,0.8,0 9,9,9") == "sp 0,4.25,0 2 9,9,9");
    CHECK(after(drop_selection, "group g 0,9,0 0,1,0 scale=2\nsp 0,0,0 1 9,9,9 in=g", Id::Kind::group) ==
          "group g 0,1,0 0,1,0 scale=2");
    CHECK(after(drop_selection, "sp 0,-9,0 1 9,9,9") == "sp 0,-9,0 1 9,9,9");
}

TEST_CASE("growing keeps a thing standing, and one in mid-air where it is") {
    const auto grow = [](Workspace& workspace) { grow_selection(workspace, 1); };
    CHECK(after(grow, "sp 0,1,0 2 9,9,9") == "sp 0,1.1,0 2.2 9,9,9");
    CHECK(after(grow, "sp 0,3,0 2 9,9,9") == "sp 0,3,0 2.2 9,9,9");
    CHECK(after(grow, "sp 0,0,0 2 9,9,9") == "sp 0,0,0 2.2 9,9,9");
}

TEST_CASE("a dragged thing slides over the floor, and up on to what is in its way") {
    Stage stage("sp -2,0.5,0 1 9,9,9" + block);
    stage.slide({-2, 0, 0}, {-1, 0, 3});
    CHECK(stage.first_line() == "sp -1,0.5,3 1 9,9,9");
    stage.slide({-1, 0, 3}, {3.5, 2, 0.5});
    CHECK(stage.first_line() == "sp 3.5,2.5,0.5 1 9,9,9");
    centre_selection(stage.workspace);
    CHECK(stage.first_line() == "sp 3.1,2.5,0 1 9,9,9");
}

TEST_CASE("a thing whose foot is hidden does not jump on to what hides it") {
    Stage stage("sp 3.1,0.5,-2 1 9,9,9" + block);
    stage.slide({3.1, 0, -2}, {3.3, 0, -2});
    CHECK(stage.first_line() == "sp 3.3,0.5,-2 1 9,9,9");
}

TEST_CASE("a pip is sunk halfway, stays so from face to face, and snaps about the die's middle") {
    const std::string cuts = GENERATE("", " in=die role=cut");
    Stage stage("sp 3.1,2.2,0 0.4 9,9,9" + cuts + block + " in=die\ngroup die 0,0,0 0,1,0");
    sink_selection(stage.workspace);
    CHECK(stage.first_line() == "sp 3.1,2,0 0.4 9,9,9" + cuts);
    CHECK(cutter_lines(stage.workspace, projection_of(stage.workspace)).empty() == cuts.empty());
    stage.slide({3.1, 2, 0}, {3.73, 1.44, 1}, true);
    CHECK(stage.first_line() == "sp 3.7,1.4,1 0.4 9,9,9" + cuts);
    stage.slide({3.7, 1.4, 1}, {3.5, 1.3, 1});
    CHECK(stage.first_line() == "sp 3.5,1.3,1 0.4 9,9,9" + cuts);
}

TEST_CASE("a pip that touches another, as a new duplicate does, still slides on the die") {
    Stage top("sp 3.5,2,0 0.4 9,9,9\nsp 3.1,2,0 0.4 9,9,9" + block);
    top.slide({3.5, 2, 0}, {3.73, 1.44, 1}, true);
    CHECK(top.first_line() == "sp 3.7,1.4,1 0.4 9,9,9");
    Stage side("sp 3.5,1,1 0.4 9,9,9\nsp 3.1,1,1 0.4 9,9,9" + block);
    side.slide({3.5, 1, 1}, {3.73, 1.44, 1}, true);
    CHECK(side.first_line() == "sp 3.7,1.4,1 0.4 9,9,9");
}

TEST_CASE("a click takes the group, a double click its member, and a rectangle what is inside it") {
    Stage stage("group g -3,0,0 0,1,0\nsp 0,1,0 2 9,9,9 in=g\nL 0,4,0 1 9,9,9 in=g\ncopy g 0,0,0 0,1,0" + block);
    Workspace& workspace = stage.workspace;
    const Id group{Id::Kind::group, 0};
    const Id copy{Id::Kind::copy, 0};
    workspace.editor.select(std::nullopt);
    click_at(workspace, stage.pixel_of({-3, 1, 0}), false, false);
    CHECK(workspace.editor.selected_ids() == std::vector{group});
    CHECK(marker_at(workspace, stage.pixel_of({-3, 4, 0})) == Id{Id::Kind::light, 0});
    click_at(workspace, stage.pixel_of({0, 1, 0}), true, false);
    CHECK(workspace.editor.selected_ids() == std::vector{group, copy});
    click_at(workspace, stage.pixel_of({-3, 1, 0}), false, true);
    CHECK(workspace.editor.selected_ids() == std::vector{Id{}});
    select_within(workspace, {dvec2(0), stage.pixel_of({3, 0, 3})}, false);
    CHECK(workspace.editor.selected_ids() == std::vector{group, copy});
}

TEST_CASE("in the window, a rectangle selects and the handles turn and resize, each as one step") {
    User user;
    user.start();
    user.drags(60, 60, 560, 300);
    CHECK(user.sees_any(outline_colour));
    // The handles are now about 224,180. This is from the arc's middle to a quarter turn on.
    user.does("keydown ctrl");
    user.drags(173, 129, 173, 231);
    user.does("keyup ctrl");
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(with(two_balls, "sp 0,0,0", "sp -3,3,0"), "-6,0,0", "-3,-3,0")));
    user.presses("ctrl+z");
    user.does("keydown shift mousemove 128 180 click 1 keyup shift");
    user.drags(370, 130, 345, 155);  // The red ball's white square.
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", with(two_balls, "4 255,0,0", "2 255,0,0")));
}

TEST_CASE("panning, moving closer and the side view change only the view") {
    User user;
    user.start();
    user.does("keydown shift");
    user.drags(100, 100, 164, 100, 2);  // Nearer the screen's edge, the pointer would be warped.
    user.does("keyup shift");
    CHECK(eventually([&] { return user.desktop.picture().row(180)[420] > 0x300000; }));
    user.presses("Tab 9 ctrl+shift+a");
    CHECK(
        eventually([&] { return (user.desktop.picture().row(180)[420] | user.desktop.picture().row(180)[180]) == 0; }));
    user.does("mousemove 320 180 keydown ctrl click --repeat 6 --delay 1 4 keyup ctrl");
    CHECK(eventually([&] { return user.desktop.picture().row(180)[420] > 0x300000; }));
    CHECK(user.sees_title("balls.rt"));
}
