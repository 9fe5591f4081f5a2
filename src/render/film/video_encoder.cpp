#include "render/film/video_encoder.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <memory>
#include <random>

#include "minirt/image/atomic_file.hpp"
#include "minirt/platform/system.hpp"

namespace minirt {
namespace {

std::string_view bytes_of(const Framebuffer& frame) {
    return {reinterpret_cast<const char*>(frame.pixels.data()), frame.pixels.size() * sizeof(Pixel)};
}

/// With its last row and column repeated.
Framebuffer padded(const Framebuffer& frame, Resolution size) {
    Framebuffer larger(size.width, size.height);
    for (int y = 0; y < size.height; ++y) {
        const std::span<const Pixel> row = frame.row(std::min(y, frame.height - 1));
        larger.row(y).back() = row.back();
        std::ranges::copy(row, larger.row(y).begin());
    }
    return larger;
}

/// The first line of ffmpeg's messages, which has the cause; the rest follow from it.
std::string failure_text(int status, const std::filesystem::path& log) {
    if (WIFSIGNALED(status)) return fmt::format("ffmpeg was ended by signal {}", WTERMSIG(status));
    std::ifstream messages(log);
    std::string line;
    std::getline(messages, line);
    std::erase_if(line, [](unsigned char c) { return c < ' '; });
    return line.empty() ? "ffmpeg failed, and gave no reason" : "ffmpeg says: " + line;
}

/// The video is mapped, since it may be larger than memory.
void copy_atomically(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::size_t size = file_size(from);
    if (size == 0) throw std::runtime_error(fmt::format("cannot write {}: ffmpeg wrote nothing", to.string()));
    void* const address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, Descriptor::open(from, O_RDONLY).number(), 0);
    if (address == MAP_FAILED) throw_errno();
    const std::shared_ptr<void> mapping(address, [size](void* start) { ::munmap(start, size); });
    write_atomically(to, {static_cast<const char*>(address), size});
}

}  // namespace

ScratchFile::ScratchFile(const std::filesystem::path& folder) : file_(try_open_unnamed_file(folder / ".", 0600)) {
    if (file_.is_open()) return;
    name_ = absolute(folder / fmt::format(".minirt-{:08x}.tmp", std::random_device{}()));
    file_ = Descriptor::open(name_, O_WRONLY | O_CREAT | O_EXCL, 0600);
}

ScratchFile::~ScratchFile() {
    if (!name_.empty()) ::unlink(name_.c_str());
}

std::filesystem::path ScratchFile::path_for(int descriptor) const {
    return name_.empty() ? fmt::format("/dev/fd/{}", descriptor) : name_;
}

VideoEncoder::VideoEncoder(const std::filesystem::path& file, const VideoSettings& video, const std::stop_source& stop)
    : file_(file),
      size_(video.encoded_size()),
      stop_(stop.get_token()),
      draft_(behind_links(file).parent_path()),
      log_(behind_links(file).parent_path()) {
    Descriptor read_end;
    std::tie(read_end, pipe_) = make_pipe();
    ffmpeg_.emplace(ffmpeg_command(video, draft_.path_for(ScratchFile::child_descriptor)),
                    std::map<int, int>{{STDIN_FILENO, read_end.number()},
                                       {STDERR_FILENO, log_.number()},
                                       {ScratchFile::child_descriptor, draft_.number()}});
    // A signal's handler may do no more than note it, so a thread looks.
    watcher_ = std::jthread([this, film = stop](const std::stop_token& is_over) mutable {
        for (; !is_over.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            if (DeferredSignals::is_pending()) film.request_stop();
            if (film.stop_requested()) return ffmpeg_->kill();
        }
    });
}

void VideoEncoder::add(const Framebuffer& frame) try {
    if (Resolution{frame.width, frame.height} == size_) return pipe_.write(bytes_of(frame));
    pipe_.write(bytes_of(padded(frame, size_)));
} catch (const std::system_error&) {
    if (!stop_.stop_requested()) end_ffmpeg(false);
}

bool VideoEncoder::finish() {
    if (stop_.stop_requested()) return false;
    end_ffmpeg(true);
    if (stop_.stop_requested() || DeferredSignals::is_pending()) return false;
    copy_atomically(draft_.path_for(draft_.number()), file_);
    return true;
}

void VideoEncoder::end_ffmpeg(bool has_every_frame) {
    pipe_ = {};
    ffmpeg_->wait_for_exit();
    watcher_ = {};
    const int status = ffmpeg_->wait();
    if ((status == 0 && has_every_frame) || stop_.stop_requested()) return;
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", file_.string(), failure_text(status, log_.path_for(log_.number()))));
}

}  // namespace minirt
