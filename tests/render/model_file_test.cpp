// From a model's file to its pixels.

#include "render/pictures.hpp"
#include "support/model_files.hpp"

namespace minirt::testing {
namespace {

/// The square from 0,0,0 to 1,1,0 fills the view.
const std::string square_in_view = "C 0.5,0.5,2 0,0,-1 20\nmodel 0,0,0 0,1,0 1 file=m\n";

Scene glb_scene(const std::string& lines, const GltfSquare& square) {
    return scene_from(square_in_view + lines, {{"m", square.glb()}});
}

/// A material with no highlight, and these members of `pbrMetallicRoughness` and of its own.
std::string matte(const std::string& pbr, const std::string& own = "") {
    return fmt::format(R"({{"extensions": {{"KHR_materials_specular": {{"specularFactor": 0}}}}{},
                           "pbrMetallicRoughness": {{"metallicFactor": 0{}}}}})",
                       own, pbr);
}

}  // namespace

TEST_CASE("a glTF file's factors are linear, and its colour textures sRGB") {
    const auto red = [](const std::string& pbr) {
        return middle_red(picture_of(glb_scene("A 1 255,255,255", {.materials = matte(pbr)})));
    };
    const std::string factor = R"(, "baseColorFactor": [0.5, 0.5, 0.5, 1])";
    const std::string texture = R"(, "baseColorTexture": {"index": 0})";
    CHECK(std::abs(red(factor) - 188) <= 1);
    CHECK(std::abs(red(texture) - 128) <= 1);
    CHECK(std::abs(red(factor + texture) - 92) <= 3);
}

TEST_CASE("a glTF file's normal, metal and roughness maps are data") {
    const std::string light = "L 1.5,1,3 0.9\n";
    const GltfSquare level{.materials = matte("", R"(, "normalTexture": {"index": 0})"),
                           .image = tga_row({0xFF8080FF})};
    check_alike(glb_scene(light, level), glb_scene(light, {.materials = matte("")}));
    check_alike(
        glb_scene(light, {.materials = R"({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})",
                          .image = tga_row({0xFF009966})}),
        glb_scene(light,
                  {.materials = R"({"pbrMetallicRoughness": {"roughnessFactor": 0.6, "metallicFactor": 0.4}})"}));
}

TEST_CASE("a mirrored glTF node shows its texture mirrored, and is lit from its front") {
    const bool is_instance = GENERATE(false, true);
    const Scene scene = glb_scene(
        "sun 0,0,-1 1",
        {.nodes =
             R"({"mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0]}, {"mesh": 0, "translation": [5, 0, 0]})",
         .roots = is_instance ? "0, 1" : "0",
         .materials = matte(R"(, "baseColorTexture": {"index": 0})"),
         .image = tga_row({0xFF000000, 0xFF000000, 0xFFC80000, 0xFFC80000})});
    const Framebuffer picture = picture_of(scene);
    CHECK(std::abs(red_at(picture, 14, 32) - 200) <= 2);
    CHECK(red_at(picture, 82, 32) <= 2);
}

TEST_CASE("an MTL material lets through 1 - d, or Tr, of what is behind it") {
    const std::string mtl = GENERATE("d 0.25", "Tr 0.75");
    const Scene scene = scene_from(square_in_view + "A 1 255,255,255\npl 0,0,-1 0,0,1 200,200,200",
                                   {{"m", "mtllib m.mtl\nusemtl a\nv -2 -1 0\nv 3 -1 0\nv 0.5 4 0\nf 1 2 3"},
                                    {"m.mtl", "newmtl a\nKd 0 0 0\n" + mtl}});
    CHECK(std::abs(middle_red(picture_of(scene, {.width = 8, .height = 8, .samples = 256})) - 150) <= 8);
}

}  // namespace minirt::testing
