#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace minirt {

/// Tells one version of a file from the next.
struct FileStamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    std::uintmax_t inode = 0;
    bool operator==(const FileStamp&) const = default;
};

/// Nothing unless `file` is a regular file, or a link to one.
std::optional<FileStamp> stamp_of(const std::filesystem::path& file);

}  // namespace minirt
