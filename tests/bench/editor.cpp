// Times what the window's main thread does for an edit, with the panel open, and prints JSON: bench_editor COUNT.
#include <fmt/format.h>
#include <imgui.h>

#include "app/window/actions/arrange_actions.hpp"
#include "app/window/actions/edit_actions.hpp"
#include "app/window/actions/group_actions.hpp"
#include "app/window/input/handles.hpp"
#include "app/window/ui/panel.hpp"
#include "bench/median_ms.hpp"

using namespace minirt;

namespace {

/// A window's state with a block of spheres, and its panel, which is laid out but never shown.
class Session {
  public:
    explicit Session(int count) {
        Scene scene;
        for (int index = 0; index < count; ++index) {
            const glm::ivec3 cell(index % 100, index / 100 % 100, -index / 10'000);
            add_element(scene, Body{.object = {Sphere{.position = cell}}});
        }
        workspace.editor = Editor(std::move(scene));
        workspace.renderer = std::make_shared<Renderer>(workspace.editor.scene());
        workspace.size = {960, 720};
        workspace.show_panel = true;
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        for (int font = 0; font < 3; ++font) io.Fonts->AddFontDefault();
        io.Fonts->Build();
        frame();
    }

    /// A command, and all that follows it until the picture can be drawn.
    template <class Command>
    double time_ms(int runs, Command command) {
        return median_ms(runs, [&] {
            command(workspace);
            workspace.editor.end_step();
            frame();
        });
    }

    Workspace workspace;

  private:
    void frame() {
        workspace.renderer->update(workspace.editor.scene(), workspace.editor.take_changed());
        ImGui::NewFrame();
        handles_of(workspace, projection_of(workspace));
        panel_.draw(workspace);
        ImGui::Render();
    }

    Panel panel_;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: bench_editor COUNT");
    Session session(std::stoi(argv[1]));
    const auto move = [](Workspace& workspace) { move_selection(workspace, {1, 0, 0}); };
    const double select_ms = session.time_ms(1, select_all);
    const double frame_ms = session.time_ms(101, [](Workspace&) {});
    const double group_ms = session.time_ms(1, group_selection);
    const double move_ms = session.time_ms(101, move);
    if (session.workspace.editor.scene().groups.at(0).value().pose.position.x < 60)
        throw std::runtime_error("it did not move");
    const double instance_ms = session.time_ms(11, instance_selection);
    fmt::print(R"({{"select_ms": {}, "frame_ms": {}, "group_ms": {}, "move_ms": {}, "instance_ms": {}}})", select_ms,
               frame_ms, group_ms, move_ms, instance_ms);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
