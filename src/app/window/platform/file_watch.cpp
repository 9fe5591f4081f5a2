#include "app/window/platform/file_watch.hpp"

#include <utility>

namespace minirt {

bool FileWatch::poll() {
    if (now() < next_poll_) return false;
    const std::optional<FileStamp> stamp = stamp_of(file_);
    const bool settled = std::exchange(last_seen_, stamp) == stamp;
    next_poll_ = now() + Seconds(settled ? 0.2 : 0.05);
    return settled && std::exchange(known_, stamp) != stamp;
}

}  // namespace minirt
