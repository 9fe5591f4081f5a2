#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace minirt {

/// The instruction sets that this build has kernels for and this processor runs, best first. The last is one lane wide.
std::vector<std::string> instruction_sets();

/// The one that new renderers use: the best, until `use_instruction_set` is called.
std::string current_instruction_set();

/// For tests and benchmarks. `name` is one of `instruction_sets()`. Renderers that exist keep their own.
void use_instruction_set(std::string_view name);

}  // namespace minirt
