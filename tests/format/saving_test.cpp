#include "format/scenes.hpp"

namespace minirt::testing {
namespace {

constexpr Id first_object{Id::Kind::object, 0};
constexpr Id first_light{Id::Kind::light, 0};
constexpr Id first_camera{Id::Kind::camera, 0};
constexpr Id the_sky{Id::Kind::sky, 0};
constexpr Id the_render{Id::Kind::render, 0};

std::string without(std::string_view text, Id id) {
    Loaded loaded = opened(text);
    remove_element(loaded.scene, id);
    return loaded.document.text(loaded.scene, {&id, 1});
}

}  // namespace

TEST_CASE("an edit changes its own field and no other byte") {
    struct Case {
        std::string before;
        Id id;
        std::string field;
        Value value;
        std::string after;
    };
    const std::vector<Case> cases{
        {"SP\t1.0, +2.50,3e0  5 1,2,3 M 0.3 # é", first_object, "centre", dvec3(1, 0.3, 3),
         "SP\t1.0, 0.3,3e0  5 1,2,3 M 0.3 # é"},
        {"sp 0 0 0 5 1 2 3", first_object, "colour", Colour(1, 9, 3), "sp 0 0 0 5 1 9 3"},
        {"sp 0,0,0 5 1.0,0,1", first_object, "colour", Colour(1, 0, 1), "sp 0,0,0 5 1,0,1"},
        {"sp 0,0,0 5 #ff0000", first_object, "colour", Colour(7), "sp 0,0,0 5 7,7,7 #ff0000"},
        {"sp 0,0,0 5", first_object, "diameter", 1e-7, "sp 0,0,0 0.0000001"},
        {"sp 0,0,0 5 1,2,3 x // c", first_object, "reflect", 0.5, "sp 0,0,0 5 1,2,3 x reflect=0.5 // c"},
        {"sp 0,0,0 5 1,2,3 emit=1 a=b EMIT=2 # c", first_object, "emit", 0.0, "sp 0,0,0 5 1,2,3 a=b # c"},
        {"sp 0,0,0 5 1,2,3 material=metal", first_object, "reflect", 0.0, "sp 0,0,0 5 1,2,3 material=metal reflect=0"},
        {"sp 0,0,0 5 1,2,3 reflect=0", first_object, "material", "metal", "sp 0,0,0 5 1,2,3 material=metal"},
        {"sp 0,0,0 5 1,2,3", first_object, "name", "my #1", "sp 0,0,0 5 1,2,3 name=\"my #1\""},
        {"cy 0,0,0 0,1,0 1,2,3 4 5", first_object, "height", 6.0, "cy 0,0,0 0,1,0 1,2,3 4 6"},
        {"cu 0,0,0  2 1,2,3", first_object, "axis", dvec3(1, 0, 0), "cu 0,0,0 1,0,0  2 1,2,3"},
        {"cu 0,0,0 1,0,0 2 1,2,3", first_object, "axis", dvec3(0, 1, 0), "cu 0,0,0 0,1,0 2 1,2,3"},
        {"pl 0,0,0 0,0,0 1,2,3", first_object, "point", dvec3(0, 1, 0), "pl 0,1,0 0,0,0 1,2,3"},
        {"L 0,0,0 0.5 radius=1", first_light, "colour", Colour(7), "L 0,0,0 0.5 7,7,7 radius=1"},
        {"C 0,2,9 @0,1,0 60", first_camera, "position", dvec3(0.1, 2.2, 9), "C 0.1,2.2,9 @0.1,1.2,0 60"},
        {"C 0,0,9 0,0,0 60", first_camera, "field of view", 50.0, "C 0,0,9 0,0,0 50"},
        {"C 0,0,9 0,0,0 60", first_camera, "position", dvec3(9, 0, 9), "C 9,0,9 0,0,-1 60"},
        {"material a emit=1\nmaterial a", {Id::Kind::material, 0}, "name", "b", "material b emit=1\nmaterial b"},
        {"sky 1,2,3 4,5,6 fog=9", the_sky, "kind", "night", "sky night fog=9"},
        {"sky 1,2,3 4,5,6 turn=9 brightness=2", the_sky, "kind", "day", "sky day turn=9 brightness=2"},
        {"render  trace # c", the_render, "mode", "path", "render  path # c"},
        {"render path", the_render, "exposure", 0.0, "render path exposure=0"},
        {"render path samples=9 depth=0", the_render, "samples", {}, "render path depth=0"},
        {"sp 0,0,0 5 1,2,3", first_object, "roughness", 0.0, "sp 0,0,0 5 1,2,3 roughness=0"},
        {"sp 0,0,0 5 1,2,3 roughness=0", first_object, "roughness", {}, "sp 0,0,0 5 1,2,3"},
        {"sp 0,0,0 5 1,2,3 material=metal", first_object, "catch", "no", "sp 0,0,0 5 1,2,3 material=metal catch=no"},
        {"sky day # c", the_sky, "zenith colour", Colour(7), "sky 255,255,255 7,7,7 # c"},
        {"sp 0,0,0 5 999,0,0 texture=absent.png", first_object, "diameter", 6.0,
         "sp 0,0,0 6 999,0,0 texture=absent.png"},
        {"sp 0,0,0 5 red material=unknown", first_object, "colour", Colour(7), "sp 0,0,0 5 7,7,7 material=unknown"},
    };
    for (const auto& [before, id, field, value, after] : cases) {
        Loaded loaded = opened(before + camera_and_shape, Strictness::lenient);
        CHECK(loaded.document.text(loaded.scene, {&id, 1}) == before + camera_and_shape);
        set_field(loaded.scene, id, field, value);
        CHECK(loaded.document.text(loaded.scene, {&id, 1}) == after + camera_and_shape);
    }
}

TEST_CASE("new elements go at the end, with the file's own line ends") {
    Loaded loaded = opened("# mine\r\nA 0.2 1,2,3");
    add_element(loaded.scene, Body{.object = {Sphere{{0, 0.5, 0}, 2}, {9, 8, 7}}, .material = {.reflect = 0.3}});
    CHECK(loaded.document.text(loaded.scene, {}) == "# mine\r\nA 0.2 1,2,3\r\nsp 0,0.5,0 2 9,8,7 reflect=0.3\r\n");
}

TEST_CASE("a new element is saved even where a faulty line had its slot") {
    Loaded loaded = opened("sky day texture=absent.png\nsp 0,0,0 1\n", Strictness::lenient);
    add_element(loaded.scene, Sky{Sky::Kind::night});
    CHECK(opened(loaded.document.text(loaded.scene, {})).scene.sky == Sky{Sky::Kind::night});
}

TEST_CASE("removing an element removes its line, and any that would take its place") {
    CHECK(without("\xEF\xBB\xBFsp 0,0,0 1 # gone\r\n# kept\r\nR 1 2", first_object) == "\xEF\xBB\xBF# kept\r\nR 1 2");
    CHECK(without("R 1 2\nsp 0,0,0 1\nR 3 4\n", {Id::Kind::resolution, 0}) == "sp 0,0,0 1\n");
}

TEST_CASE("a scene with everything removed still opens") {
    CHECK(opened(without("sp 0,0,0 1", first_object)).scene.ambient->ratio == 0);
}

TEST_CASE("an element that becomes another kind keeps its old line as a comment") {
    Loaded loaded = opened("  L 1,2,3 0.5 # key\n");
    set_element(loaded.scene, first_light, Sun{});
    CHECK(loaded.document.text(loaded.scene, {&first_light, 1}) ==
          "  sun 0,-1,0 0.7 255,255,255  # was: L 1,2,3 0.5 # key\n");
}

TEST_CASE("so does a line whose extra fields an edit would turn into an error") {
    Loaded loaded = opened("sp 0,0,0 1 emit=1 9");
    set_field(loaded.scene, first_object, "emit", 0.0);
    CHECK(loaded.document.text(loaded.scene, {&first_object, 1}) ==
          "sp 0,0,0 1 200,200,200  # was: sp 0,0,0 1 emit=1 9");
}

TEST_CASE("a save that would not open again is refused") {
    Loaded loaded = opened("sp 0,0,0 1");
    set_field(loaded.scene, first_object, "name", std::string(limits::line_bytes, 'n'));
    CHECK_THROWS_AS(loaded.document.text(loaded.scene, {&first_object, 1}), std::runtime_error);
}

}  // namespace minirt::testing
