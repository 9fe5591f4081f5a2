// Any bytes, as a GLB file, are refused, left to Assimp unchanged, or give arrays that can be read to their ends.

#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "import/glb_chunks.hpp"
#include "import/gltf_geometry.hpp"

namespace {

template <class T>
std::size_t size_once_copied(std::span<const T> values) {
    return std::vector(values.begin(), values.end()).size();
}

void check_geometry(const minirt::MeshGeometry& mesh) {
    const auto check_attribute = [&](auto values) {
        if (!values.empty() && size_once_copied(values) != mesh.positions.size()) std::abort();
    };
    check_attribute(mesh.positions);
    check_attribute(mesh.normals);
    check_attribute(mesh.colours);
    for (const auto& uvs : mesh.uvs) check_attribute(uvs);
    if (size_once_copied(mesh.triangle_list) % 3 != 0) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    const std::optional<minirt::GlbChunks> chunks = minirt::chunks_of({reinterpret_cast<const char*>(data), size});
    if (!chunks) return 0;
    const nlohmann::json original = nlohmann::json::parse(chunks->json, nullptr, false);
    if (!original.is_object()) return 0;
    nlohmann::json document = original;
    std::string buffer;
    const std::optional<minirt::GltfGeometry> geometry = minirt::take_geometry(document, {chunks->binary}, buffer);
    if (!geometry && document != original) std::abort();
    if (!geometry) return 0;
    for (const auto& [name, mesh] : geometry->primitives) check_geometry(mesh);
    const std::string rewritten = minirt::glb_of({document.dump(), buffer});
    if (!minirt::chunks_of(rewritten).value_or(minirt::GlbChunks{}).binary.starts_with(buffer)) std::abort();
    return 0;
} catch (const std::runtime_error&) {
    return 0;
}
