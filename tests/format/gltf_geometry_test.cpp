// The layouts in which a glTF file can hold its vertices and faces.

#include "format/models.hpp"

namespace minirt::testing {
namespace {

/// One node with one mesh. Each member is the inside of that array.
struct GltfLayout {
    std::string primitives = R"({"attributes": {"POSITION": 0}})";
    std::string accessors = GltfSquare::accessor(0, 3, "VEC3");
    std::string views = R"({"buffer": 0, "byteLength": 36})";
    std::string buffer = raw<float>({0, 0, 0, 2, 0, 0, 0, 3, 0});
    std::string more;  ///< More members of the file, each with a comma after it.

    std::string glb() const {
        return glb_file(fmt::format(R"({{"asset": {{"version": "2.0"}}, {} "scene": 0, "scenes": [{{"nodes": [0]}}],
            "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{}]}}], "accessors": [{}], "bufferViews": [{}],
            "buffers": [{{"byteLength": {}}}]}})",
                                    more, primitives, accessors, views, buffer.size()),
                        buffer);
    }

    TriangleMesh mesh() const { return read_model_file("m.glb", glb()).meshes.at(0); }

    /// Appends `bytes`, with a view and an accessor of their own. `members` are the accessor's.
    void add(const std::string& bytes, std::string_view members) {
        accessors += fmt::format(R"(, {{"bufferView": {}, {}}})", std::ranges::count(views, '{'), members);
        views += fmt::format(R"(, {{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", buffer.size(), bytes.size());
        buffer += bytes;
    }
};

GltfLayout with_indices(const std::string& bytes, int component_type) {
    GltfLayout layout{.primitives = R"({"attributes": {"POSITION": 0}, "indices": 1})"};
    layout.add(bytes, fmt::format(R"("count": 3, "type": "SCALAR", "componentType": {})", component_type));
    return layout;
}

}  // namespace

TEST_CASE("glTF indices may have any width, or be absent") {
    CHECK(is_close(area_vector_of(GltfLayout().mesh()), {0, 0, 3}));
    CHECK(is_close(area_vector_of(with_indices(raw<std::uint8_t>({0, 2, 1}), 5121).mesh()), {0, 0, -3}));
    CHECK(is_close(area_vector_of(with_indices(raw<std::uint16_t>({0, 2, 1}), 5123).mesh()), {0, 0, -3}));
    CHECK(is_close(area_vector_of(with_indices(raw<std::uint32_t>({0, 2, 1}), 5125).mesh()), {0, 0, -3}));
}

TEST_CASE("glTF attributes may be interleaved, and texture coordinates and colours may be integers") {
    const auto vertex = [](float x, float y) {
        return raw<float>({x, y, 0}) + raw<std::uint16_t>({13107, 65535}) + raw<std::uint8_t>({255, 0, 255, 51});
    };
    const TriangleMesh mesh =
        GltfLayout{.primitives = R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}})",
                   .accessors = GltfSquare::accessor(0, 3, "VEC3") + ", " + GltfSquare::accessor(12, 3, "VEC2", 5123) +
                                ", " + GltfSquare::accessor(16, 3, "VEC4", 5121),
                   .views = R"({"buffer": 0, "byteLength": 60, "byteStride": 20})",
                   .buffer = vertex(0, 0) + vertex(2, 0) + vertex(0, 3)}
            .mesh();
    CHECK(is_close(area_vector_of(mesh), {0, 0, 3}));
    CHECK(mesh.uvs.values == std::vector{glm::vec2(0.2F, 0)});
    CHECK(mesh.colours.values == std::vector<Texel>{0x33FF00FF});
}

TEST_CASE("each primitive of a glTF mesh keeps its material, and its lines are left out") {
    GltfLayout layout{.primitives = R"({"attributes": {"POSITION": 0}, "material": 1},
        {"attributes": {"POSITION": 0}, "mode": 3, "material": 0}, {"attributes": {"POSITION": 1}, "material": 0})",
                      .more = R"("materials": [{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 1, 0]}],)"};
    layout.add(raw<float>({0, 0, 7, 1, 0, 7, 0, 1, 7}), R"("count": 3, "type": "VEC3", "componentType": 5126)");
    const ModelData model = read_model_file("m.glb", layout.glb());
    const TriangleMesh& mesh = model.meshes.at(0);
    REQUIRE(mesh.triangles.size() == 2);
    for (std::size_t face = 0; face < 2; ++face) {
        const bool is_red = mesh.positions.at(mesh.triangles[face][0]).z == 7;
        CHECK(model.materials.at(mesh.material_of(face)).emission == glm::vec3(is_red, !is_red, 0));
    }
}

TEST_CASE("glTF strips and sparse accessors are read too") {
    const GltfLayout strip{.primitives = R"({"attributes": {"POSITION": 0}, "mode": 5})",
                           .accessors = GltfSquare::accessor(0, 4, "VEC3"),
                           .views = R"({"buffer": 0, "byteLength": 48})",
                           .buffer = raw<float>({0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 3, 0})};
    CHECK(is_close(area_vector_of(strip.mesh()), {0, 0, 6}));
    GltfLayout sparse{.accessors = R"({"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126, "sparse":
        {"count": 1, "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 2}}})"};
    sparse.add(raw<std::uint32_t>({1}), R"("count": 1, "type": "SCALAR", "componentType": 5125)");
    sparse.add(raw<float>({4, 0, 0}), R"("count": 1, "type": "VEC3", "componentType": 5126)");
    CHECK(is_close(area_vector_of(sparse.mesh()), {0, 0, 6}));
}

TEST_CASE("glTF geometry that reaches past its data is an error") {
    const std::string whole = GltfLayout().glb();
    for (const std::string& glb : {with_indices(raw<std::uint32_t>({0, 1, 3}), 5125).glb(),
                                   with_indices(raw<std::uint32_t>({0, 1, UINT32_MAX}), 5125).glb(),
                                   GltfLayout{.accessors = GltfSquare::accessor(0, 3000, "VEC3")}.glb(),
                                   GltfLayout{.views = R"({"buffer": 0, "byteOffset": 4000, "byteLength": 36})"}.glb(),
                                   whole.substr(0, whole.size() - 4)})
        CHECK(contains(refusal_of_model("m.glb", glb), "damaged"));
}

}  // namespace minirt::testing
