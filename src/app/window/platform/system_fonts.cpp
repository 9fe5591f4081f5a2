#include "app/window/platform/system_fonts.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>
#include <string>

// ImGui installs its stb_truetype, but does not export the functions.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

namespace minirt {
namespace {

/// One line of "INDEX FILE" for each installed font, best first.
std::string ranked_fonts(const std::set<char32_t>& characters) {
    std::string charset;
    for (const char32_t character : characters) charset += fmt::format(" {:x}", static_cast<unsigned>(character));
    const std::string command =
        fmt::format("fc-match --all --format '%{{index}} %{{file}}\\n' 'sans-serif:charset={}' 2>/dev/null", charset);
    FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) return {};
    std::string lines;
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) lines += static_cast<char>(byte);
    pclose(pipe);
    return lines;
}

SystemFont map_font(const std::string& path, int index) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return {};
    const auto size = static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END));
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED) return {};
    return {{static_cast<unsigned char*>(bytes), [size](unsigned char* mapped) { munmap(mapped, size); }}, size, index};
}

/// Moves the characters that the font has from `missing` to its own list. It asks stb_truetype, which ImGui draws
/// with, because that cannot read every kind of font that fontconfig lists.
void take_characters(SystemFont& font, std::set<char32_t>& missing) {
    const int offset = font.file ? stbtt_GetFontOffsetForIndex(font.file.get(), font.index) : -1;
    stbtt_fontinfo face{};
    if (offset < 0 || stbtt_InitFont(&face, font.file.get(), offset) == 0) return;
    for (const char32_t character : missing) {
        if (stbtt_FindGlyphIndex(&face, static_cast<int>(character)) != 0) font.characters.push_back(character);
    }
    for (const char32_t character : font.characters) missing.erase(character);
}

}  // namespace

std::vector<SystemFont> find_system_fonts(std::set<char32_t> characters) {
    std::vector<SystemFont> fonts;
    std::istringstream lines(ranked_fonts(characters));
    std::string path;
    for (int index = 0; !characters.empty() && std::getline(lines >> index >> std::ws, path);) {
        SystemFont font = map_font(path, index);
        take_characters(font, characters);
        if (!font.characters.empty()) fonts.push_back(std::move(font));
    }
    return fonts;
}

}  // namespace minirt
