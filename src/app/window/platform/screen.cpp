#include "app/window/platform/screen.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/common.hpp>
#include <stdexcept>
#include <string_view>

#include "app/window/platform/text_input.hpp"
#include "minirt/platform/x11.hpp"

namespace minirt {
namespace {

template <class T>
T* sdl_checked(T* result) {
    if (result == nullptr) throw std::runtime_error(std::string("cannot show the window: ") + SDL_GetError());
    return result;
}

glm::ivec2 capped_to_display(const Resolution& size, double scale) {
    SDL_Rect room{0, 0, size.width, size.height};
    SDL_GetDisplayUsableBounds(0, &room);
    const glm::dvec2 wanted(size.width, size.height);
    return max(wanted * std::min({scale, room.w / wanted.x, room.h / wanted.y}) + 0.5, 1.0);
}

SDL_Window* open_window(glm::ivec2 size) {
    return sdl_checked(SDL_CreateWindow("minirt", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
}

}  // namespace

void start_video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // SDL would try Wayland, whose library prints an error of its own where it has nowhere to look. Otherwise X11 comes
    // first, since on GNOME's Wayland the window has a title bar only if SDL was built with libdecor.
    const bool may_have_wayland =
        std::getenv("XDG_RUNTIME_DIR") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
    SDL_SetHint("SDL_VIDEODRIVER", may_have_wayland ? "x11,wayland,kmsdrm,cocoa" : "x11,cocoa");
    // With no display SDL succeeds all the same, on a driver whose windows nobody sees.
    const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "offscreen";
    if (driver == "offscreen" || driver == "dummy") {
        throw std::runtime_error("there is no display to open a window on; use -o FILE to write an image instead");
    }
    if (driver != "x11") return;
    use_x11_modifiers();
    // X11 can share the surface's memory, which is quicker than SDL's default of a copy through OpenGL.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Screen::Screen(std::optional<Resolution> size)
    : window_(open_window(capped_to_display(size.value_or(Resolution{}), 1))), desktop_dpi_(x11_desktop_dpi(window_)) {
    start_managing_text_input();
    if (!size && text_scale() > density()) resize({}, text_scale() / density());
}

void Screen::resize(const Resolution& size, double scale) const {
    const glm::ivec2 capped = capped_to_display(size, scale);
    SDL_SetWindowSize(window(), capped.x, capped.y);
    SDL_SetWindowPosition(window(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

SDL_Surface& Screen::surface() const { return *sdl_checked(SDL_GetWindowSurface(window())); }

double Screen::density() const {
    int width = 1;
    SDL_GetWindowSize(window(), &width, nullptr);
    return static_cast<double>(size().x) / width;
}

float Screen::text_scale() const {
    // X11 counts in real pixels however dense the display is, so there the desktop's setting tells, or else the
    // hardware's dots per inch.
    if (desktop_dpi_) return std::clamp(*desktop_dpi_ / 96, 1.0F, 4.0F);
    float dpi = 96;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window()), nullptr, &dpi, nullptr);
    return density() > 1 ? static_cast<float>(density()) : std::clamp(std::floor(dpi / 24 + 0.1F) / 4, 1.0F, 3.0F);
}

glm::dvec2 Screen::drop_point() const {
    // SDL's drop events have no position, and on X11 it hears nothing of the pointer during a drag.
    glm::ivec2 pointer{};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    return (glm::dvec2(x11_pointer(window()).value_or(pointer)) + 0.5) * density();
}

void Screen::set_title(const std::string& title) const {
    if (title != SDL_GetWindowTitle(window())) SDL_SetWindowTitle(window(), title.c_str());
}

void Screen::set_full_screen(bool on) {
    if (on != full_screen_) SDL_SetWindowFullscreen(window(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    full_screen_ = on;
}

void Screen::draw(const Framebuffer& picture, glm::ivec2 full_size, glm::ivec2 area, Filter filter) const {
    if (picture.pixels.empty() || full_size != area) SDL_FillRect(&surface(), nullptr, 0);
    if (picture.pixels.empty()) return;
    const int height = full_size.y * area.x / full_size.x;
    blit(picture, surface(), {0, (area.y - height) / 2, area.x, height}, filter);
}

}  // namespace minirt
