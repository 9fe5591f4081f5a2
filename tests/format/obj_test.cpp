#include <fmt/format.h>

#include "format/model/obj_file.hpp"
#include "format/scenes.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

ModelData model_from(const std::string& obj) {
    const TemporaryFolder folder;
    return read_obj({folder.write("m.obj", obj)}).model;
}

TriangleMesh mesh_from(const std::string& obj) { return model_from(obj).meshes.at(0); }

std::string report_on_mesh(const std::string& obj) {
    const TemporaryFolder folder;
    folder.write("m.obj", obj);
    return to_text(load_scene(folder.write("s.rt", "\nmesh 0,0,0 0,1,0 1 1,2,3 file=m.obj")).report);
}

double area_of(const TriangleMesh& mesh) {
    const auto point = [&](std::int32_t corner) { return dvec3(mesh.positions.at(corner)); };
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles) area += length(cross(point(b) - point(a), point(c) - point(a))) / 2;
    return area;
}

}  // namespace

TEST_CASE("a mesh keeps its normals and texture coordinates, and a concave face its area") {
    const TriangleMesh mesh = mesh_from(
        "\xEF\xBB\xBFv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nv 2 0 0\r\nmtllib absent.mtl\r\n"
        "vn 0 0 1\r\nvt 0.25 0.5\r\nf 1/1/1 2/1/1 3/1/1 4/1/1 -2/-1/-1 -1/1/1");
    CHECK(area_of(mesh) == 3);
    CHECK(mesh.normals.indices == std::vector<CornerIndices>(4));
    CHECK(mesh.uvs.indices == std::vector<CornerIndices>(4));
    CHECK(mesh.uvs.values.at(0) == glm::vec2(0.25, 0.5));
    CHECK(mesh.normals.values.at(0) == glm::vec3(0, 0, 1));
    CHECK(mesh.high == glm::vec3(2, 2, 0));
    CHECK(model_from(three_vertices + "f 1 2 3").origin == dvec3(0));
    CHECK(area_of(mesh_from("v -1 -2 0\nv 0 1 0\nv 1 -2 0\nv 0 4 0\nf 1 2 3 4")) == 3);
}

TEST_CASE("a mesh reads as exporters write it") {
    const std::string obj =
        GENERATE(three_vertices + "f 1 2 \\\n 3", three_vertices + "f \\ \r\n1\\\r\n2 3 \\",
                 three_vertices + "# C:\\models\\\nmtllib C:\\models\\\nf 1 2 3 # the lid \\\nl 1 2",
                 three_vertices + "vt nan nan\nvt -nan(ind) Inf\nvt 1.#QNAN 1.#QNAN\nvn -1.#IND00 0 0\nf 1/1 2/2 3/3/1",
                 three_vertices + "f 1/9/9 2/0/0 3//\nf 1 2\ng lid\nusemtl none\ns off",
                 std::string("v 0 0 0 1\nv\t1 \\\n0 0 0.5 0.5 0.5\nv 0 \u22122e0 0\nf 1, 2, 3"));
    INFO(obj);
    const TriangleMesh mesh = mesh_from(obj);
    CHECK(area_of(mesh) == 1);
    for (const glm::vec2& uv : mesh.uvs.values) CHECK(std::isfinite(uv.x + uv.y));
    for (const glm::vec3& normal : mesh.normals.values) CHECK(normal == glm::vec3(0));
    CHECK(std::ranges::max(mesh.indices_of(mesh.uvs, 0)) < int(mesh.uvs.values.size()));
    CHECK(std::ranges::max(mesh.indices_of(mesh.normals, 0)) < int(mesh.normals.values.size()));
}

TEST_CASE("a mesh in map coordinates keeps its millimetres, even with a stray vertex at zero") {
    const std::array<dvec3, 3> points{
        {{500000.001, 12.5, 4500000.002}, {500001.004, 12, 4500000}, {500000, 13, 4500002.007}}};
    std::string obj = "v 0 0 0\n";
    for (const dvec3& point : points) obj += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
    const ModelData model = model_from(obj + "f 2 3 4");
    const TriangleMesh& mesh = model.meshes.at(0);
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(distance(model.origin + dvec3(mesh.positions.at(i + 1)), points[i]) < 1e-6);
    CHECK(length(mesh.high - mesh.low) < 3);
}

TEST_CASE("a faulty mesh is an error with both files' lines") {
    CHECK(
        contains(report_on_mesh("v 0 0 0\nv 1 0,5 0\n"), "s.rt:2:31: error: cannot read the mesh \"m.obj\": line 2: "));
    CHECK(contains(report_on_mesh("v 0 nan 0\n"), "line 1: expected a number"));
    CHECK(contains(report_on_mesh("v 0 \\\n0 0\nvt 0,5 0,5\n"), "line 3: expected a number"));
    CHECK(contains(report_on_mesh(three_vertices + "f 1 2 4\n"), "line 4: \"4\" is not one of the vertices"));
    CHECK(contains(report_on_mesh(three_vertices + "f " + repeated("1 2 3 \\\n", 10'000)), "64 KiB"));
    CHECK(contains(report_on_mesh(three_vertices), "no faces"));
    CHECK(contains(report_on_mesh(std::string(99, '\0')), "not text"));
}

}  // namespace minirt::testing
