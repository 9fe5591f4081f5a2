#include "minirt/format/file_stamp.hpp"

#include <sys/stat.h>

namespace minirt {

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    std::error_code ignored;
    return FileStamp{last_write_time(file, ignored), static_cast<std::uintmax_t>(status.st_size), status.st_ino};
}

}  // namespace minirt
