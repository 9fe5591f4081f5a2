#include "minirt/scene/element.hpp"
#include "render/assets.hpp"
#include "render/random_groups.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string cut_stage =
    "C 3,4,6 @0,0,0 50\nA 0.2 255,255,255\nL 2,8,5 0.7\npl 0,-2,0 0,1,0 200,200,200\ngroup g 0,0,0 "
    "0,1,0\n";

}  // namespace

TEST_CASE("random trees of cuts agree with the reference") {
    for (int seed = 0; seed < 3 * effort; ++seed) {
        RandomGroups groups(seed);
        groups.materials = {"", "", "reflect=F"};
        const std::string stage = groups.random.scene(0, {}, 3, {""}, 40);
        check_against_reference(stage + groups.group(1 + seed % 3, true), {.depth = 2}, 99.7);
    }
}

TEST_CASE("planes and flat shapes can be cut") {
    check_against_reference(cut_stage + "pl 0,0,0 0,1,0 0,200,0 in=g\nsp 0,0,0 3 200,0,0 in=g role=cut\n");
    check_against_reference(cut_stage + "pl 0,0,0 0,1,0 0,200,0 in=g\ncu 0,0,0 3 200,0,0 in=g role=clip\n");
    check_against_reference(cut_stage + "sq 0,0,0 0,1,0 4 0,200,0 in=g\nsp 0,0,0 3 200,0,0 in=g role=cut\n");
}

TEST_CASE("a cut that is flush with a face leaves a clean opening") {
    const std::string block = "cu 0,0,0 2 200,90,0 in=g\n";
    for (const std::string pose : {"", "group t 0.3,0,0.1 1,2,0.5 spin=20 scale=1,1.3,0.7\n"}) {
        std::string stage = cut_stage + pose;
        if (!pose.empty()) stage.replace(stage.find("group g 0,0,0 0,1,0"), 19, "group g 0,0,0 0,1,0 in=t");
        check_alike(stage + block + "cy 0,0.5,0 0,1,0 1.4 1 0,0,255 in=g role=cut",
                    stage + block + "cy 0,1,0 0,1,0 1.4 2 0,0,255 in=g role=cut", {}, 99.95);
        check_alike(stage + block + "cu 0.5,0.5,0.5 1 0,0,255 in=g role=cut",
                    stage + block + "cu 1,1,1 2 0,0,255 in=g role=cut", {}, 99.95);
        // Two cutters that meet leave no wall between them, and one that only touches leaves no mark.
        check_alike(stage + block + "cu 1,1,1 2 in=g role=cut\ncu -1,1,1 2 in=g role=cut",
                    stage + block + "box 0,1,1 0,1,0 2 2 5 in=g role=cut", {}, 99.95);
        check_alike(stage + block + "cu 0,1.5,0 1 0,0,255 in=g role=cut", stage + block, {}, 99.95);
        check_alike(stage + block + "cu 0,0,0 2 0,0,255 in=g role=clip", stage + block, {}, 99.95);
        check_alike(stage + block + "cu 0,0,0 2 0,0,255 in=g role=cut", stage, {}, 99.95);
    }
}

TEST_CASE("a cutter's face that is level with a vertex or an edge leaves no stray surface") {
    const std::string cone = "cone 0,1,0 0,-1,0 2 2 200,90,0 in=g\n";
    check_alike(cut_stage + cone + "pl 0,1,0 0,-1,0 0,0,255 in=g role=cut", cut_stage + cone, {}, 99.95);
    check_alike(cut_stage + cone + "pl 0,1,0 0,1,0 0,0,255 in=g role=cut", cut_stage, {}, 99.95);
    const std::string block = "cu 0,0,0 2 200,90,0 in=g\n";
    check_alike(cut_stage + block + "pl 1,1,0 1,1,0 0,0,255 in=g role=clip", cut_stage + block, {}, 99.95);
    check_against_reference(cut_stage + block + "pl 0,0,0 1,1,0 0,0,255 in=g role=clip");
}

TEST_CASE("glass that is cut refracts and shadows as the shape that is left") {
    const std::string glass = cut_stage + "material green transmit=1 ior=1.4\n";
    const std::string tall = glass + "cy 0,0,0 0,1,0 2.5 4 200,255,220 material=green in=g\n";
    const std::string low = glass + "cy 0,-1,0 0,1,0 2.5 2 200,255,220 material=green\n";
    const std::string clip = "pl 0,0,0 0,1,0 200,255,220 material=green in=g role=clip\n";
    check_alike(tall + clip, low, {}, 99.7);
    check_alike(tall + clip + "L 0,-0.5,0 1", low + "L 0,-0.5,0 1", {}, 99.7);
    // A later line fills the space where glass overlaps, wherever the cutter's line is.
    const std::string drop = "sp 0.5,0,0 1.5 255,200,200 material=glass ior=1.33\n";
    check_alike(tall + drop + "cu 0,2,0 4 200,255,220 material=green in=g role=cut", low + drop, {}, 99.7);
    const std::string tube = cut_stage + "cy 0,0,0 1,1,0 2 2 255,120,120 material=glass caps=no in=g\n";
    check_alike(tube + "sp 9,9,9 1 in=g role=cut", tube);
}

