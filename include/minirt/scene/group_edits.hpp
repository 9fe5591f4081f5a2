#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "minirt/scene/element.hpp"

namespace minirt {

/// The part of `edit_problem` that is about groups. An edit that keeps an element's group, role, kind and scale takes
/// constant time.
std::optional<std::string> group_edit_problem(const Scene& scene, Id id, const std::optional<Element>& element);

/// Why a group could not have this name. Else nothing.
std::optional<std::string> rename_problem(const Scene& scene, Id group, const std::string& name);

/// Every line that names a group, with the new name: its own, its members', its copies' and its keys'. The scene is
/// sound again only once all are stored, in any order, so they must not go through `edit_problem`.
std::vector<std::pair<Id, Element>> rename_changes(const Scene& scene, Id group, const std::string& name);

}  // namespace minirt
