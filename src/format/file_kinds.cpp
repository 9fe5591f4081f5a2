#include "format/file_kinds.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "format/line.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view as_texture = "a shape can use it with texture=";
constexpr std::string_view as_panorama = "a scene can use it with: sky texture=NAME";
constexpr std::string_view convert_image = "convert it to PNG, and a shape can use it with texture=";
constexpr std::string_view convert_model = "export it as GLB, which minirt opens";
constexpr std::string_view as_model =
    "give it its usual extension, or name it on a line: model 0,0,0 0,1,0 1 file=NAME";

constexpr FileKind stl{"an STL model", as_model, ModelFormat::stl};
constexpr FileKind obj{"a Wavefront OBJ model", as_model, ModelFormat::obj};

/// A file that begins with `prefix`, and has `mark` somewhere near its start.
struct Signature {
    std::string_view prefix;
    std::string_view mark;
    FileKind kind;
};

constexpr auto signatures = std::to_array<Signature>({
    {"\x89PNG", "", {"a PNG image", as_texture}},
    {"\xFF\xD8\xFF", "", {"a JPEG image", as_texture}},
    {"BM", "\0\0"sv, {"a BMP image", as_texture}},
    {"P3", "255", {"a PPM image", as_texture}},
    {"P6", "", {"a PPM image", as_texture}},
    {"P5", "", {"a PGM image", convert_image}},
    {"/* XPM */", "", {"an XPM image", as_texture}},
    {"GIF8", "", {"a GIF image", convert_image}},
    {"RIFF", "WEBP", {"a WebP image", convert_image}},
    {"II*\0"sv, "", {"a TIFF image", convert_image}},
    {"MM\0*"sv, "", {"a TIFF image", convert_image}},
    {"\0\0\0"sv, "ftypavif", {"an AVIF image", convert_image}},
    {"\0\0\0"sv, "ftyphei", {"a HEIC image", convert_image}},
    {"v/1\x01", "", {"an OpenEXR image", as_panorama}},
    {"#?RADIANCE", "", {"a Radiance HDR image", as_panorama}},
    {"#?RGBE", "", {"a Radiance HDR image", as_panorama}},
    {"8BPS", "", {"a Photoshop image", convert_image}},
    {"<", "<svg", {"an SVG drawing", convert_image}},
    {"solid", "facet normal", stl},
    {"glTF", "", {"a GLB model", as_model, ModelFormat::glb}},
    {"{", "\"asset\"", {"a glTF model", as_model, ModelFormat::gltf}},
    {"{", "\"accessors\"", {"a glTF model", as_model, ModelFormat::gltf}},
    {"ply", "element vertex", {"a PLY model", as_model, ModelFormat::ply}},
    {"Kaydara FBX", "", {"an FBX model", as_model, ModelFormat::fbx}},
    {";", "FBXHeaderExtension", {"an FBX model", as_model, ModelFormat::fbx}},
    {"<", "<COLLADA", {"a COLLADA model", as_model, ModelFormat::collada}},
    {"PK\x03\x04", "3D/", {"a 3MF model", as_model, ModelFormat::three_mf}},
    {"MM", "\x02\0\x0A\0\0\0"sv, {"a 3DS model", convert_model}},
    {"#usda", "", {"a USD model", convert_model}},
    {"PXR-USDC", "", {"a USD model", convert_model}},
    {"ISO-10303-21", "", {"a STEP model", convert_model}},
    {"BLENDER", "", {"a Blender file", convert_model}},
    {"PK\x03\x04", "", {"a ZIP archive", "unpack it first"}},
    {"\x1F\x8B", "", {"a gzip archive", "unpack it first"}},
    {"%PDF-", "", {"a PDF document", ""}},
    {"{\\rtf", "", {"rich text", "save it as plain text"}},
    {"\177ELF", "", {"a program", ""}},
});

/// It has no signature: 80 bytes of anything, the number of triangles, and then 50 bytes for each.
bool is_binary_stl(std::string_view start, std::size_t size) {
    constexpr std::size_t header = 84;
    if (start.size() < header) return false;
    std::uint64_t triangles = 0;
    for (std::size_t i = 1; i <= 4; ++i) triangles = triangles << 8U | static_cast<unsigned char>(start[header - i]);
    return size == header + 50 * triangles;
}

/// It has a vertex, and nothing that a scene has but `l`, which both use.
bool is_obj(std::string_view start) {
    bool has_vertex = false;
    for (std::size_t offset = 0; offset < start.size();) {
        const std::string_view line = line_at(start, offset);
        const std::string_view keyword = first_word(line);
        if (keyword != "l" && find_description(keyword) != nullptr) return false;
        has_vertex = has_vertex || keyword == "v";
        offset += line.size() + 1;
    }
    return has_vertex;
}

}  // namespace

const FileKind* recognise(std::string_view start, std::size_t size) {
    if (is_binary_stl(start, size)) return &stl;
    if (start.starts_with(utf8_mark)) start.remove_prefix(utf8_mark.size());
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    const auto* found = std::ranges::find_if(signatures, [&](const Signature& signature) {
        return start.starts_with(signature.prefix) && start.find(signature.mark) != std::string_view::npos;
    });
    return found == signatures.end() ? nullptr : &found->kind;
}

const FileKind* recognise_non_scene(std::string_view start, std::size_t size) {
    const FileKind* kind = recognise(start, size);
    return kind == nullptr && is_obj(start) ? &obj : kind;
}

}  // namespace minirt
