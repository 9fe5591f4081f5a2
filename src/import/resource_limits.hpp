#pragma once

#include <cstddef>
#include <string_view>

namespace minirt {

inline constexpr std::string_view too_much_memory =
    "it is damaged (it asks for far more memory than its size explains)";

/// Limits this process to the memory and processor time that files of this many bytes can need, with room to spare.
/// Past the first an allocation fails, and past the second the process gets `SIGXCPU`. A later call may allow more.
void limit_resources(std::size_t input_bytes);

}  // namespace minirt
