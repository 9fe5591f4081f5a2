#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "minirt/scene/element.hpp"

namespace minirt {

/// The elements of `read`, each after all that it names, with names that are free in `scene`. Left out are those that
/// `scene` has already, and those that only stand in for its own.
std::vector<Element> pasted_elements(const Scene& scene, const Scene& read, const std::function<bool(Id)>& is_stand_in,
                                     const std::filesystem::path& folder);

}  // namespace minirt
