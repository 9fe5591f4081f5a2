#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Small model files for tests to write.

namespace minirt::testing {

template <class T>
std::string raw(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// An uncompressed TGA image of one row of 0xAARRGGBB.
inline std::string tga_row(const std::vector<std::uint32_t>& texels) {
    return raw<std::uint16_t>({0, 2, 0, 0, 0, 0, static_cast<std::uint16_t>(texels.size()), 1, 0x820}) + raw(texels);
}

inline std::string glb_file(const std::string& json, const std::string& buffer) {
    const auto chunk = [](std::string data, std::uint32_t type) {
        data.resize((data.size() + 3) / 4 * 4, ' ');
        return raw<std::uint32_t>({static_cast<std::uint32_t>(data.size()), type}) + data;
    };
    const std::string chunks = chunk(json, 0x4E4F534A) + chunk(buffer, 0x004E4942);
    return "glTF" + raw<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

/// A glTF file of a square from 0,0,0 to 1,1,0 that faces +z. Each member is the inside of that array or object.
struct GltfSquare {
    std::string nodes = R"({"mesh": 0})";
    std::string roots = "0";
    std::string materials = "{}";
    std::string attributes;  ///< More of them, after a comma: accessor 4 is colours, 5 joints and 6 weights.
    std::string more;        ///< More members of the file, each with a comma after it.
    std::string image = tga_row({0xFF808080});  ///< Texture 0, which is inside the file.
    std::string image_uri;                      ///< Or in this one.

    std::string buffer() const {
        return raw<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}) + raw<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}) +
               raw<float>({0, 1, 1, 1, 1, 0, 0, 0}) + raw<std::uint32_t>({0, 1, 2, 0, 2, 3}) +
               raw(std::vector<float>(12, 0.5F)) + std::string(16, '\0') +
               raw<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
               raw<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1}) + image;
    }

    /// `uri` is the buffer's, or empty in a GLB file. Accessor 7 is the inverse of a move of 5 along y.
    std::string json(const std::string& uri) const {
        return fmt::format(
            R"({{"asset": {{"version": "2.0"}}, {} "scene": 0, "scenes": [{{"nodes": [{}]}}], "nodes": [{}],
"materials": [{}], "textures": [{{"source": 0}}], "images": [{{{}}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2{}}}, "indices": 3,
                              "material": 0}}]}}],
"accessors": [{}, {}, {}, {}, {}, {}, {}, {}],
"bufferViews": [{{"buffer": 0, "byteLength": 344}}, {{"buffer": 0, "byteOffset": 344, "byteLength": {}}}],
"buffers": [{{{}"byteLength": {}}}]}})",
            more, roots, nodes, materials,
            image_uri.empty() ? R"("bufferView": 1, "mimeType": "image/tga")" : R"("uri": ")" + image_uri + '"',
            attributes, accessor(0, 4, "VEC3"), accessor(48, 4, "VEC3"), accessor(96, 4, "VEC2"),
            accessor(128, 6, "SCALAR", 5125), accessor(152, 4, "VEC3"), accessor(200, 4, "VEC4", 5121),
            accessor(216, 4, "VEC4"), accessor(280, 1, "MAT4"), image.size(),
            uri.empty() ? "" : R"("uri": ")" + uri + R"(", )", buffer().size());
    }

    std::string glb() const { return glb_file(json(""), buffer()); }

    static std::string accessor(int offset, int count, std::string_view type, int component = 5126) {
        return fmt::format(R"({{"bufferView": 0, "byteOffset": {}, "count": {}, "type": "{}", "componentType": {}}})",
                           offset, count, type, component);
    }
};

/// Nine numbers for each triangle.
inline std::string binary_stl(const std::vector<float>& corners, std::string header = "") {
    header.resize(80, ' ');
    header += raw<std::uint32_t>({static_cast<std::uint32_t>(corners.size() / 9)});
    for (std::size_t i = 0; i < corners.size(); i += 9)
        header += std::string(12, '\0') + raw(corners).substr(4 * i, 36) + std::string(2, '\0');
    return header;
}

/// The header of a PLY file with one face, whose vertices have `x`, `y` and `z` of `type`, and then `more`.
inline std::string ply_header(std::string_view format, int vertices, std::string_view type,
                              std::string_view more = "") {
    return fmt::format(
        "ply\nformat {0} 1.0\nelement vertex {1}\nproperty {2} x\nproperty {2} y\nproperty {2} z\n{3}"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
        format, vertices, type, more);
}

}  // namespace minirt::testing
