#include "app/window/ui/fonts.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "app/window/ui/theme.hpp"

namespace minirt {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char regular_face[] =
#include "font_Regular.inc"
    ;
constexpr char bold_face[] =
#include "font_SemiBold.inc"
    ;
// NOLINTEND(modernize-avoid-c-arrays)

/// Latin, Greek and Cyrillic for names, then punctuation and arrows.
constexpr std::array<ImWchar, 11> glyph_ranges{0x20,   0x17F,  0x386,  0x3CE,  0x400, 0x45F,
                                               0x2013, 0x2026, 0x2190, 0x2193, 0};

/// Beyond this many, characters that are no longer on show are dropped, so that rebuilding the atlas stays quick.
constexpr std::size_t max_kept_characters = 500;

/// Those shown since the last update that the built-in fonts lack.
std::set<char32_t> shown_characters;

bool is_built_in(char32_t character) {
    if (character <= 0xFF) return true;
    if (ImGui::GetFont() == theme::fixed_width_font()) return false;
    for (std::size_t first = 0; glyph_ranges.at(first) != 0; first += 2) {
        if (character >= glyph_ranges.at(first) && character <= glyph_ranges.at(first + 1)) return true;
    }
    return false;
}

ImFontConfig font_config() {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.15F;
    return config;
}

void add_font(std::span<const char> face, float size) {
    const ImFontConfig config = font_config();
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(face.data()), static_cast<int>(face.size()), size,
                                               &config, glyph_ranges.data());
}

void add_fixed_width_font(float size) {
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 1;
    ImGui::GetIO().Fonts->AddFontDefault(&config);
}

/// Adds its characters to the font that was added last.
void merge_font(const SystemFont& font, float size, const ImWchar* ranges) {
    ImFontConfig config = font_config();
    config.MergeMode = true;
    config.FontNo = font.index;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(font.file.get(), static_cast<int>(font.file_size), size, &config,
                                               ranges);
}

std::vector<ImWchar> ranges_of(const SystemFont& font) {
    std::vector<ImWchar> ranges;
    for (const char32_t character : font.characters) ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
    ranges.push_back(0);
    return ranges;
}

}  // namespace

Fonts::Fonts(float scale) : scale_(scale) { build_atlas(); }

bool Fonts::update() {
    const bool has_changed = finder_.deliver();
    std::set<char32_t> shown = std::exchange(shown_characters, {});
    if (finder_.busy() || std::ranges::includes(requested_, shown)) return has_changed;
    if (requested_.size() > max_kept_characters) requested_.clear();
    requested_.merge(shown);
    finder_.post([this, characters = requested_](const std::stop_token&) {
        return Worker::Sequel([this, found = find_system_fonts(characters)] {
            fallbacks_ = found;
            build_atlas();
        });
    });
    return has_changed;
}

void Fonts::build_atlas() {
    ImGui::GetIO().Fonts->Clear();
    fallback_ranges_.clear();
    for (const SystemFont& font : fallbacks_) fallback_ranges_.push_back(ranges_of(font));
    const auto merge_fallbacks = [&](float size) {
        for (std::size_t i = 0; i < fallbacks_.size(); ++i) merge_font(fallbacks_[i], size, fallback_ranges_[i].data());
    };
    for (const std::span<const char> face : {std::span<const char>(regular_face), std::span<const char>(bold_face)}) {
        add_font(face, font_size(scale_));
        merge_fallbacks(font_size(scale_));
    }
    const float fixed_width_size = 13 * std::round(scale_);  // A bitmap font, sharp only at multiples of 13.
    add_fixed_width_font(fixed_width_size);
    merge_fallbacks(fixed_width_size);
    ImGui::GetIO().Fonts->Build();
}

void request_glyphs(std::string_view text) {
    for (const char *next = text.data(), *end = next + text.size(); next < end;) {
        unsigned character = 0;
        next += std::max(ImTextCharFromUtf8(&character, next, end), 1);
        if (!is_built_in(character)) shown_characters.insert(character);
    }
}

float font_size(float scale) { return std::round(16 * scale); }

}  // namespace minirt
