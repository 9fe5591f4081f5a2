#include "minirt/edit/editor.hpp"

#include <random>

#include "edit/lines.hpp"
#include "minirt/edit/duplication.hpp"
#include "minirt/edit/placement.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/edit/transform.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr std::string_view untidy_scene =
    "# as someone typed it\r\n"
    "A 0.20   255,255,255\r\n"
    "c 0,2,9  @0,1,0  60 // the view\r\n"
    "\tL -10, 15, 30  .7\r\n"
    "sun 1,-2,0 0.3\r\n"
    "material shiny specular=0.5 reflect=0.25\r\n"
    "\r\n"
    "pl 0,0,0 0,1.0,0 230,230,230 checker=40,40,40\r\n"
    "sp +0,1,0 2e0 255,0,0 material=shiny name=ball their=own\r\n"
    "cy 3,1,0 0,2,0 0,0,255 1 2\r\n"
    "cu -3,1,0 1.50 0,255,0 material=glass\r\n"
    "tr 0 0 -2  1 0 -2  0 1 -2  9 9 9";

constexpr std::array every_kind{Id::Kind::object,  Id::Kind::light, Id::Kind::camera, Id::Kind::material,
                                Id::Kind::ambient, Id::Kind::sky,   Id::Kind::render, Id::Kind::resolution};

std::vector<Id> every_id(const Scene& scene) {
    std::vector<Id> ids;
    for (const Id::Kind kind : every_kind) std::ranges::copy(ids_of(scene, kind), std::back_inserter(ids));
    return ids;
}

std::vector<std::optional<Element>> every_element(const Scene& scene) {
    std::vector<std::optional<Element>> elements;
    for (const Id id : every_id(scene)) elements.push_back(get_element(scene, id));
    return elements;
}

/// One of the things that a user can do. Some are refused, as they would be in the window.
void edit_at_random(Editor& editor, std::mt19937& random) {
    const Scene& scene = editor.scene();
    const auto one_of = [&](const auto& list) -> const auto& { return list[random() % list.size()]; };
    const auto amount = [&] { return static_cast<double>(random() % 41) / 10 - 2; };
    const auto add = [&](const Element& element) { editor.change(next_id(scene, kind_of(element)), element); };
    const std::vector<Id> ids = every_id(scene);
    const Id id = one_of(ids);
    Element element = get_element(scene, id).value_or(Element());
    const Field& field = one_of(describe(element).fields);
    const Description& description = one_of(descriptions());
    const Site site{{.position = {amount(), 3, 7}, .direction = {amount(), -1, -3}}, {amount(), 0, 1.0 / 3}, world_up};
    dvec3 axis(0);
    axis[static_cast<int>(random() % 3)] = 1;
    switch (random() % 10) {
        case 0:
            element = nudged(element, axis * amount(), 0.2);
            break;
        case 1:
            element = turned(element, axis, 15 * amount());
            break;
        case 2:
            element = lengthened(grown(element, amount(), 0.2), amount(), 0.2);
            break;
        case 3:
            return void(Duplicator().duplicate(editor, {id}, Duplicator::Groups::duplicated, axis, 0.2));
        case 4:
            return description.find("file") != nullptr ? void() : add(placed(description.blank, site, scene));
        case 5:
            return ids.size() > 3 ? void(editor.change(id, std::nullopt)) : void();
        case 6:
            return void(random() % 2 == 0 ? editor.undo() : editor.redo());
        default:
            element = with_value(element, field, stepped(field, field.get(element), 1, amount(), 10));
    }
    editor.change(id, element);
}

}  // namespace

TEST_CASE("random edits are saved exactly, and undoing them all gives the first bytes") {
    const unsigned seed = GENERATE(range(0U, 40U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.write("scene.rt", untidy_scene);
    Loaded loaded = load_scene(file);
    REQUIRE(loaded.ok());
    Editor editor(std::move(loaded.scene));
    const auto save = [&] {
        loaded.document.save(editor.assets(), editor.unsaved(), file);
        editor.mark_saved();
    };
    for (int round = 0; round < 3; ++round) {
        for (int count = 0; count < 25; ++count) {
            edit_at_random(editor, random);
            if (random() % 3 > 0) editor.end_step();
        }
        save();
        INFO(contents_of(file));
        REQUIRE(every_element(scene_of(contents_of(file))) == every_element(editor.scene()));
    }
    const std::string edited = contents_of(file);
    CHECK(edited != untidy_scene);
    int steps = 0;
    while (editor.undo()) ++steps;
    save();
    CHECK(contents_of(file) == untidy_scene);
    while (steps-- > 0) editor.redo();
    save();
    CHECK(contents_of(file) == edited);
}

TEST_CASE("many changes make one step, and undoing it leaves nothing unsaved") {
    Editor editor(scene_of("sp 0,0,0 1 9,9,9\nsp 5,0,0 1 9,9,9"));
    editor.select(first_object);
    const Element start = editor.selected().value_or(Element());
    for (int step = 1; step <= 100; ++step) editor.change(first_object, moved(start, {step, 0, 0}));
    editor.end_step();
    CHECK(editor.unsaved() == std::vector{first_object});
    CHECK(editor.take_changed() == std::vector{first_object});
    CHECK(editor.undo());
    CHECK(editor.selected() == start);
    CHECK_FALSE(editor.has_unsaved());
    CHECK_FALSE(editor.undo());
    CHECK(editor.has_changed());
}

TEST_CASE("deleting clears the selection, undoing brings it back, and a new edit ends redo") {
    Editor editor(scene_of("sp 0,0,0 1 9,9,9"));
    editor.select(first_object);
    editor.change(first_object, std::nullopt);
    CHECK_FALSE(editor.selection());
    editor.undo();
    CHECK(editor.selection() == first_object);
    editor.change(first_object, Body{});
    CHECK_FALSE(editor.redo());
}

TEST_CASE("an edit that could not be opened again is refused") {
    Editor editor(scene_of("material m reflect=0.5\nsp 0,0,0 1 9,9,9 material=m"));
    CHECK(editor.change({Id::Kind::material, 0}, std::nullopt));
    CHECK_FALSE(editor.has_unsaved());
    CHECK_FALSE(editor.can_undo());
}
