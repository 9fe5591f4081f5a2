#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace minirt {

inline constexpr std::string_view not_text_message = "these bytes are not text";

/// The lines of a file, read a block at a time so that one past a limit is refused before the rest is read.
/// Everything here throws `Refusal`.
class LineStream {
  public:
    enum class Utf16 : std::uint8_t { refuse, convert };

    /// The lines of `bytes`.
    explicit LineStream(std::string& bytes);

    /// The lines of a file, or of standard input for "-". What is read is kept in `bytes`.
    LineStream(std::string& bytes, const std::filesystem::path& file, Utf16 utf16 = Utf16::refuse);

    /// A part of the bytes, valid until the next call. Nothing after the last line.
    std::optional<std::string_view> next();

    /// The whole file's size, where that is known; else what has been read.
    std::size_t size() const { return std::max(file_size_, bytes_.size()); }

    /// How much of it has been given out, from 0 to 1.
    double fraction_read() const { return double(offset_) / double(size()); }

  private:
    bool read_block();
    void check_start();

    std::string& bytes_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
    std::size_t offset_ = 0;
    std::size_t file_size_ = 0;
};

}  // namespace minirt
