#include "minirt/image/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// Passes on a system call's result, or throws its error.
template <class Result>
Result checked(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

class Descriptor {
  public:
    Descriptor(const fs::path& file, int flags, mode_t mode = 0)
        : number_(checked(::open(file.c_str(), flags | O_CLOEXEC, mode))) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    int number() const { return number_; }

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = ::write(number_, bytes.data(), bytes.size());
            if (written < 0 && errno == EINTR) continue;
            bytes.remove_prefix(checked(written));
        }
    }

    /// Network file systems report a full disk only now.
    void close() { checked(::close(std::exchange(number_, -1))); }

  private:
    int number_;
};

void check_permissions(const fs::path& file) {
    const fs::file_status status = fs::status(file);
    if (fs::is_directory(status)) throw std::system_error(EISDIR, std::generic_category());
    // A rename would replace a read-only file, which its owner meant to protect.
    if (fs::exists(status)) checked(::access(file.c_str(), W_OK));
    if (!fs::is_other(status)) checked(::access((behind_links(file).parent_path() / ".").c_str(), W_OK));
}

void write_beside_and_rename(const fs::path& target, std::string_view bytes) {
    struct stat old {};
    const bool replacing = ::stat(target.c_str(), &old) == 0;
    const fs::path draft = target.parent_path() / fmt::format(".minirt-{:08x}.tmp", std::random_device{}());
    Descriptor out(draft, O_WRONLY | O_CREAT | O_EXCL, replacing ? 0600 : 0666);
    try {
        out.write(bytes);
        if (replacing) {
            // Only root may give a file away, and some file systems have no permissions: neither stops a save.
            if (::fchown(out.number(), old.st_uid, old.st_gid) != 0) {
                std::ignore = ::fchown(out.number(), ::geteuid(), old.st_gid);
            }
            ::fchmod(out.number(), old.st_mode & ALLPERMS);
        }
        checked(::fsync(out.number()));
        out.close();
        fs::rename(draft, target);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

template <class Work>
void naming_failures(const fs::path& file, const Work& work) {
    try {
        work();
    } catch (const std::system_error& error) {
        throw std::runtime_error(fmt::format("cannot write {}: {}", file.string(), error.code().message()));
    }
}

}  // namespace

fs::path behind_links(fs::path file) {
    // Asking for the status of the whole chain fails on a loop.
    std::error_code error;
    while (fs::status_known(fs::status(file, error)) && fs::is_symlink(file, error))
        file = file.parent_path() / fs::read_symlink(file);
    return file;
}

void require_writable(const fs::path& file) {
    naming_failures(file, [&] { check_permissions(file); });
}

void write_atomically(const fs::path& file, std::string_view bytes) {
    naming_failures(file, [&] {
        check_permissions(file);
        if (fs::is_other(file)) return Descriptor(file, O_WRONLY).write(bytes);
        write_beside_and_rename(behind_links(file), bytes);
    });
}

}  // namespace minirt
