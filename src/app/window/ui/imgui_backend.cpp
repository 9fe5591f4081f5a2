#include "app/window/ui/imgui_backend.hpp"

#include <imgui.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace minirt {

ImGuiBackend::ImGuiBackend(const Screen& screen) : screen_(screen) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;  // It would keep the program awake.
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;  // Each press and release gets a frame of its own anyway.
    ImGui_ImplSDL2_InitForSDLRenderer(screen.window(), nullptr);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(screen.window());
#endif
}

ImGuiBackend::~ImGuiBackend() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiBackend::feed(const SDL_Event& event) {
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if (event.type == SDL_MOUSEMOTION)
        pointer_ = (glm::dvec2(event.motion.x, event.motion.y) + 0.5) * screen_.density();
    if (is_button) pointer_ = (glm::dvec2(event.button.x, event.button.y) + 0.5) * screen_.density();
    if (is_button && event.button.button == SDL_BUTTON_LEFT) left_down_ = event.type == SDL_MOUSEBUTTONDOWN;
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void ImGuiBackend::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = screen_.size();
    const glm::vec2 pointer = pointer_;
    io.DisplaySize = {size.x, size.y};
    io.DisplayFramebufferScale = {1, 1};
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer.x, pointer.y);
#else
    // This version asks for the mouse and the modifiers as they are now, which is ahead of the events in the queue.
    io.MousePos = {pointer.x, pointer.y};
    io.MouseDown[0] = left_down_;
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
#endif
    ImGui::NewFrame();
}

void ImGuiBackend::draw() {
    if (!canvas_ || !canvas_->is_on(screen_.surface())) canvas_.emplace(screen_.surface());
    canvas_->draw(*ImGui::GetDrawData());
}

}  // namespace minirt
