#include <fmt/format.h>

#include <cctype>
#include <optional>

#include "minirt/image/image_file.hpp"
#include "minirt/render/film_file.hpp"

namespace minirt {
namespace {

struct NumberPlace {
    std::size_t start = 0;
    std::size_t length = 0;
    int digits = 0;
};

/// The last `%d`, `%4d` or `%04d`. Names such as `50%done` and `my%20dog` have none.
std::optional<NumberPlace> number_place_in(const std::string& name) {
    std::optional<NumberPlace> last;
    for (std::size_t start = name.find('%'); start != std::string::npos; start = name.find('%', start + 1)) {
        const std::size_t letter = std::min(name.find_first_not_of("0123456789", start + 1), name.size());
        const std::string width = name.substr(start + 1, letter - start - 1);
        const bool is_width = width.size() <= 1 || (width.starts_with('0') && width.size() <= 3);
        if (is_width && name[letter] == 'd' && std::isalpha(static_cast<unsigned char>(name[letter + 1])) == 0)
            last = {start, letter + 1 - start, std::stoi("0" + width)};
    }
    return last;
}

}  // namespace

bool is_numbered_name(const std::filesystem::path& file) {
    return image_format_of(file) && number_place_in(file.filename());
}

std::filesystem::path frame_name(const std::filesystem::path& pattern, int frame) {
    std::string name = pattern.filename();
    const NumberPlace place = number_place_in(name).value_or(NumberPlace{});
    return pattern.parent_path() /
           name.replace(place.start, place.length, fmt::format("{:0{}}", frame, std::max(place.digits, 1)));
}

}  // namespace minirt
