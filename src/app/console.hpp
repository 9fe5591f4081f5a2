#pragma once

#include <string_view>

namespace minirt {

/// To standard output. Throws `std::runtime_error` if the pipe is closed or the disk full.
void print_result(std::string_view bytes);

/// To standard error, where a failure has nowhere to be reported.
void print_message(std::string_view text) noexcept;

}  // namespace minirt
