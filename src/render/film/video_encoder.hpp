#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <thread>

#include "minirt/image/deferred_signals.hpp"
#include "minirt/image/framebuffer.hpp"
#include "minirt/platform/child_process.hpp"
#include "minirt/platform/descriptor.hpp"
#include "render/film/ffmpeg_command.hpp"

namespace minirt {

/// A file in `folder` for another program to write. Where the system allows, it has no name, so that not even SIGKILL
/// leaves it behind.
class ScratchFile {
  public:
    static constexpr int child_descriptor = 3;

    explicit ScratchFile(const std::filesystem::path& folder);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    int number() const { return file_.number(); }

    /// Its absolute path, for a program that has it open as this descriptor.
    std::filesystem::path path_for(int descriptor) const;

  private:
    Descriptor file_;
    std::string name_;  ///< Empty if it has none.
};

/// ffmpeg while it encodes a video, which takes the place of `file` only once it is whole. SIGPIPE must be ignored.
/// A signal that would end the program makes a request of `stop`, and waits until this is destroyed. Such a request
/// ends ffmpeg, so that no member is left waiting for it. The members throw `std::runtime_error`.
class VideoEncoder {
  public:
    VideoEncoder(const std::filesystem::path& file, const VideoSettings& video, const std::stop_source& stop);

    /// One call at a time, from any thread.
    void add(const Framebuffer& frame);

    /// Returns false, with nothing written, after a request to stop.
    bool finish();

  private:
    void end_ffmpeg(bool has_every_frame);

    DeferredSignals signals_;
    std::filesystem::path file_;
    Resolution size_;
    std::stop_token stop_;
    ScratchFile draft_;
    ScratchFile log_;
    Descriptor pipe_;
    std::optional<ChildProcess> ffmpeg_;
    std::jthread watcher_;
};

}  // namespace minirt
