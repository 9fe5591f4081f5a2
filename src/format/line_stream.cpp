#include "format/line_stream.hpp"

#include <iconv.h>

#include <cerrno>
#include <system_error>

#include "format/problems.hpp"
#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;

void check_file_size(std::size_t size) {
    if (size > limits::file_bytes) throw Refusal{"the file is larger than the limit of 1 GiB"};
}

/// By its byte-order mark or, without one, by two letters that each have a zero byte.
bool is_utf16(std::string_view start) {
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
    const auto is_letter = [&](std::size_t i) { return start[i ^ 1U] == '\0' && !has_binary(start.substr(i, 1)); };
    return start.size() >= 4 && ((is_letter(0) && is_letter(2)) || (is_letter(1) && is_letter(3)));
}

std::string utf8_from_utf16(std::string& bytes) {
    std::string text(bytes.size() / 2 * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) throw Refusal{std::string(not_text_message)};
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace

LineStream::LineStream(std::string& bytes) : bytes_(bytes) {
    check_file_size(bytes_.size());
    check_start();
}

LineStream::LineStream(std::string& bytes, const std::filesystem::path& file, Utf16 utf16) : bytes_(bytes) {
    if (file == "-") {
        file_ = {stdin, [](std::FILE*) { return 0; }};
    } else {
        std::error_code error;
        if (is_directory(file, error)) throw Refusal{"this is a folder, not a file"};
        file_ = {std::fopen(file.c_str(), "rb"), [](std::FILE* open) { return std::fclose(open); }};
        if (!file_) {
            const std::string reason = std::generic_category().message(errno);
            throw Refusal{reason + file_suggestion({}, file)};
        }
        if (const std::uintmax_t size = file_size(file, error); !error) {
            check_file_size(size);
            file_size_ = size;
            bytes_.reserve(size + block_bytes);
        }
    }
    read_block();
    if (utf16 == Utf16::convert && is_utf16(bytes_)) {
        while (read_block()) continue;
        bytes_ = utf8_from_utf16(bytes_);
        file_size_ = 0;
    }
    check_start();
}

void LineStream::check_start() {
    if (is_utf16(bytes_)) throw Refusal{"the file is in UTF-16; it must be saved as UTF-8"};
    if (bytes_.starts_with(utf8_mark)) offset_ = utf8_mark.size();
}

bool LineStream::read_block() {
    if (!file_ || std::feof(file_.get()) != 0) return false;
    const std::size_t before = bytes_.size();
    // One byte past the limit is enough to refuse, and is not kept, so the buffer never doubles for it.
    if (before == limits::file_bytes) {
        check_file_size(before + (std::fgetc(file_.get()) == EOF ? 0 : 1));
        return false;
    }
    bytes_.resize(before + block_bytes);
    bytes_.resize(before + std::fread(&bytes_[before], 1, block_bytes, file_.get()));
    if (std::ferror(file_.get()) != 0) throw Refusal{std::generic_category().message(errno)};
    return true;
}

std::optional<std::string_view> LineStream::next() {
    for (;;) {
        const std::string_view line = line_at(bytes_, offset_);
        if (line.size() > limits::line_bytes) {
            if (has_binary(line.substr(0, limits::line_bytes))) throw Refusal{std::string(not_text_message)};
            throw Refusal{"this line is longer than the limit of 64 KiB", offset_};
        }
        // A CR at the very end may be half of a line end.
        if (offset_ + line.size() + 1 >= bytes_.size() && read_block()) continue;
        if (offset_ == bytes_.size()) return std::nullopt;
        offset_ += line.size() + end_of(bytes_, line).size();
        return line;
    }
}

}  // namespace minirt
