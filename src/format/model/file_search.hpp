#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace minirt {

/// `name`, which is relative to `folder`, with each part that does not exist replaced by one that differs from it only
/// in case, if there is one.
std::filesystem::path in_real_case(const std::filesystem::path& folder, const std::filesystem::path& name);

/// The regular file that a model in `folder` means by `name`. The name may be a URL, have backslashes or the wrong
/// case, or be a path on the machine that the model was made on: then its end is looked for in the folder, in one
/// of the same name beside it, and in one named `textures` inside or beside it.
std::optional<std::filesystem::path> find_named_file(const std::filesystem::path& folder, const std::string& name);

}  // namespace minirt
