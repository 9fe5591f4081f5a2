#pragma once

#include <filesystem>

#include "minirt/platform/descriptor.hpp"

namespace minirt {

/// Gives `to` the owner, group, permissions, ACL and extended attributes of `from`, as far as it can.
/// Returns whether it could give them all: only root may give a file away, for one.
bool copy_metadata(const std::filesystem::path& from, const Descriptor& to);

}  // namespace minirt
