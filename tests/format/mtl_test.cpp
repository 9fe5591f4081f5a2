#include "format/models.hpp"

namespace minirt::testing {
namespace {

const std::string one_face = three_vertices + "vt 0 0\nusemtl Material #25\nf 1/1 2/1 3/1\n";

ModelMaterial mtl_material(const std::string& statements, Files files = {}) {
    files["m.mtl"] = "newmtl Material #26\nKd 0 0 0\nnewmtl Material #25\n" + statements;
    const ModelData model = read_model_file("m.obj", "mtllib m.mtl\n" + one_face, files);
    CHECK(model.warnings.empty());
    return model.materials.at(model.meshes.at(0).material_of(0));
}

}  // namespace

TEST_CASE("an MTL material's opacity is d, or 1 - Tr") {
    CHECK(mtl_material("d 0.25").alpha == 0.25F);
    CHECK(mtl_material("Tr 0.25").alpha == 0.75F);
    CHECK(mtl_material("d 0.25\nTr 0.25").alpha == 0.25F);
    CHECK(mtl_material("Tr 0.25\nd 0.25").alpha_mode == ModelMaterial::AlphaMode::blend);
    CHECK(mtl_material("Tr 0\nTf 1 1 1").alpha_mode == ModelMaterial::AlphaMode::opaque);
}

TEST_CASE("an MTL material becomes a metallic-roughness one") {
    const ModelMaterial m = mtl_material("\tKd 0.5 0.25 1 # blue\r\nke 2\rKs 0.25 0.25 0.25\nNs 250\nNi 1.25\nPm 1\n");
    CHECK((m.base_colour == glm::vec3(0.5, 0.25, 1) && m.emission == glm::vec3(2)));
    CHECK(m.surface == Material{.specular = 0.5, .ior = 1.25, .metallic = 1, .roughness = 0.5});
    CHECK(mtl_material("Kd 0.01\nillum 7\nNi 2.5").surface == Material{.transmit = 1, .ior = 2.5, .roughness = 0});
}

TEST_CASE("an MTL map keeps its options, and its image says what it holds") {
    const Files images{
        {"2 leaf.tga", tga_row({0xFF00FF00, 0})}, {"n.tga", tga_row({0xFF8080FF})}, {"h.tga", tga_row({0xFF404040})}};
    const ModelMaterial leaf =
        mtl_material("Kd 0 0 0\nmap_Kd -s 4 3 1 -o 0.5 -clamp on 2 leaf.tga \nbump n.tga", images);
    CHECK(leaf.base_colour_map.value().transform == glm::mat3x2(4, 0, 0, 3, 0.5, 0));
    CHECK((leaf.base_colour == glm::vec3(1) && leaf.base_colour_map.value().wrap_v == TextureMap::Wrap::clamp));
    CHECK(leaf.alpha_map.value().channel == TextureMap::Channel::alpha);
    CHECK((leaf.normal_map && !leaf.bump_map));
    const ModelMaterial masked = mtl_material("map_d h.tga\nmap_Bump -bm 0.5 h.tga", images);
    CHECK(masked.alpha_map.value().channel == TextureMap::Channel::red);
    CHECK((masked.bump_map && !masked.normal_map && masked.normal_scale == 0.5F));
}

TEST_CASE("a model's image is found as people name it") {
    const auto [written, real] = GENERATE(table<std::string, std::string>({
        {R"(.\maps\a.tga)", "maps/a.tga"},
        {R"(C:\Users\Me\My Chair\Maps\A.TGA)", "maps/a.tga"},
        {"/home/someone/else/a b.tga", "a b.tga"},
        {"file:///C:/x/a%20b.tga", "Textures/a b.tga"},
        {"\"100%25.tga\"", "100%25.tga"},
    }));
    INFO(written);
    CHECK(mtl_material("map_Kd " + written, {{real, tga_row({0xFF123456})}}).base_colour_map);
}

TEST_CASE("a missing or faulty texture or MTL file is one warning that names it") {
    const auto warning = [](const Files& files) {
        const Report report = open_model("m.obj", "mtllib a b.mtl\nmtllib a b.mtl\n" + one_face, files).report;
        CHECK((report.errors == 0 && report.warnings == 1));
        return to_text(report);
    };
    CHECK(contains(warning({}), "without the MTL file \"a b.mtl\""));
    const std::string mtl = "newmtl Material #25\nmap_Kd wood.png\nmap_d wood.png\nbump wood.png\n";
    CHECK(contains(warning({{"a b.mtl", mtl}}), "without the texture \"wood.png\": No such file"));
    CHECK(contains(warning({{"a b.mtl", mtl}, {"wood.png", "text"}}), "\"wood.png\": it is not a PNG"));
}

TEST_CASE("an OBJ file's faces have their own materials, and its vertices their colours") {
    const ModelData model = read_model_file(
        "m.obj",
        "v 0 0 0 255 0 0\nv 1 0 0\nv 0 1 0 0 51 0\nf 1 2 3\nusemtl b\nf 1 2 3 1\nusemtl a\nf 1 2 3\nmtllib a.mtl b.mtl",
        {{"a.mtl", "newmtl a\nKd 0.25"}, {"b.mtl", "newmtl b\nKd 0.5"}});
    const TriangleMesh& mesh = model.meshes.at(0);
    std::vector<float> reds;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face)
        reds.push_back(model.materials.at(mesh.material_of(face)).base_colour.r);
    CHECK(reds == std::vector<float>{1, 0.5, 0.5, 0.25});
    CHECK(mesh.colours.values == std::vector<Texel>{0xFFFF0000, 0xFFFFFFFF, 0xFF003300});
}

TEST_CASE("an OBJ file may be in UTF-16") {
    std::string wide = "\xFF\xFE";
    for (const char letter : three_vertices + "f 1 2 3") wide += {letter, '\0'};
    CHECK(has_box(read_model_file("m.obj", wide), {0, 0, 0}, {1, 2, 0}));
}

}  // namespace minirt::testing
