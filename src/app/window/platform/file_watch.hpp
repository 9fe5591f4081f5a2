#pragma once

#include <filesystem>
#include <optional>

#include "app/window/platform/clock.hpp"
#include "minirt/format/file_stamp.hpp"

namespace minirt {

/// Notices new versions of a file. It asks by name a few times a second, which works alike for editors that write in
/// place or rename, through links, and on network drives.
class FileWatch {
  public:
    FileWatch() = default;
    FileWatch(std::filesystem::path file, std::optional<FileStamp> known)
        : file_(std::move(file)), known_(known), last_seen_(known) {}

    /// True once for each new version, when it has stopped changing, and once when the file goes.
    bool poll();
    Time next_poll() const { return next_poll_; }

  private:
    std::filesystem::path file_;
    std::optional<FileStamp> known_;
    std::optional<FileStamp> last_seen_;
    Time next_poll_;
};

}  // namespace minirt
