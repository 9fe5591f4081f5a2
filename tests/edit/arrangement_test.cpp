#include "minirt/edit/arrangement.hpp"

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "edit/lines.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/wire_frame.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr Id group_at(std::uint32_t index) { return {Id::Kind::group, index}; }
constexpr Id object_at(std::uint32_t index) { return {Id::Kind::object, index}; }

/// A scene's text after `edit` has been made `times` times to some of its elements.
template <class Edit>
std::string text_after(const std::string& text, const std::vector<Id>& ids, Edit edit, int times = 1) {
    Loaded loaded = parse_scene(text);
    REQUIRE(loaded.ok());
    Editor editor(std::move(loaded.scene));
    for (int time = 0; time < times; ++time) REQUIRE_FALSE(editor.change(edit(Arrangement(editor, ids))));
    return loaded.document.text(editor.scene(), editor.unsaved());
}

/// Where one corner of a box is in the scene.
dvec3 corner_of(const Scene& scene, Id id) {
    const Object object = scene.objects[id.index].value_or(Object{});
    return to_scene(scene, id)(position_of(object.shape) + orientation_of(object) * half_size_of(object, scene));
}

bool is_near(const std::optional<Bounds>& found, const Bounds& expected) {
    return found && distance(found->low, expected.low) + distance(found->high, expected.high) < 1e-6;
}

constexpr std::string_view nested_boxes =
    "group outer 1,2,3 1,2,0 spin=20 scale=2\n"
    "group inner 0,1,0 0,1,1 spin=-50 scale=0.75 in=outer\n"
    "group other -4,0,1 0,1,0 spin=90 in=outer\n"
    "box 1,0,0 0,1,0 1 2 3 9,9,9 in=inner\n"
    "box 0,0,1 1,1,0 3 1 2 9,9,9 in=other\n"
    "box 5,0,0 0,1,0 1 1 2 9,9,9\n";

}  // namespace

TEST_CASE("things in different groups move, turn and grow as one body in the scene") {
    std::mt19937 random(GENERATE(range(0U, 10U)));
    const auto number = [&] { return static_cast<double>(random() % 200) / 50 - 1.99; };
    Editor editor(scene_of(std::string(nested_boxes)));
    const std::vector<Id> ids{object_at(0), object_at(2), group_at(2)};
    const Arrangement start(editor, ids);
    const dvec3 pivot = start.pivot().value_or(dvec3());
    const Scene before = editor.scene();
    const auto check = [&](const Changes& changes, const glm::dmat3& linear, const dvec3& offset) {
        REQUIRE_FALSE(editor.change(changes));
        for (std::uint32_t index = 0; index < 3; ++index) {
            const dvec3 expected = pivot + linear * (corner_of(before, object_at(index)) - pivot) + offset;
            CHECK(distance(corner_of(editor.scene(), object_at(index)), expected) < 2e-3);
        }
    };
    const dvec3 way(number(), number(), number());
    const double degrees = 90 * number();
    check(start.moved(way), glm::dmat3(1), way);
    check(start.turned(normalize(way), degrees), mat3_cast(angleAxis(glm::radians(degrees), normalize(way))), {});
    check(start.resized(1.7, std::nullopt), glm::dmat3(1.7), {});
    CHECK(editor.undo());
    CHECK_FALSE(editor.has_unsaved());
}

TEST_CASE("turning several things step by step leaves short numbers") {
    const std::string text =
        "cy 1,1,0 0,1,0 1 2 9,9,9\ncopy g 3.4,0,2 0,1,0\ngroup g 0,0,0 0,1,0\nsp 0,1,0 2 9,9,9 in=g\n";
    const std::vector<Id> ids{object_at(0), {Id::Kind::copy, 0}};
    const auto tap = [](const Arrangement& both) { return both.turned(world_up, 15); };
    CHECK(text_after(text, ids, tap, 6).starts_with("cy 1.2,1,2.2 0,1,0 1 2 9,9,9\ncopy g 3.2,0,-0.2 0,1,0 spin=90\n"));
    CHECK(text_after(text, ids, tap, 24) == text);
}

TEST_CASE("each shape is resized along its own axes, and stays standing") {
    const auto doubled = [](const std::string& line, std::optional<int> axis, Id id = first_object) {
        return text_after(line, {id}, [&](const Arrangement& one) { return one.standing(one.resized(2, axis)); });
    };
    CHECK(doubled("box 0,1,0 0,1,0 1 2 3 9,9,9", 0) == "box 0,1,0 0,1,0 2 2 3 9,9,9");
    CHECK(doubled("box 0,1,0 0,1,0 1 2 3 9,9,9", 1) == "box 0,2,0 0,1,0 1 4 3 9,9,9");
    CHECK(doubled("cy 0,0.5,0 1,0,0 1 2 9,9,9", 2) == "cy 0,1,0 1,0,0 2 2 9,9,9");
    CHECK(doubled("cone 0,3,0 0,-1,0 1 3 9,9,9", 1) == "cone 0,6,0 0,-1,0 1 6 9,9,9");
    CHECK(doubled("sp 0.123456789,1,0 2 9,9,9", std::nullopt) == "sp 0.123456789,2,0 4 9,9,9");
    CHECK(doubled("sp 0,1,0 2 9,9,9", 0) == "sp 0,1,0 2 9,9,9");
    const std::string ball = "\nsp 0,0,0 2 9,9,9 in=g";
    CHECK(doubled("group g 0,1,0 0,1,0" + ball, 1, group_at(0)) == "group g 0,2,0 0,1,0 scale=1,2,1" + ball);
    CHECK(doubled("group g 0,1,0 0,1,0" + ball, std::nullopt, group_at(0)) == "group g 0,2,0 0,1,0 scale=2" + ball);
}

