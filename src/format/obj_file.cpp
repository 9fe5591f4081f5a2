#include "format/obj_file.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/common.hpp>
#include <sstream>
#include <stdexcept>

#include "format/line_stream.hpp"
#include "format/problems.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

/// tinyobjloader reads a bad number as zero, drops a bad face and has no limits, so the lines are checked first.
/// Normals are not: exporters write `nan` for a face with no area, and a zero normal means the face's own.
class ObjCheck {
  public:
    explicit ObjCheck(std::size_t most_triangles) : triangles_left_(most_triangles) {}

    void check(std::string_view line) {
        ++line_number_;
        const std::string_view keyword = first_word(line);
        if (has_binary(keyword)) throw Refusal{std::string(not_text_message)};
        if (keyword != "v" && keyword != "vt" && keyword != "f") return;
        tokens_.split(line);
        if (keyword == "f") return check_face();
        if (keyword == "v") ++positions_;
        for (std::size_t i = 1; i <= (keyword == "vt" ? 1 : 3); ++i) {
            const Token& token = tokens_.at(i);
            if (!token.is_number() || token.commas > 0)
                fail("expected a number, found " + in_quotes(tokens_.text(i, token.commas > 0 ? 2 : 1)));
            if (std::abs(token.number) > limits::magnitude) fail("a number must be no larger than 1e15");
        }
    }

  private:
    void check_face() {
        std::size_t corners = 0;
        for (; tokens_.at(corners + 1).kind != Token::Kind::end; ++corners) {
            const std::string_view corner = tokens_.at(corners + 1).text;
            long long index = 0;
            std::from_chars(corner.data(), corner.data() + corner.size(), index);
            if (index == 0 || index > positions_ || index < -positions_)
                fail(in_quotes(corner) + " is not one of the vertices above");
        }
        if (corners < 3) return;
        if (corners - 2 > triangles_left_) fail("a scene's meshes can have at most 10 million triangles");
        triangles_left_ -= corners - 2;
    }

    [[noreturn]] void fail(std::string_view problem) const {
        throw Refusal{fmt::format("line {}: {}", line_number_, problem)};
    }

    Tokens tokens_;
    std::size_t triangles_left_;
    std::size_t line_number_ = 0;
    long long positions_ = 0;
};

std::string checked_obj_text(const std::filesystem::path& file, std::size_t most_triangles) try {
    std::string bytes;
    LineStream lines(bytes, file);
    ObjCheck check(most_triangles);
    while (const std::optional<std::string_view> line = lines.next()) {
        check.check(*line);
        // The library takes neither a comment after a face nor a byte-order mark.
        const std::string_view comment = line->substr(std::min(line->find('#'), line->size()));
        std::fill_n(&bytes[offset_in(bytes, comment)], comment.size(), ' ');
    }
    if (bytes.starts_with(utf8_mark)) std::fill_n(bytes.begin(), utf8_mark.size(), ' ');
    return bytes;
} catch (const Refusal& refusal) {
    throw std::runtime_error(refusal.message);
}

template <int Size>
std::vector<glm::vec<Size, float>> grouped(const std::vector<float>& numbers) {
    std::vector<glm::vec<Size, float>> vectors(numbers.size() / Size);
    for (std::size_t i = 0; i < vectors.size() * Size; ++i) {
        vectors[i / Size][static_cast<int>(i % Size)] = std::abs(numbers[i]) <= limits::magnitude ? numbers[i] : 0;
    }
    return vectors;
}

/// A normal or texture coordinate that the file does not have is left out.
TriangleMesh::Corner corner_from(const tinyobj::index_t& index, const TriangleMesh& mesh) {
    const auto within = [](int i, const auto& list) {
        return i >= 0 && static_cast<std::size_t>(i) < list.size() ? i : -1;
    };
    if (within(index.vertex_index, mesh.positions) < 0)
        throw std::runtime_error("a face names a vertex that is not there");
    return {index.vertex_index, within(index.normal_index, mesh.normals), within(index.texcoord_index, mesh.uvs)};
}

}  // namespace

TriangleMesh read_obj(const std::filesystem::path& file, std::size_t most_triangles) {
    std::istringstream text(checked_obj_text(file, most_triangles));
    tinyobj::attrib_t numbers;
    std::vector<tinyobj::shape_t> groups;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&numbers, &groups, &materials, &warnings, &errors, &text, nullptr, true, false)) {
        throw std::runtime_error(std::string(line_at(errors, 0)));
    }
    TriangleMesh mesh{grouped<3>(numbers.vertices), grouped<3>(numbers.normals), grouped<2>(numbers.texcoords)};
    for (const tinyobj::shape_t& group : groups) {
        const std::vector<tinyobj::index_t>& corners = group.mesh.indices;
        for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
            mesh.triangles.push_back(
                {corner_from(corners[i], mesh), corner_from(corners[i + 1], mesh), corner_from(corners[i + 2], mesh)});
        }
    }
    if (mesh.triangles.empty()) throw std::runtime_error("it has no faces; a mesh must be a Wavefront OBJ file");
    mesh.low = mesh.high = mesh.positions.front();
    for (const glm::vec3& position : mesh.positions) {
        mesh.low = min(mesh.low, position);
        mesh.high = max(mesh.high, position);
    }
    return mesh;
}

}  // namespace minirt
