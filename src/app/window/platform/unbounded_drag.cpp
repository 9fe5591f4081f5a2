#include "app/window/platform/unbounded_drag.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace minirt {
namespace {

/// The part of the window's display in which the pointer is left alone.
SDL_Rect free_area(SDL_Window* window) {
    SDL_Rect display{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &display);
    const int margin = std::min(display.w, display.h) / 16;
    return {display.x + margin, display.y + margin, display.w - 2 * margin, display.h - 2 * margin};
}

}  // namespace

UnboundedDrag::UnboundedDrag(const SDL_MouseButtonEvent& press)
    : window_(SDL_GetWindowFromID(press.windowID)),
      start_(press.x, press.y),
      last_(start_),
      is_relative_(std::string_view(SDL_GetCurrentVideoDriver()) == "wayland" &&
                   SDL_SetRelativeMouseMode(SDL_TRUE) == 0) {}

UnboundedDrag::~UnboundedDrag() {
    if (is_relative_) SDL_SetRelativeMouseMode(SDL_FALSE);
    if (has_warped_) SDL_WarpMouseInWindow(window_, start_.x, start_.y);
}

glm::ivec2 UnboundedDrag::motion(const SDL_MouseMotionEvent& event) {
    if (is_relative_) return {event.xrel, event.yrel};
    const glm::ivec2 moved = glm::ivec2(event.x, event.y) - std::exchange(last_, {event.x, event.y});
    const SDL_Rect area = free_area(window_);
    // A warp arrives as a jump, some events later. A virtual machine then jumps back to where its pointer is.
    const bool is_jump = has_warped_ && (std::abs(moved.x) > area.w / 3 || std::abs(moved.y) > area.h / 3);
    SDL_Point pointer{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    if (SDL_PointInRect(&pointer, &area) == SDL_FALSE) {
        SDL_WarpMouseGlobal(area.x + area.w / 2, area.y + area.h / 2);
        has_warped_ = true;
    }
    return is_jump ? glm::ivec2(0) : moved;
}

}  // namespace minirt
