#include <cmath>

#include "format/models.hpp"

namespace minirt::testing {

TEST_CASE("a glTF node with a negative scale is mirrored, and still right side out") {
    const ModelData model = read_glb({.nodes = R"({"mesh": 0, "scale": [-2, 1, 1], "translation": [0, 0, 3]})"});
    const TriangleMesh& mesh = model.meshes.at(0);
    CHECK(has_box(model, {-2, 0, 3}, {0, 1, 3}));
    CHECK(is_close(area_vector_of(mesh), {0, 0, 2}));
    for (int corner = 0; corner < 3; ++corner) {
        CHECK(is_close(normalize(mesh.normals.values.at(mesh.indices_of(mesh.normals, 0)[corner])), {0, 0, 1}));
        const glm::vec3 position = mesh.positions.at(mesh.triangles[0][corner]);
        CHECK(mesh.uvs.values.at(mesh.indices_of(mesh.uvs, 0)[corner]) == glm::vec2(-position.x / 2, position.y));
    }
}

TEST_CASE("glTF nodes that share a mesh are instances, under their parents' transforms") {
    const ModelData model = read_glb({.nodes = R"({"children": [1, 2, 3], "translation": [0, 2, 0]}, {"mesh": 0},
                              {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0, "scale": [0, 0, 0], "translation": [9, 9, 9]})"});
    CHECK((model.meshes.size() == 1 && triangle_count(model) == 2));
    REQUIRE(model.instances.size() == 2);
    CHECK(model.instances[1] == MeshInstance{0, {-1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 2, 0}});
    CHECK(has_box(model, {-1, 2, 0}, {1, 3, 0}));
}

TEST_CASE("a skinned mesh follows its skeleton's rest pose, and not its node") {
    CHECK(has_box(read_glb({.nodes = R"({"mesh": 0, "skin": 0, "scale": [7, 7, 7]}, {"translation": [1, 5, 0]})",
                            .roots = "0, 1",
                            .attributes = R"(, "JOINTS_0": 5, "WEIGHTS_0": 6)",
                            .more = R"("skins": [{"joints": [1], "inverseBindMatrices": 7}],)"}),
                  {1, 0, 0}, {2, 1, 0}));
}

TEST_CASE("a glTF material keeps its factors and maps") {
    const ModelData model = read_glb({.materials = R"({"alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "baseColorTexture": {"index": 0},
            "metallicFactor": 0.125, "roughnessFactor": 0.375, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 1.25},
            "KHR_materials_transmission": {"transmissionFactor": 0.5}}})",
                                      .attributes = R"(, "COLOR_0": 4)",
                                      .more = R"("extensionsUsed": ["KHR_materials_transmission"],)",
                                      .image = tga_row({0x80102030})});
    const ModelMaterial& m = model.materials.at(model.meshes.at(0).material_of(0));
    CHECK(m.surface == Material{.specular = 1, .transmit = 0.5, .ior = 1.25, .metallic = 0.125, .roughness = 0.375});
    CHECK((m.base_colour == glm::vec3(0.5, 0.25, 1) && m.emission == glm::vec3(8, 4, 0) && m.normal_scale == 2));
    CHECK((m.alpha == 0.75F && m.alpha_cutoff == 0.25F && m.alpha_mode == ModelMaterial::AlphaMode::mask));
    CHECK((m.base_colour_map && m.normal_map && m.emission_map));
    CHECK(m.alpha_map == TextureMap{.channel = TextureMap::Channel::alpha});
    CHECK(m.roughness_map == TextureMap{.channel = TextureMap::Channel::green});
    CHECK(m.metallic_map == TextureMap{.channel = TextureMap::Channel::blue});
    CHECK((model.images.size() == 1 && model.images[0].texels[0] == 0x80102030));
    CHECK(model.meshes[0].colours.values.at(0) == 0xFFBCBCBC);  // A linear half.
    CHECK(model.warnings.empty());
}

TEST_CASE("a texture transform is the one in glTF's specification") {
    const ModelData model = read_glb({.materials = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0.1, 0.7], "rotation": 0.4, "scale": [2, 3]}}}}})",
                                      .more = R"("extensionsUsed": ["KHR_texture_transform"],)"});
    // The file's v runs down the image, and ours up.
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0.25, 0.5)}) {
        const double u = 0.1 + std::cos(0.4) * 2 * uv.x + std::sin(0.4) * 3 * uv.y;
        const double v = 0.7 - std::sin(0.4) * 2 * uv.x + std::cos(0.4) * 3 * uv.y;
        const glm::vec2 ours = model.materials.at(0).base_colour_map.value().transform * glm::vec3(uv.x, 1 - uv.y, 1);
        CHECK(is_close({ours, 0}, {u, 1 - v, 0}));
    }
}

TEST_CASE("a glTF file finds its buffer and image by their URLs") {
    const GltfSquare square{.materials = R"({"emissiveTexture": {"index": 0}})", .image_uri = "maps/caf%C3%A9%201.tga"};
    const ModelData model = read_model_file("m.GLTF", square.json("The%20Data.bin"),
                                            {{"the data.bin", square.buffer()}, {"maps/café 1.tga", square.image}});
    CHECK((model.images.size() == 1 && model.warnings.empty() && model.files.size() == 2));
    CHECK(contains(refusal_of_model("m.gltf", square.json("lost.bin")), "\"lost.bin\", and there is no such file"));
}

TEST_CASE("a glTF extension that is left out is a warning, or an error if the shape needs it") {
    const std::string sheen =
        R"("extensionsUsed": ["KHR_materials_sheen"], "extensionsRequired": ["KHR_materials_sheen"],)";
    const Report report = open_model("m.glb", GltfSquare{.more = sheen}.glb()).report;
    CHECK((report.errors == 0 && report.warnings == 1 && contains(to_text(report), "KHR_materials_sheen")));
    const GltfSquare packed{.more = R"("extensionsRequired": ["EXT_meshopt_compression"],)"};
    CHECK(contains(refusal_of_model("m.glb", packed.glb()), "needs the glTF extension EXT_meshopt_compression"));
}

TEST_CASE("a glTF camera keeps its place, its roll and its view") {
    const ModelData model = read_glb(
        {.nodes = R"({"mesh": 0}, {"camera": 0, "translation": [1, 2, 5], "rotation": [0, 0, 0.258819, 0.965926]})",
         .roots = "0, 1",
         .more =
             R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.927295, "aspectRatio": 2, "znear": 1}}],)"});
    const Camera camera = model.camera.value();
    CHECK((is_close(camera.position, {1, 2, 5}) && is_close(camera.direction, {0, 0, -1})));
    CHECK(is_close(axes_of(camera).right, {std::sqrt(0.75), 0.5, 0}));
    CHECK(std::abs(camera.fov - 90) < 1e-3);
}

}  // namespace minirt::testing
