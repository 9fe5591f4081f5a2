#pragma once

#include <filesystem>
#include <string_view>

namespace minirt {

/// Makes `bytes` the contents of `file`, so that a crash at any moment leaves the old contents or the new. It keeps
/// the file's owner, permissions, ACL, extended attributes and hard links, and writes through symbolic links. Signals
/// leave no temporary file. A device or a pipe is simply written to.
/// Throws `std::runtime_error` ("cannot write FILE: REASON"), and then the old file is as it was.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

/// Throws as `write_atomically` would for a missing folder or a lack of permission, without writing: for use before
/// long work.
void require_writable(const std::filesystem::path& file);

/// Where a chain of symbolic links ends, even if no file is there yet.
std::filesystem::path behind_links(std::filesystem::path file);

}  // namespace minirt
