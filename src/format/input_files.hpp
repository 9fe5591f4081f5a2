#pragma once

#include <filesystem>

#include "format/source.hpp"

namespace minirt {

/// Whether two paths lead to one file, through any links, or would once it exists.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws `std::runtime_error` ("cannot write FILE: REASON") if `output` is one of the scene's textures or meshes, or
/// is named by a part of its text that was not loaded. Names are relative to `folder`.
void require_not_named(const std::filesystem::path& output, const Scene& scene, const Source& source,
                       const std::filesystem::path& folder);

}  // namespace minirt
