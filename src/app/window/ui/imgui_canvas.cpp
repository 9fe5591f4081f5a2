#include "app/window/ui/imgui_canvas.hpp"

#include <imgui.h>

namespace minirt {
namespace {

SDL_Texture* upload_font(SDL_Renderer* renderer) {
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    SDL_Texture* font = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font, nullptr, pixels, 4 * width);  // It is white, so the order of the channels is no matter.
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    return font;
}

}  // namespace

ImGuiCanvas::ImGuiCanvas(const SDL_Surface& surface)
    : surface_(SDL_CreateRGBSurfaceWithFormatFrom(surface.pixels, surface.w, surface.h, surface.format->BitsPerPixel,
                                                  surface.pitch, surface.format->format),
               SDL_FreeSurface),
      renderer_(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer),
      font_(upload_font(renderer_.get())) {}

bool ImGuiCanvas::is_on(const SDL_Surface& surface) const {
    return surface_ && surface_->pixels == surface.pixels && surface_->w == surface.w && surface_->h == surface.h;
}

void ImGuiCanvas::draw(const ImDrawData& lists) const {
    for (int index = 0; index < lists.CmdListsCount; ++index) draw(*lists.CmdLists[index]);
    SDL_RenderFlush(renderer_.get());
}

void ImGuiCanvas::draw(const ImDrawList& list) const {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (command.ElemCount == 0 || SDL_RectEmpty(&clip) == SDL_TRUE) continue;
        SDL_RenderSetClipRect(renderer_.get(), &clip);
        const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
        SDL_RenderGeometryRaw(
            renderer_.get(), font_, &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col), stride,
            &first.uv.x, stride, list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
            list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
}

}  // namespace minirt
