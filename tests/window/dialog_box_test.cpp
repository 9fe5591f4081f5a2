#include "app/window/ui/dialog_box.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "app/window/ui/fonts.hpp"
#include "app/window/ui/theme.hpp"
#include "support/catch.hpp"

using namespace minirt;

TEST_CASE("a dialog's buttons are whole, at any scale and in a small window") {
    for (const float scale : {1.0F, 1.25F, 1.75F, 3.0F}) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        const Fonts fonts(scale);
        theme::apply(scale);
        for (const float width : {280.0F, 380.0F, 440.0F, 1280.0F}) {
            ImGui::GetIO().DisplaySize = {width * scale, width * scale / 2};
            std::optional dialog = Dialog{.title = "room.rt exists already",
                                          .safe = {"Choose another name"},
                                          .risky = {{"Replace"}},
                                          .quit_key_discards = true};
            DialogBox box;
            for (int frame = 0; frame < 6; ++frame) {
                ImGui::NewFrame();
                box.draw(dialog);
                ImGui::Render();
            }
            const ImGuiWindow& window = *ImGui::FindWindowByName("dialog");
            CAPTURE(scale, width);
            CHECK(window.Pos.x >= 0);
            CHECK(window.Pos.x + window.Size.x <= width * scale);
            CHECK(window.DC.CursorMaxPos.x <= window.WorkRect.Max.x);
            CHECK(window.DC.CursorMaxPos.y <= window.InnerClipRect.Max.y);
        }
        ImGui::DestroyContext();
    }
}
