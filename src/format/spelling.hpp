#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "format/line.hpp"

namespace minirt {

/// The text of each of an element's fields, in the order of its description; nothing for one that its line does not
/// need. A key's values follow, each as `field=value`. Two elements are equal when their words are.
using Words = std::vector<std::optional<std::string>>;

/// The shortest digits that read back as the same number, with no exponent.
std::string spelled(double number);
std::string spelled(const dvec3& triple);

/// In quotes, if it needs them.
std::string spelled_name(std::string_view name);

/// The files that elements' indices stand for: a scene's, or the same under other names.
struct FileNames {
    std::vector<Texture> textures;
    std::vector<Model> models;
};

Words words_of(const Element& element, std::span<const Texture> textures = {}, std::span<const Model> models = {});

/// The same for what a line says, with its files as it names them, and without a key's values.
Words words_of(const Line& line);

/// A whole new line, without its end.
std::string spelled_line(const Description& description, const Words& words);

}  // namespace minirt
