#include "format/model/ply_file.hpp"

#include <cstring>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "format/model/mesh_positions.hpp"
#include "format/model/ply_header.hpp"
#include "minirt/scene/triangulate.hpp"

namespace minirt {
namespace {

using PlyType = PlyProperty::Type;

/// The value at `bytes`, as a `Result`.
template <class Result>
Result ply_value(const char* bytes, PlyType type) {
    const auto as = [&](auto value) {
        std::memcpy(&value, bytes, sizeof value);
        return static_cast<Result>(value);
    };
    if constexpr (std::is_floating_point_v<Result>) {
        if (type == PlyType::float32) return as(float{});
        if (type == PlyType::float64) return as(double{});
    }
    if (type == PlyType::int32) return as(std::int32_t{});
    if (type == PlyType::uint8) return as(std::uint8_t{});
    if (type == PlyType::uint32) return as(std::uint32_t{});
    if (type == PlyType::uint16) return as(std::uint16_t{});
    return type == PlyType::int16 ? as(std::int16_t{}) : as(std::int8_t{});
}

/// Three properties of a vertex that belong together.
class PlyTriple {
  public:
    PlyTriple(const PlyElement& vertex, const std::array<std::string_view, 3>& names)
        : parts_{vertex.find(names[0]), vertex.find(names[1]), vertex.find(names[2])} {}

    explicit operator bool() const { return std::ranges::count(parts_, nullptr) == 0; }

    dvec3 at(const char* record) const {
        const auto part = [&](int i) { return ply_value<double>(record + parts_[i]->offset, parts_[i]->type); };
        return {part(0), part(1), part(2)};
    }

  private:
    std::array<const PlyProperty*, 3> parts_;
};

bool is_plain(const PlyHeader& header) {
    if (header.format != "binary_little_endian" || header.names_texture || header.elements.size() < 2) return false;
    const PlyElement& vertex = header.elements[0];
    const PlyElement& face = header.elements[1];
    if (vertex.name != "vertex" || face.name != "face" || face.count == 0 || face.properties.size() != 1) return false;
    const auto is_plain_property = [](const PlyProperty& p) {
        const bool is_uv = p.name == "s" || p.name == "u" || p.name == "texture_u";
        const bool is_odd_colour =
            p.name == "diffuse_red" || p.name == "r" || (p.name == "red" && p.type != PlyType::uint8);
        return p.count_type == PlyType::none && !is_uv && !is_odd_colour;
    };
    return PlyTriple(vertex, {"x", "y", "z"}) && std::ranges::all_of(vertex.properties, is_plain_property) &&
           face.properties[0].count_type < PlyType::float32 && face.properties[0].type < PlyType::float32;
}

class PlyReader {
  public:
    PlyReader(std::ifstream& in, const ModelRequest& request) : in_(in), request_(request) {}

    void read_vertices(const PlyElement& vertex) {
        const PlyTriple position(vertex, {"x", "y", "z"});
        const PlyTriple normal(vertex, {"nx", "ny", "nz"});
        const PlyTriple colour(vertex, {"red", "green", "blue"});
        const bool has_colours = colour && request_.with_materials;
        points_.reserve(vertex.count);
        mesh_.normals.values.reserve(normal ? vertex.count : 0);
        mesh_.colours.values.reserve(has_colours ? vertex.count : 0);
        for (std::size_t i = 0; i < vertex.count; ++i) {
            const char* record = take(vertex.least_bytes);
            are_all_usable_ &= is_within_limit(points_.emplace_back(position.at(record)));
            if (normal) mesh_.normals.values.emplace_back(normal.at(record));
            if (has_colours) mesh_.colours.values.push_back(vertex_colour({colour.at(record) / 255.0, 1}));
        }
    }

    void read_faces(const PlyElement& face) {
        const PlyProperty& list = face.properties[0];
        const std::size_t count_bytes = size_of(list.count_type);
        const std::size_t index_bytes = size_of(list.type);
        mesh_.triangles.reserve(face.count);
        for (std::size_t i = 0; i < face.count; ++i) {
            const auto count = ply_value<std::uint32_t>(take(count_bytes), list.count_type);
            const char* indices = take(count * index_bytes);
            add_face(count, [&](std::uint32_t corner) {
                const auto index = ply_value<std::uint32_t>(indices + corner * index_bytes, list.type);
                if (index >= points_.size()) throw std::runtime_error(std::string(no_such_vertex));
                return static_cast<std::int32_t>(index);
            });
        }
    }

    ImportedModel finish() {
        if (mesh_.triangles.empty()) throw std::runtime_error("it has no faces");
        return model_of(std::move(mesh_), points_);
    }

  private:
    /// The next bytes of the file, which last until the next call.
    const char* take(std::size_t count) {
        if (count > end_ - next_) refill(count);
        return &buffer_[std::exchange(next_, next_ + count)];
    }

    void refill(std::size_t count) {
        request_.control.require_not_stopped();
        report_geometry_progress(request_, double(bytes_read_) / double(file_bytes_));
        std::memmove(buffer_.data(), &buffer_[next_], end_ - next_);
        end_ -= std::exchange(next_, 0);
        in_.read(&buffer_[end_], static_cast<std::streamsize>(buffer_.size() - end_));
        end_ += in_.gcount();
        bytes_read_ += in_.gcount();
        if (count > end_) throw std::runtime_error(std::string(ends_early));
    }

    /// A face with a corner that is not finite is left out.
    void add_face(std::uint32_t count, const auto& vertex) {
        if (count < 3) return;
        if (mesh_.triangles.size() + count - 2 > request_.most_triangles)
            throw std::runtime_error(std::string(too_many_triangles));
        if (count == 3 && are_all_usable_) return mesh_.triangles.push_back({vertex(0), vertex(1), vertex(2)});
        polygon_.clear();
        for (std::uint32_t corner = 0; corner < count; ++corner) polygon_.push_back(points_[vertex(corner)]);
        if (!std::ranges::all_of(polygon_, is_within_limit)) return;
        triangulate(polygon_, triples_);
        for (const auto& [a, b, c] : triples_) mesh_.triangles.push_back({vertex(a), vertex(b), vertex(c)});
    }

    std::ifstream& in_;
    const ModelRequest& request_;
    std::size_t file_bytes_ = file_size(request_.file);
    std::size_t bytes_read_ = 0;
    std::string buffer_ = std::string(1 << 18, '\0');
    std::size_t next_ = 0;
    std::size_t end_ = 0;

    TriangleMesh mesh_;
    std::vector<dvec3> points_;
    bool are_all_usable_ = true;
    // For the face in hand. They are members only to keep their memory.
    std::vector<dvec3> polygon_;
    std::vector<CornerTriple> triples_;
};

}  // namespace

std::optional<ImportedModel> read_binary_ply(const ModelRequest& request) {
    std::ifstream in(request.file, std::ios::binary);
    const PlyHeader header = read_ply_header(in, request);
    if (!is_plain(header)) return std::nullopt;
    if (header.elements[0].count > 3 * limits::triangles) throw std::runtime_error(std::string(too_many_triangles));
    PlyReader reader(in, request);
    reader.read_vertices(header.elements[0]);
    reader.read_faces(header.elements[1]);
    return reader.finish();
}

}  // namespace minirt
