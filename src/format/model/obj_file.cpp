// Wavefront OBJ geometry, in two passes: the first counts, so that the limit is checked before any memory is spent.
// Assimp does not serve here: it keeps only floats, names no line, and takes over twice the memory.

#include "format/model/obj_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <stdexcept>

#include "format/model/mesh_positions.hpp"
#include "format/model/obj_materials.hpp"
#include "format/model/obj_statements.hpp"
#include "format/problems.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/limits.hpp"
#include "minirt/scene/triangulate.hpp"

namespace minirt {
namespace {

using Kind = ObjStatements::Kind;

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
        counts.positions += kind == Kind::position ? 1 : 0;
        counts.uvs += kind == Kind::uv ? 1 : 0;
        counts.normals += kind == Kind::normal ? 1 : 0;
        if (kind != Kind::face) continue;
        std::size_t corners = 0;
        for_each_corner(statements.arguments(), [&](std::string_view) { ++corners; });
        counts.triangles += std::max<std::size_t>(corners, 2) - 2;
        if (counts.triangles > most_triangles) statements.fail(too_many_triangles);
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
    ObjReader(LineStream& lines, const ObjCounts& counts, const ModelRequest& request)
        : statements_(lines, request, 0.5), counts_(counts), request_(request) {
        points_.reserve(counts.positions);
        mesh_.uvs.values.reserve(counts.uvs);
        mesh_.normals.values.reserve(counts.normals);
        mesh_.triangles.reserve(counts.triangles);
        if (counts.uvs > 0) mesh_.uvs.indices.reserve(counts.triangles);
        if (counts.normals > 0) mesh_.normals.indices.reserve(counts.triangles);
    }

    ImportedModel read() {
        while (const std::optional<Kind> kind = statements_.next()) read_statement(*kind);
        if (mesh_.triangles.empty()) throw faults_.empty() ? Refusal{"it has no faces"} : faults_.begin()->second;
        ImportedModel imported = model_of(std::move(mesh_), points_);
        if (!faults_.empty())
            imported.model.warnings.push_back("a vertex that no face uses: " + faults_.begin()->second.message);
        materials_.apply_to(imported, request_);
        return imported;
    }

  private:
    void read_statement(Kind kind) {
        const std::string_view arguments = statements_.arguments();
        if (kind == Kind::face) return read_face();
        if (kind == Kind::material || kind == Kind::library) {
            if (kind == Kind::library ? materials_.add_library(arguments)
                                      : materials_.use(arguments, mesh_.triangles.size()))
                return;
            statements_.fail(too_many_materials);
        }
        tokens_.split(arguments);
        if (kind == Kind::position) read_vertex();
        if (kind == Kind::uv) mesh_.uvs.values.push_back(uv());
        if (kind == Kind::normal) mesh_.normals.values.push_back(normal());
    }

    /// A few that cannot be read are borne with until a face needs one.
    void read_vertex() try {
        points_.emplace_back(position());
        if (request_.with_materials && is_usable(3) && is_usable(4) && is_usable(5))
            materials_.set_colour(points_.size() - 1,
                                  {tokens_.at(3).number, tokens_.at(4).number, tokens_.at(5).number});
    } catch (const Refusal& refusal) {
        constexpr std::size_t most_faults = 16;
        if (faults_.size() == most_faults) throw faults_.begin()->second;
        faults_.emplace(points_.size(), refusal);
        points_.emplace_back(0);
    }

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
        if (const auto fault = faults_.find(corner.position); fault != faults_.end()) throw fault->second;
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
    const ModelRequest& request_;
    TriangleMesh mesh_;
    ObjMaterials materials_;
    std::map<std::size_t, Refusal> faults_;  ///< By vertex.
    std::vector<dvec3> points_;
    // For the statement in hand. They are members only to keep their memory.
    Tokens tokens_;
    std::vector<Corner> corners_;
    std::vector<dvec3> polygon_;
    std::vector<CornerTriple> triples_;
};

}  // namespace

ImportedModel read_obj(const ModelRequest& request) try {
    std::string bytes;
    LineStream lines(bytes, request.file, LineStream::Utf16::convert);
    const ObjCounts counts = count_statements(ObjStatements(lines, request, 0), request.most_triangles);
    LineStream again(bytes);
    return ObjReader(again, counts, request).read();
} catch (const Refusal& refusal) {
    throw std::runtime_error(refusal.message);
}

}  // namespace minirt