TEST_CASE("several things stretch along the scene's axes") {
    const auto wider = [](const Arrangement& both) { return both.resized(2, 0); };
    CHECK(text_after("cy -1,0,0 1,0,0 1 2 9,9,9\nsp 1,3,0 1 9,9,9", {object_at(0), object_at(1)}, wider) ==
          "cy -2,0,0 1,0,0 1 4 9,9,9\nsp 2,3,0 1 9,9,9");
}

TEST_CASE("a group's box leaves out what is cut away or hidden, and follows edits at any depth") {
    Editor editor(
        scene_of("group dome 0,0,0 0,1,0\nsp 0,0,0 2 9,9,9 in=dome\npl 0,0,0 0,1,0 9,9,9 in=dome role=cut\n"
                 "sp 1,0,0 9 9,9,9 in=dome role=cut\nsp 9,9,9 1 9,9,9 in=dome hidden=yes\n"
                 "group set 0,5,0 0,1,0\ncopy dome 10,0,0 0,1,0 spin=90 scale=2 in=set\n"));
    const auto box = [&] { return Arrangement(editor, std::vector{group_at(1)}).bounds(); };
    CHECK(is_near(box(), {{8, 5, -2}, {12, 7, 2}}));
    editor.change(Arrangement(editor, std::vector{first_object}).moved({0, 3, 0}));
    CHECK(is_near(box(), {{8, 9, -2}, {12, 13, 2}}));
    editor.undo();
    CHECK(is_near(box(), {{8, 5, -2}, {12, 7, 2}}));
    editor.change(first_object, std::nullopt);
    CHECK_FALSE(box());
}

TEST_CASE("a group that is far from its members turns about their middle") {
    const auto half_turn = [](const Arrangement& one) { return one.turned(world_up, 180); };
    CHECK(text_after("group g 0,0,0 0,1,0\nsp 20,0,0 1 9,9,9 in=g", {group_at(0)}, half_turn)
              .starts_with("group g 40,0,0 "));
}

TEST_CASE("a wire frame lies on its cutter, wherever its group puts that") {
    const Scene scene = scene_of("group g 5,0,0 1,0,0 scale=2\ncy 0,1,0 0,1,0 1 3 9,9,9 in=g role=cut");
    std::vector<Segment> lines;
    add_wire_frame(lines, scene, first_object, 1);
    CHECK(lines.size() > 20);
    for (const Segment& line : lines) {
        CHECK(std::hypot(line[0].y, line[0].z) == Approx(1));
        CHECK(std::abs(line[0].x - 7) == Approx(3));
    }
}

TEST_CASE("a mesh in map coordinates is held, turned and resized by its middle") {
    Scene scene;
    const ModelData far_out{.origin = {500000, 0, 4500000}, .low = {-1, -1, -1}, .high = {1, 1, 1}};
    scene.models.push_back({"far.obj", std::make_shared<ModelData>(far_out)});
    const std::vector ids{add_element(scene, Body{.object = {Mesh{.position = {-500000, 2, -4500000}}}})};
    const Editor editor(scene);
    const Arrangement mesh(editor, ids);
    CHECK(mesh.pivot() == dvec3(0, 2, 0));
    for (const Changes& changes : {mesh.turned({1, 0, 0}, 15), mesh.turned({0, 1, 0}, 15), mesh.grown(1, 0.1)}) {
        CHECK(mesh.is_changed_by(changes));
        const Object after = std::get<Body>(changes.front().element.value_or(Body{})).object;
        CHECK(distance(middle_of(after, scene), {0, 2, 0}) < 1e-3);
    }
}

TEST_CASE("a model stands on each of its six sides in turn, in the same place, and comes back") {
    Scene scene;
    const ModelData lopsided{.origin = dvec3(GENERATE(0.0, 4e6)), .low = {1, 2, 3}, .high = {2, 4, 7}};
    scene.models.push_back({"parts/crate.glb", std::make_shared<ModelData>(lopsided)});
    const Body start{.object = {.shape = Mesh{.position = {5, 1, 0}, .scale = 2}, .spin = GENERATE(0.0, 30.0, -135.0)}};
    const Bounds first = bounds_of(start.object, scene).value_or(Bounds{});
    const std::vector ids{add_element(scene, start)};
    Editor editor(scene);
    Object object;
    for (const dvec3 up : {dvec3(0, 0, 1), {0, 0, -1}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}}) {
        editor.change(Arrangement(editor, ids).on_next_side());
        object = editor.scene().objects.front().value_or(Object{});
        const Bounds bounds = bounds_of(object, scene).value_or(Bounds{});
        CHECK(distance(orientation_of(object) * up, world_up) < 1e-4);
        CHECK(std::abs(bounds.low.y - first.low.y) < 5e-3);
        CHECK(length((bounds.centre() - first.centre()) * dvec3(1, 0, 1)) < 5e-3);
    }
    CHECK(std::get<Mesh>(object.shape).axis == world_up);
    CHECK(object.spin == start.object.spin);
    CHECK(label_of(scene, ids.front()) == "crate.glb");
}
