#pragma once

#include <string>
#include <string_view>

namespace minirt {

/// To standard output. Throws `std::runtime_error` if the pipe is closed or the disk full.
void print_result(std::string_view bytes);

/// Draws a progress bar on standard error, which must be a terminal, over the one before.
void show_progress(double done, const std::string& note);
void erase_progress();

}  // namespace minirt
