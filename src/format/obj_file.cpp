// Wavefront OBJ geometry, in two passes: the first counts, so that the limit is checked before any memory is spent.
// Model libraries do not serve here: they keep only floats, misplace some concave faces' triangles, and name no line.

#include "format/obj_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "format/file_kinds.hpp"
#include "format/mesh_positions.hpp"
#include "format/obj_statements.hpp"
#include "format/problems.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/limits.hpp"
#include "minirt/scene/triangulate.hpp"

namespace minirt {
namespace {

using Kind = ObjStatements::Kind;

constexpr std::string_view only_obj = "a mesh must be a Wavefront OBJ file";

/// Calls `use` with each corner of a face: `v`, `v/vt`, `v//vn` or `v/vt/vn`.
void for_each_corner(std::string_view face, const auto& use) {
    for (std::string_view word = first_word(face); !word.empty(); word = first_word(face)) {
        if (word != ",") use(word);
        face = after(face, word);
    }
}

struct Corner {
    std::int32_t position = 0;
    std::int32_t normal = -1;
    std::int32_t uv = -1;
};

struct ObjCounts {
    std::size_t positions = 0;
    std::size_t uvs = 0;
    std::size_t normals = 0;
    std::size_t triangles = 0;
};

ObjCounts count_statements(ObjStatements statements, std::size_t most_triangles) {
    ObjCounts counts;
    while (const std::optional<Kind> kind = statements.next()) {
        if (kind != Kind::face) {
            ++(kind == Kind::position ? counts.positions : kind == Kind::uv ? counts.uvs : counts.normals);
            continue;
        }
        std::size_t corners = 0;
        for_each_corner(statements.arguments(), [&](std::string_view) { ++corners; });
        counts.triangles += std::max<std::size_t>(corners, 2) - 2;
        if (counts.triangles > most_triangles)
            statements.fail("a scene's meshes can have at most 10 million triangles");
    }
    return counts;
}

/// Takes one index and its slash from the front of `corner`. It counts from 1 or, if negative, back from the `so_far`
/// entries above the face. Gives the place in a list of `total`, or -1.
std::int32_t take_index(std::string_view& corner, std::size_t so_far, std::size_t total) {
    if (corner.empty()) return -1;
    std::int64_t index = 0;
    const char* end = corner.data() + corner.size();
    const char* slash = std::find(std::from_chars(corner.data(), end, index).ptr, end, '/');
    corner = {slash == end ? end : slash + 1, end};
    index += index < 0 ? std::int64_t(so_far) : -1;
    return index >= 0 && index < std::int64_t(total) ? std::int32_t(index) : -1;
}

/// `nan`, `-nan(ind)`, `Infinity` and the like, which exporters write for a face with no area.
bool is_nan_or_infinity(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    return same_word(word.substr(0, 3), "nan") || same_word(word.substr(0, 3), "inf");
}

class ObjReader {
  public:
    ObjReader(LineStream& lines, const ObjCounts& counts) : statements_(lines), counts_(counts) {
        points_.reserve(counts.positions);
        mesh_.uvs.values.reserve(counts.uvs);
        mesh_.normals.values.reserve(counts.normals);
        mesh_.triangles.reserve(counts.triangles);
    }

    ModelData read() {
        while (const std::optional<Kind> kind = statements_.next()) {
            if (kind == Kind::face) {
                read_face();
                continue;
            }
            tokens_.split(statements_.arguments());
            if (kind == Kind::position) points_.emplace_back(position());
            if (kind == Kind::uv) mesh_.uvs.values.push_back(uv());
            if (kind == Kind::normal) mesh_.normals.values.push_back(normal());
        }
        if (mesh_.triangles.empty()) throw Refusal{fmt::format("it has no faces; {}", only_obj)};
        ModelData model{.instances = {MeshInstance{}},
                        .origin = set_positions(mesh_, points_),
                        .low = mesh_.low,
                        .high = mesh_.high};
        model.meshes.push_back(std::move(mesh_));
        return model;
    }

  private:
    bool is_usable(std::size_t i) const {
        return tokens_.at(i).is_number() && !tokens_.at(i).runs_on &&
               std::abs(tokens_.at(i).number) <= limits::magnitude;
    }

    double number(std::size_t i) const {
        const Token& token = tokens_.at(i);
        if (!token.is_number() || token.commas > 0)
            statements_.fail("expected a number, found " + in_quotes(tokens_.text(i, token.commas > 0 ? 2 : 1)));
        if (!is_usable(i)) statements_.fail("a number must be no larger than 1e15");
        return token.number;
    }

    dvec3 position() const { return {number(0), number(1), number(2)}; }

    glm::vec2 uv() const {
        return {is_nan_or_infinity(tokens_.at(0).text) ? 0 : number(0), is_usable(1) ? tokens_.at(1).number : 0};
    }

    /// Zero stands for a normal that cannot be used.
    glm::vec3 normal() const {
        if (!is_usable(0) || !is_usable(1) || !is_usable(2)) return glm::vec3(0);
        return {tokens_.at(0).number, tokens_.at(1).number, tokens_.at(2).number};
    }

    /// A normal or texture coordinate that the file does not have is left out.
    Corner corner_from(std::string_view word) const {
        std::string_view rest = word;
        Corner corner{take_index(rest, points_.size(), points_.size())};
        if (corner.position < 0) statements_.fail(in_quotes(word) + " is not one of the vertices above");
        corner.uv = take_index(rest, mesh_.uvs.values.size(), counts_.uvs);
        corner.normal = take_index(rest, mesh_.normals.values.size(), counts_.normals);
        return corner;
    }

    void read_face() {
        corners_.clear();
        for_each_corner(statements_.arguments(), [&](std::string_view word) { corners_.push_back(corner_from(word)); });
        if (corners_.size() < 3) return;
        polygon_.clear();
        for (const Corner& corner : corners_) polygon_.push_back(points_[corner.position]);
        triangulate(polygon_, triples_);
        for (const auto& [i, j, k] : triples_) {
            const Corner &a = corners_[i], &b = corners_[j], &c = corners_[k];
            mesh_.triangles.push_back({a.position, b.position, c.position});
            if (counts_.normals > 0) mesh_.normals.indices.push_back({a.normal, b.normal, c.normal});
            if (counts_.uvs > 0) mesh_.uvs.indices.push_back({a.uv, b.uv, c.uv});
        }
    }

    ObjStatements statements_;
    ObjCounts counts_;
    TriangleMesh mesh_;
    std::vector<dvec3> points_;
    // For the statement in hand. They are members only to keep their memory.
    Tokens tokens_;
    std::vector<Corner> corners_;
    std::vector<dvec3> polygon_;
    std::vector<CornerTriple> triples_;
};

}  // namespace

ModelData read_obj(const std::filesystem::path& file, std::size_t most_triangles) try {
    std::string bytes;
    LineStream lines(bytes, file);
    if (const FileKind* kind = recognise(bytes, lines.size()))
        throw Refusal{fmt::format("it is {}; {}", kind->name, only_obj)};
    const ObjCounts counts = count_statements(ObjStatements(lines), most_triangles);
    LineStream again(bytes);
    return ObjReader(again, counts).read();
} catch (const Refusal& refusal) {
    throw std::runtime_error(refusal.message);
}

}  // namespace minirt
