#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Other miniRT programs put textures and materials after a shape's colour, each in a way of its own. This guesses what
// such fields mean.

namespace minirt {

struct Guess {
    std::string_view word;       ///< The field, as it stands on the line.
    std::string_view attribute;  ///< "texture", "bump", "normal", "checker" or "material".
    std::string value;           ///< An image as the field names it, or a built-in material.
};

/// For some of a line's extra fields. It does not look whether the images exist.
std::vector<Guess> guesses_for(std::string_view fields);

bool has_image_extension(std::string_view name);

/// An image's name from `folder`, if it is found from there or from a folder above, where its author may have run from.
std::optional<std::string> find_from_parents(const std::filesystem::path& folder, const std::string& name);

}  // namespace minirt
