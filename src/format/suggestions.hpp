#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// Endings for messages about a word that is not known: `; did you mean "cy"?`, or nothing if no guess is likely.

namespace minirt {

/// The candidate that `word` most resembles.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

/// The identifier of the element that `word` names in full, abbreviates or mistypes.
std::string identifier_suggestion(std::string_view word);

/// The file in `folder` whose name, or whose folders' names, differ from `name` only in case.
std::string file_suggestion(const std::filesystem::path& folder, const std::filesystem::path& name);

}  // namespace minirt
