#include "import/weld.hpp"

#include <bit>

namespace minirt {
namespace {

template <class T>
std::uint64_t hash_of(const T& value) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value))
        hash = (std::rotl(hash, 23) ^ word) * golden;
    return hash;
}

/// Drops repeated values, and gives the new indices of `triangles`.
template <class T>
std::vector<CornerIndices> deduplicate(std::vector<T>& values, std::vector<CornerIndices> triangles) {
    // The table is open-addressed. A repeat is usually near its first, so a small cache spares most trips to it.
    std::vector<std::int32_t> table(std::bit_ceil(values.size() + values.size() / 4 + 1), -1);
    std::vector<std::int32_t> recent(std::min<std::size_t>(table.size(), 1 << 13));
    const int shift = 64 - std::countr_zero(table.size());
    std::vector<std::int32_t> places(values.size());
    std::int32_t count = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const T value = values[i];
        std::size_t slot = hash_of(value) >> shift;
        std::int32_t& cached = recent[slot & (recent.size() - 1)];
        if (i == 0 || values[cached] != value) {
            while (table[slot] >= 0 && values[table[slot]] != value) slot = (slot + 1) & (table.size() - 1);
            if (table[slot] < 0) values[table[slot] = count++] = value;
            cached = table[slot];
        }
        places[i] = cached;
    }
    values.resize(count);
    for (CornerIndices& triangle : triangles) {
        for (std::int32_t& index : triangle) index = places[index];
    }
    return triangles;
}

}  // namespace

void weld(TriangleMesh& mesh) {
    const auto weld_attribute = [&](auto& attribute) {
        if (!attribute.values.empty()) attribute.indices = deduplicate(attribute.values, mesh.triangles);
    };
    weld_attribute(mesh.normals);
    weld_attribute(mesh.uvs);
    weld_attribute(mesh.colours);
    mesh.triangles = deduplicate(mesh.positions, std::move(mesh.triangles));
}

}  // namespace minirt
