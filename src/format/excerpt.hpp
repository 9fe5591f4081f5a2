#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "format/spelling.hpp"

// Taking some elements out of a scene, with all that they need.

namespace minirt {

/// `ids`, all that is in the groups among them, and the groups and named materials that any of those use.
std::set<Id> with_dependencies(const Scene& scene, std::vector<Id> ids);

/// The scene's files, under names that work from any folder.
FileNames absolute_names(const Scene& scene, const std::filesystem::path& folder);

/// A whole new line, with its end.
std::string line_for(const Element& element, const FileNames& files);

}  // namespace minirt
