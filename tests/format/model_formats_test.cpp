// STL, PLY, FBX, COLLADA and 3MF, and damaged files of every format.

#include <cmath>

#include "format/model/read_model.hpp"
#include "format/models.hpp"

namespace minirt::testing {
namespace {

// Each holds the triangle 0,0,0  1,0,0  0,2,3.
const std::vector<float> corners{0, 0, 0, 1, 0, 0, 0, 2, 3};

const std::string text_stl =
    "solid t\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\nendloop\nendfacet\nendsolid "
    "t\n";

const std::string text_ply = ply_header("ascii", 3, "float") + "0 0 0\n1 0 0\n0 2 3\n3 0 1 2\n";

const std::string packed_ply =
    ply_header("binary_little_endian", 3, "float") + raw(corners) + '\3' + raw<int>({0, 1, 2});

const std::string z_up_collada = R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">
  0 0 0 1 0 0 0 2 3 </float_array><technique_common><accessor source="#a" count="3" stride="3">
<param name="X"/><param name="Y"/><param name="Z"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

const std::string z_up_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
 }
}
Objects: {
 Geometry: 1, "Geometry::g", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,1,0,0,0,2,3
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
 }
 Model: 2, "Model::m", "Mesh" {
  Version: 232
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
}
)";

/// A ZIP archive with no compression.
std::string zip_of(const Files& files) {
    std::string entries;
    std::string directory;
    for (const auto& [name, data] : files) {
        std::uint32_t crc = ~0U;
        for (const unsigned char byte : data) {
            crc ^= byte;
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc % 2 * 0xEDB88320);
        }
        const auto size = static_cast<std::uint32_t>(data.size());
        const std::string fields =
            raw<std::uint16_t>({20, 0, 0, 0, 0}) + raw<std::uint32_t>({~crc, size, size, std::uint32_t(name.size())});
        directory.append("PK\1\2").append(raw<std::uint16_t>({20})).append(fields).append(10, '\0');
        directory.append(raw<std::uint32_t>({std::uint32_t(entries.size())})).append(name);
        entries.append("PK\3\4").append(fields).append(name).append(data);
    }
    const auto count = static_cast<std::uint16_t>(files.size());
    return entries + directory + "PK\5\6" + raw<std::uint16_t>({0, 0, count, count}) +
           raw<std::uint32_t>({std::uint32_t(directory.size()), std::uint32_t(entries.size())}) + std::string(2, '\0');
}

