#pragma once

#include <set>
#include <string>

#include "format/source.hpp"

namespace minirt {

/// The source's bytes, with the lines of `touched` elements patched or removed and new elements' lines at the end.
/// Throws `std::runtime_error` if the result would be past the format's limits.
std::string rewritten(const Source& source, const Scene& scene, const FileNames& files, const std::set<Id>& touched);

}  // namespace minirt
