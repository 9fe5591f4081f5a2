#include "scene/vertex_corners.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "minirt/platform/prefault.hpp"
#include "minirt/scene/vectors.hpp"

namespace minirt {
namespace {

/// A grid over the mesh's box. Its spacing is a power of two, so round coordinates lie at the centres of cells,
/// where rounding errors of either sign do not part them.
class WeldGrid {
  public:
    explicit WeldGrid(const TriangleMesh& mesh) {
        const dvec3 size = dvec3(mesh.high) - dvec3(mesh.low);
        int exponent = 0;
        std::frexp(std::max({size.x, size.y, size.z}), &exponent);
        scale_ = std::ldexp(1.0, bits - 1 - exponent);
        shift_ = 0.5 - floor(dvec3(mesh.low) * scale_);
    }

    std::uint64_t cell_of(const glm::vec3& position) const {
        const glm::vec<3, std::int64_t> cell(dvec3(position) * scale_ + shift_);
        return std::uint64_t(cell.x) << (2 * bits) | std::uint64_t(cell.y) << bits | std::uint64_t(cell.z);
    }

  private:
    static constexpr int bits = 21;  ///< For each of a cell's three coordinates.
    double scale_ = 1;
    dvec3 shift_{};
};

/// For each position, the first that shares its cell. The table is open-addressed, with Fibonacci hashing.
std::vector<std::uint32_t> weld(const TriangleMesh& mesh) {
    constexpr std::uint32_t empty = UINT32_MAX;
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    const WeldGrid grid(mesh);
    std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.positions.size() + 2), empty);
    const int shift = 64 - std::countr_zero(table.size());
    std::vector<std::uint32_t> welded(mesh.positions.size());
    for (std::uint32_t index = 0; index < welded.size(); ++index) {
        const std::uint64_t cell = grid.cell_of(mesh.positions[index]);
        std::size_t slot = ((cell ^ (cell >> 31)) * golden) >> shift;
        while (table[slot] != empty && grid.cell_of(mesh.positions[table[slot]]) != cell)
            slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == empty) table[slot] = index;
        welded[index] = table[slot];
    }
    return welded;
}

}  // namespace

// A counting sort of the corners by vertex.
VertexCorners::VertexCorners(const TriangleMesh& mesh) : welded_(weld(mesh)), starts_(mesh.positions.size() + 2) {
    const auto for_each_corner = [&](auto visit) {
        std::uint32_t first = 0;
        for (const auto& triangle : mesh.triangles) {
            const std::uint32_t a = vertex_of(triangle[0]);
            const std::uint32_t b = vertex_of(triangle[1]);
            const std::uint32_t c = vertex_of(triangle[2]);
            if (a != b && b != c && c != a) {
                visit(a, first);
                visit(b, first + 1);
                visit(c, first + 2);
            }
            first += 3;
        }
    };
    for_each_corner([&](std::uint32_t vertex, std::uint32_t) { ++starts_[vertex + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    reserve_to_fill(corners_, starts_.back());
    corners_.resize(starts_.back());
    for_each_corner([&](std::uint32_t vertex, std::uint32_t corner) { corners_[starts_[vertex + 1]++] = corner; });
}

}  // namespace minirt
