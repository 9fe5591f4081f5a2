#include "format/model/stl_file.hpp"

#include <tbb/parallel_for.h>

#include <cstring>
#include <fstream>
#include <stdexcept>

#include "format/model/mesh_positions.hpp"
#include "format/model/weld.hpp"
#include "format/text.hpp"
#include "minirt/platform/prefault.hpp"

namespace minirt {
namespace {

constexpr std::size_t stl_header_bytes = 84;  ///< Anything, and then the number of records.
constexpr std::size_t stl_record_bytes = 50;  ///< A normal, three corners, and 16 bits that may be a colour.

/// Triangles that are read and welded together. Their table fits in the processor's cache.
constexpr std::size_t stl_batch = 1 << 14;

/// Fills `triangles` with indices into the result, which is empty if the records are not plain.
std::vector<glm::vec3> read_batch(const ModelRequest& request, std::size_t first, std::span<CornerIndices> triangles) {
    std::vector<char> records(triangles.size() * stl_record_bytes);
    std::ifstream in(request.file, std::ios::binary);
    in.seekg(static_cast<std::streamoff>(stl_header_bytes + first * stl_record_bytes));
    if (!in.read(records.data(), std::ssize(records))) throw std::runtime_error(std::string(ends_early));

    std::vector<glm::vec3> corners(3 * triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const char* record = &records[i * stl_record_bytes];
        std::memcpy(&corners[3 * i], record + sizeof(glm::vec3), 3 * sizeof(glm::vec3));
        if (const bool has_colour = (record[stl_record_bytes - 1] & 0x80) != 0; has_colour) return {};
    }
    // Checked first, since no two that are not numbers would weld.
    if (!std::ranges::all_of(corners, is_within_limit)) return {};
    const std::vector<std::int32_t> places = deduplicate(corners);
    std::memcpy(triangles.data(), places.data(), triangles.size_bytes());
    std::vector<glm::vec3> upright(corners.size());
    std::ranges::transform(corners, upright.begin(), [](const glm::vec3& p) { return glm::vec3(p.x, p.z, -p.y); });
    return upright;
}

/// Nothing for a file of text.
std::optional<std::size_t> record_count(const ModelRequest& request) {
    std::ifstream in(request.file, std::ios::binary);
    std::string header(stl_header_bytes, ' ');
    in.read(header.data(), std::ssize(header));
    std::uint32_t count = 0;
    std::memcpy(&count, &header[stl_header_bytes - sizeof count], sizeof count);
    const std::size_t size = stl_header_bytes + stl_record_bytes * count;
    // Some binary files begin with that word too.
    if (size != file_size(request.file) && header.find("solid") != std::string::npos && !has_binary(header))
        return std::nullopt;
    if (size > file_size(request.file)) throw std::runtime_error(std::string(ends_early));
    if (count > request.most_triangles) throw std::runtime_error(std::string(too_many_triangles));
    if (count == 0) throw std::runtime_error("it has no faces");
    return count;
}

}  // namespace

std::optional<ImportedModel> read_binary_stl(const ModelRequest& request) {
    const std::optional<std::size_t> count = record_count(request);
    if (!count) return std::nullopt;
    TriangleMesh mesh;
    reserve_to_fill(mesh.triangles, *count);
    mesh.triangles.resize(*count);
    const auto triangles_of = [&](std::size_t batch) {
        return std::span(mesh.triangles).subspan(batch * stl_batch, std::min(stl_batch, *count - batch * stl_batch));
    };
    std::vector<std::vector<glm::vec3>> batches((*count + stl_batch - 1) / stl_batch);
    tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t batch) {
        request.control.require_not_stopped();
        batches[batch] = read_batch(request, batch * stl_batch, triangles_of(batch));
    });

    std::size_t positions = 0;
    for (const std::vector<glm::vec3>& batch : batches) {
        if (batch.empty()) return std::nullopt;
        positions += batch.size();
    }
    reserve_to_fill(mesh.positions, positions);
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        for (CornerIndices& triangle : triangles_of(batch)) {
            for (std::int32_t& index : triangle) index += static_cast<std::int32_t>(mesh.positions.size());
        }
        mesh.positions.insert(mesh.positions.end(), batches[batch].begin(), batches[batch].end());
    }
    return model_of(std::move(mesh));
}

}  // namespace minirt