std::string three_mf() {
    return zip_of({{"_rels/.rels", R"(<Relationships><Relationship Target="/3D/m.model" Id="r"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"},
                   {"3D/m.model", R"(<model><resources><basematerials id="1"><base name="c" displaycolor="#FFBC00"/>
        </basematerials><object id="2" type="model" pid="1" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/>
        <vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="3"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
        </triangles></mesh></object></resources><build><item objectid="2"/></build></model>)"}});
}

}  // namespace

TEST_CASE("each format stands on its own up axis") {
    const std::vector<std::pair<std::string, std::string>> z_up{{"m.stl", text_stl},
                                                                {"m.STL", binary_stl(corners)},
                                                                {"m.stl", binary_stl(corners, "solid part")},
                                                                {"m.dae", z_up_collada},
                                                                {"m.fbx", z_up_fbx},
                                                                {"m.3mf", three_mf()},
                                                                {"misnamed.obj", binary_stl(corners)}};
    for (const auto& [name, bytes] : z_up) {
        INFO(name);
        const ModelData model = read_model_file(name, bytes);
        CHECK(has_box(model, {0, 0, -2}, {1, 3, 0}));
        CHECK(is_close(area_vector_of(model.meshes.at(0)), {0, 1, 1.5}));
    }
    for (const std::string& bytes : {text_ply, packed_ply})
        CHECK(has_box(read_model_file("m.ply", bytes), {0, 0, 0}, {1, 2, 3}));
}

TEST_CASE("a 3MF file's colours are sRGB") {
    CHECK(distance(read_model_file("m.3mf", three_mf()).materials.at(0).base_colour, {1, 0.5, 0}) < 0.01);
}

TEST_CASE("a PLY scan keeps its colours, its concave faces and its detail in map coordinates") {
    std::string bytes =
        ply_header("binary_little_endian", 4, "double",
                   "property float quality\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n");
    for (const dvec3 point : {dvec3(-1, -2, 0), dvec3(0, 1, 0), dvec3(1, -2, 0), dvec3(0, 4, 0)})
        bytes += raw<double>({point.x + 4500000.001, point.y, 0}) + raw<float>({1}) + "\x10\x20\x30";
    const ModelData model = read_model_file("m.ply", bytes + '\4' + raw<int>({0, 1, 2, 3}));
    CHECK(has_box(model, {4499999.001, -2, 0}, {4500001.001, 4, 0}));
    CHECK(is_close(area_vector_of(model.meshes.at(0)), {0, 0, 3}));
    CHECK(model.meshes[0].colours.values.at(3) == 0xFF102030);
}

TEST_CASE("a large STL file shares its vertices, and leaves out a face that is not finite") {
    std::vector<float> strip;
    for (int i = 0; i < 20'000; ++i) strip.insert(strip.end(), {float(i), 0, 0, float(i + 1), 0, 0, 0, 0, 1});
    const ModelData model = read_model_file("m.stl", binary_stl(strip));
    CHECK(is_close(area_vector_of(model.meshes.at(0)), {0, 0, 10'000}));
    CHECK(model.meshes[0].positions.size() < 20'010);
    strip.resize(18);
    strip.back() = NAN;
    CHECK(has_box(read_model_file("m.stl", binary_stl(strip)), {0, 0, 0}, {1, 1, 0}));
}

TEST_CASE("a file that is cut short is an error") {
    const Files files{{"m.glb", GltfSquare().glb()}, {"m.stl", binary_stl(corners)}, {"m.ply", packed_ply},
                      {"text.ply", text_ply},        {"m.dae", z_up_collada},        {"m.fbx", z_up_fbx},
                      {"m.3mf", three_mf()},         {"text.stl", text_stl}};
    for (const auto& [name, bytes] : files) {
        for (const std::size_t size : {std::size_t{0}, bytes.size() / 2, bytes.size() * 6 / 7}) {
            INFO(name << ' ' << size);
            if (name == "text.stl" && size > bytes.find("endloop")) continue;
            CHECK(
                contains(refusal_of_model(name, bytes.substr(0, size)), "cannot read the model \"" + name + "\": it "));
        }
    }
}

TEST_CASE("a face that names no vertex is an error") {
    CHECK(contains(refusal_of_model("m.ply", text_ply.substr(0, text_ply.size() - 2) + "9\n"), "a vertex that is not"));
    CHECK(contains(refusal_of_model("m.ply", packed_ply.substr(0, packed_ply.size() - 1) + '\1'),
                   "a vertex that is not"));
}

TEST_CASE("a model is refused from what its header declares") {
    std::string ply = packed_ply;
    CHECK(contains(refusal_of_model("m.ply", ply.replace(ply.find("face 1"), 6, "face 2000000000")), "10 million"));
    CHECK(contains(refusal_of_model("m.ply", ply_header("ascii", 2'000'000'000, "float")), "it ends early"));
    std::string glb = GltfSquare().json("");
    CHECK(contains(refusal_of_model("m.gltf", glb.replace(glb.find(": 6,"), 4, ": 2000000001,")), "10 million"));

    const TemporaryFolder folder;
    for (const auto& [name, bytes] : Files{{"m.stl", binary_stl(corners)}, {"m.dae", z_up_collada}}) {
        const std::filesystem::path file = folder.write(name, bytes);
        CHECK(triangle_count(read_model({file, 1}, file)) == 1);
        CHECK_THROWS_WITH(read_model({file, 0}, file), std::string(too_many_triangles));
    }
}

TEST_CASE("a file that crashes Assimp is an error") {
    std::string endless = z_up_collada;
    const std::string node = R"(<node><instance_geometry url="#g"/>)";
    endless.replace(endless.find(node), node.size(), R"(<node id="n"><instance_node url="#n"/>)");
    CHECK(contains(refusal_of_model("m.dae", endless), "it is damaged"));
}

}  // namespace minirt::testing
