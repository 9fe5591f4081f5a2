// XPM 3: C strings that hold the sizes, then the palette, then the rows. Converters write X11 colour names such as
// "gray50" into the palette, which SDL_image does not know and libXpm resolves only with a display.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <sstream>
#include <unordered_map>

#include "image/codecs.hpp"
#include "image/x11_colours.hpp"

namespace minirt {
namespace {

std::string next_c_string(std::istream& in) {
    bool comment = false;
    for (char before = 0, c = 0; in.get(c) && (comment || c != '"'); before = c) {
        comment = comment ? !(before == '*' && c == '/') : before == '/' && c == '*';
    }
    std::string text;
    if (!std::getline(in, text, '"').good()) reject_truncated();
    return text;
}

std::string plain_colour_name(std::string name) {
    std::erase_if(name, [](unsigned char c) { return std::isspace(c); });
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    if (const std::size_t grey = name.find("grey"); grey != std::string::npos) name.replace(grey, 4, "gray");
    return name;
}

std::map<std::string, Texel> read_colour_names() {
    // ImageMagick also writes the web's names for these, and two of its own.
    std::map<std::string, Texel> names{
        {"opaque", 0},        {"fractal", 0x808080}, {"aqua", 0x00FFFF},  {"lime", 0x00FF00},   {"fuchsia", 0xFF00FF},
        {"silver", 0xC0C0C0}, {"teal", 0x008080},    {"olive", 0x808000}, {"indigo", 0x4B0082}, {"crimson", 0xDC143C}};
    for (auto& [name, colour] : names) colour |= opaque_alpha;
    names["none"] = 0;
    std::istringstream table(x11_colours);
    std::string name;
    for (Texel rgb = 0; table >> name >> std::hex >> rgb;) names[name] = rgb | opaque_alpha;
    return names;
}

/// A name, or # and one to four hexadecimal digits for each channel.
Texel xpm_colour(const std::string& text) {
    static const std::map<std::string, Texel> names = read_colour_names();
    if (const auto named = names.find(plain_colour_name(text)); named != names.end()) return named->second;
    const std::size_t bits = text.size() / 3 * 4;
    const char* end = text.data() + text.size();
    std::uint64_t value = 0;
    if (!text.starts_with('#') || text.size() % 3 != 1 || bits < 4 || bits > 16 ||
        std::from_chars(text.data() + 1, end, value, 16).ptr != end) {
        reject_damaged("a colour of its palette is unknown");
    }
    const std::uint64_t most = (1U << bits) - 1;
    const auto channel = [&](int place) { return rescaled(value >> place * bits & most, most, 255); };
    return texel_of(channel(2), channel(1), channel(0));
}

/// An entry gives a colour for each kind of display, as in "s paper m white c light grey".
Texel palette_colour(const std::string& entry) {
    std::map<std::string, std::string> colours;
    std::istringstream words(entry);
    for (std::string word, display; words >> word;) {
        if (word == "c" || word == "g" || word == "g4" || word == "m" || word == "s") {
            display = word;
        } else if (!display.empty()) {
            colours[display] += word;
        }
    }
    return xpm_colour(colours.empty() ? "" : colours.begin()->second);  // By the alphabet, the richest is first.
}

}  // namespace

TextureImage decode_xpm(std::istream& in) {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::size_t colours = 0;
    unsigned letters = 0;
    std::istringstream(next_c_string(in)) >> width >> height >> colours >> letters;
    require_image_size(width, height);

    std::unordered_map<std::string, Texel> palette;
    for (std::size_t i = 0; i < colours; ++i) {
        const std::string entry = next_c_string(in);
        palette[entry.substr(0, letters)] = palette_colour(entry.substr(std::min<std::size_t>(letters, entry.size())));
    }
    TextureImage image(width, height);
    for (int y = 0; y < height; ++y) {
        const std::string row = next_c_string(in);
        if (std::ssize(row) < width * letters) reject_damaged("a row is too short");
        for (std::int64_t x = 0; x < width; ++x) {
            const auto colour = palette.find(row.substr(x * letters, letters));
            if (colour == palette.end()) reject_damaged("a pixel is not in its palette");
            image.row(y)[x] = colour->second;
        }
    }
    return image;
}

}  // namespace minirt
