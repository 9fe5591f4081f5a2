#pragma once

#include <string>
#include <string_view>

#include "format/spelling.hpp"

namespace minirt {

/// The line `text`, changed as little as makes it mean `words`, an element of the kind `description`.
/// `as_loaded` is what the line gave the scene, where that is not what it says; otherwise null.
std::string patched_line(std::string_view text, const Description& description, const Words& words,
                         const Words* as_loaded);

}  // namespace minirt