TEST_CASE("a mesh that is cut is solid, however it is wound") {
    const std::string mesh = "mesh 0,0,0 0,1,0 1 90,90,255 file=m.obj material=m in=g\n";
    const std::string cube = "cu 0,0,0 2 90,90,255 material=m in=g\n";
    const std::string ball = cut_stage + "sp 0.8,0.8,0.8 2 90,90,255 material=m in=g role=cut\n";
    const std::string flush = cut_stage + "material m\ncy 0,0.5,0 0,1,0 1.4 1 0,0,255 in=g role=cut\n";
    for (const std::string& stage : {ball + "material m\n", ball + "material m transmit=1\n", flush})
        check_alike(with_mesh(stage + mesh, cube_obj()), scene_from(stage + cube), {}, 99.5);
    for (const unsigned reversed : {0b111111U, 0b001010U})
        check_alike(with_mesh(flush + mesh, cube_obj(reversed)), scene_from(flush + cube), {}, 99.5);
}

TEST_CASE("the shells of a mesh may overlap where it is cut") {
    const std::string second =
        "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 2 2 0\nv 0 0 2\nv 2 0 2\nv 0 2 2\nv 2 2 2\n"
        "f 9 11 12 10\nf 13 14 16 15\nf 9 10 14 13\nf 11 15 16 12\nf 9 13 15 11\nf 10 12 16 14\n";
    const std::string stage = cut_stage + "pl 0,0.5,0 0,1,0 0,0,255 in=g role=clip\n";
    check_alike(with_mesh(stage + "mesh 0,0,0 0,1,0 1 file=m.obj in=g", cube_obj() + second),
                scene_from(stage + "cu 0,0,0 2 in=g\ncu 1,1,1 2 in=g"), {}, 99.5);
}

TEST_CASE("a flat shape that is level with a cutter's face is cut, whichever way it faces") {
    const std::string stage = cut_stage + "cu 0,-1,0 2 in=g role=cut\n";
    check_alike(stage + "sq 0,0,0 0,1,0 4 in=g", stage + "sq 0,0,0 0,-1,0 4 in=g", {}, 99.95);
}

TEST_CASE("a cutter gives no light") {
    check_alike(cut_stage + "sp 0,0,0 2 in=g\nsp 5,3,0 1 lamp=1 in=g role=cut", cut_stage + "sp 0,0,0 2");
}

TEST_CASE("a mesh that an edit brings back is drawn") {
    const std::string text = cut_stage + "mesh 0,0,0 0,1,0 1 file=m.obj in=h\ngroup h 0,0,0 0,1,0";
    const Scene shown = with_mesh(text);
    Scene scene = with_mesh(text + " hidden=yes");
    Renderer renderer(scene);
    renderer.update(scene, {});
    const Id id{Id::Kind::group, 1};
    set_element(scene, id, get_element(shown, id));
    renderer.update(scene, {&id, 1});
    CHECK(agreement(picture_of(renderer, view_of(scene)), picture_of(shown)) == 100);
}

TEST_CASE("a clip of no size keeps nothing, and a hidden cutter cuts nothing") {
    const std::string ball = "sp 0,0,0 2 in=g\n";
    check_alike(cut_stage + ball + "sp 0,0,0 0 in=g role=clip", cut_stage);
    check_alike(cut_stage + ball + "sp 1,1,1 2 in=g role=cut hidden=yes", cut_stage + ball);
}

TEST_CASE("a group of cutters alone draws nothing") {
    const std::string more = "group h 0,0,0 0,1,0\npl 0,0,0 0,1,0 in=h role=clip\nsp 0,0,0 3 in=g role=cut\n";
    check_alike(cut_stage + more + "sp 0,0,0 2", cut_stage + "sp 0,0,0 2");
}

TEST_CASE("every mode and a pick see the same cut") {
    const Scene scene = scene_from(cut_stage + "cu 0,0,0 3 255,0,0 in=g\nsp 0,1.5,0 2 0,0,255 in=g role=cut\n");
    const Scene hollow = scene_from(cut_stage + "box 0,-0.5,0 0,1,0 3 2 3 in=g\ncu 0,2,0 4 in=g role=cut\n");
    const Scene slab = scene_from(cut_stage + "box 0,-0.75,0 0,1,0 3 1.5 3\n");
    for (const DisplayMode mode : {DisplayMode::march, DisplayMode::flat, DisplayMode::normal, DisplayMode::shadow})
        check_alike(hollow, slab, {.mode = mode}, 99);

    const Renderer renderer(scene);
    const Pick pit = renderer.pick({0, 5, 0}, {0, -1, 0}).value_or(Pick{});
    CHECK(pit.id.index == 2);
    CHECK(pit.point.y == Approx(0.5));
    const Pick face = renderer.pick({0, 5, 0}, {0, -1, 0}, std::vector{pit.id}).value_or(Pick{});
    CHECK(face.id.index == 1);
    CHECK(face.point.y == Approx(1.5));
}
