#include "import/glb_chunks.hpp"

#include <cstring>
#include <stdexcept>

#include "format/model/imported_model.hpp"

namespace minirt {
namespace {

constexpr std::size_t file_header_bytes = 12;  ///< "glTF", the version, and the file's length.
constexpr std::size_t chunk_header_bytes = 8;  ///< The length and the type.

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
    if (offset + size > bytes.size()) throw std::runtime_error(std::string(ends_early));
    return bytes.substr(offset, size);
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, slice(bytes, offset, sizeof word).data(), sizeof word);
    return word;
}

std::string_view chunk_at(std::string_view glb, std::size_t offset) {
    return slice(glb, offset + chunk_header_bytes, word_at(glb, offset));
}

void append_word(std::string& bytes, std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void append_chunk(std::string& glb, std::string_view type, std::string_view contents, char padding) {
    append_word(glb, padded(contents.size()));
    glb.append(type).append(contents).resize(padded(glb.size()), padding);
}

}  // namespace

std::optional<GlbChunks> chunks_of(std::string_view glb) {
    const std::uint32_t version = glb.size() >= file_header_bytes ? word_at(glb, 4) : 0;
    if (version == 1) return std::nullopt;
    if (version != 2) throw std::runtime_error("it does not begin as a GLB file does");
    glb = slice(glb, 0, word_at(glb, 8));
    const std::string_view json = chunk_at(glb, file_header_bytes);
    const std::size_t next = file_header_bytes + chunk_header_bytes + padded(json.size());
    const bool has_binary = next + chunk_header_bytes <= glb.size() && glb.substr(next + 4, 3) == "BIN";
    return GlbChunks{json, has_binary ? chunk_at(glb, next) : std::string_view()};
}

std::string glb_of(const GlbChunks& chunks) {
    const std::size_t binary_bytes = chunks.binary.empty() ? 0 : chunk_header_bytes + padded(chunks.binary.size());
    const std::size_t size = file_header_bytes + chunk_header_bytes + padded(chunks.json.size()) + binary_bytes;
    std::string glb = "glTF";
    glb.reserve(size);
    append_word(glb, 2);
    append_word(glb, size);
    append_chunk(glb, "JSON", chunks.json, ' ');
    if (binary_bytes > 0) append_chunk(glb, {"BIN\0", 4}, chunks.binary, '\0');
    return glb;
}

}  // namespace minirt
