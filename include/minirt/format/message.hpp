#pragma once

#include <string_view>

namespace minirt {

/// Writes to standard error. Every message goes through here, because any may quote a file's name or text: control
/// characters other than line ends, and bytes that are not UTF-8, are shown as `?`, so no escape code reaches a
/// terminal.
void print_message(std::string_view text) noexcept;

}  // namespace minirt
