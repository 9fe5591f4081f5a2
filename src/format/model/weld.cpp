#include "format/model/weld.hpp"

#include <bit>
#include <cstring>

namespace minirt {
namespace {

template <class T>
std::uint64_t hash_of(const T& value) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    std::array<std::uint32_t, sizeof(T) / 4> words{};
    std::memcpy(words.data(), &value, sizeof value);
    std::uint64_t hash = 0;
    for (const std::uint32_t word : words) hash = (std::rotl(hash, 23) ^ word) * golden;
    return hash;
}

template <class T>
std::vector<CornerIndices> welded_indices(std::vector<T>& values, std::vector<CornerIndices> triangles) {
    const std::vector<std::int32_t> places = deduplicate(values);
    for (CornerIndices& triangle : triangles) {
        for (std::int32_t& index : triangle) index = places[index];
    }
    return triangles;
}

}  // namespace

// The table is open-addressed, with Fibonacci hashing.
template <class T>
std::vector<std::int32_t> deduplicate(std::vector<T>& values) {
    std::vector<std::int32_t> table(std::bit_ceil(values.size() + values.size() / 4 + 2), -1);
    const int shift = 64 - std::countr_zero(table.size());
    std::vector<std::int32_t> places(values.size());
    std::int32_t count = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::size_t slot = hash_of(values[i]) >> shift;
        while (table[slot] >= 0 && values[table[slot]] != values[i]) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] < 0) {
            table[slot] = count;
            values[count++] = values[i];
        }
        places[i] = table[slot];
    }
    values.resize(count);
    return places;
}

template std::vector<std::int32_t> deduplicate(std::vector<glm::vec3>& values);

void weld(TriangleMesh& mesh) {
    const auto weld_attribute = [&](auto& attribute) {
        if (!attribute.values.empty()) attribute.indices = welded_indices(attribute.values, mesh.triangles);
    };
    weld_attribute(mesh.normals);
    weld_attribute(mesh.uvs);
    weld_attribute(mesh.colours);
    mesh.triangles = welded_indices(mesh.positions, std::move(mesh.triangles));
}

}  // namespace minirt
