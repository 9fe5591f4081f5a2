#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

namespace minirt {

[[noreturn]] inline void throw_errno() { throw std::system_error(errno, std::generic_category()); }

/// Passes on a system call's result, or throws its error.
template <class Result>
Result checked(Result result) {
    if (result < 0) throw_errno();
    return result;
}

/// An open file, or none.
class Descriptor {
  public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (is_open()) ::close(number_);
    }

    /// Gives none on failure.
    static Descriptor try_open(const std::filesystem::path& file, int flags, mode_t mode = 0) {
        return Descriptor(::open(file.c_str(), flags | O_CLOEXEC, mode));
    }

    static Descriptor open(const std::filesystem::path& file, int flags, mode_t mode = 0) {
        return Descriptor(checked(::open(file.c_str(), flags | O_CLOEXEC, mode)));
    }

    bool is_open() const { return number_ >= 0; }
    int number() const { return number_; }

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t written = ::write(number_, bytes.data(), bytes.size());
            if (written < 0 && errno == EINTR) continue;
            bytes.remove_prefix(checked(written));
        }
    }

    /// Waits for the disk. Network file systems report a full one only now.
    void sync() const { checked(::fsync(number_)); }

  private:
    int number_ = -1;
};

}  // namespace minirt
