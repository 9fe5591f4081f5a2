#include "app/window/files/file_watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace minirt {

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    std::error_code ignored;
    return FileStamp{last_write_time(file, ignored), static_cast<std::uintmax_t>(status.st_size), status.st_ino};
}

bool FileWatch::poll() {
    if (now() < next_poll_) return false;
    const std::optional<FileStamp> stamp = stamp_of(file_);
    const bool settled = std::exchange(last_seen_, stamp) == stamp;
    next_poll_ = now() + Seconds(settled ? 0.2 : 0.05);
    return settled && std::exchange(known_, stamp) != stamp;
}

}  // namespace minirt
