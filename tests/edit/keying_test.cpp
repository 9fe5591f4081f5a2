#include "minirt/edit/keying.hpp"

#include <random>

#include "edit/lines.hpp"
#include "minirt/edit/arrangement.hpp"
#include "minirt/edit/grouping.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/scene/group_edits.hpp"
#include "minirt/scene/groups.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr Id first_key{Id::Kind::key, 0};

const std::string flying_ball =
    "sp 0,0,0 1 9,9,9 name=ball\n"
    "key 2 ball position=4,0,0 ease=linear\n";

/// An editor on some text, which makes each edit one step.
struct Animator {
    explicit Animator(const std::string& text) : loaded(parse_scene(text)), editor(loaded.scene) {
        INFO(to_text(loaded.report));
        REQUIRE(loaded.ok());
    }

    Element shown(Id id = first_object) const { return get_element(editor.scene(), id).value_or(Element()); }
    dvec3 place(Id id = first_object) const { return place_of(shown(id)).value_or(dvec3(-1)); }

    std::optional<std::string> makes(const std::optional<Element>& element, Id id = first_object) {
        std::optional<std::string> problem = editor.change(id, element);
        editor.end_step();
        return problem;
    }

    std::optional<std::string> sets(std::string_view field, const Value& value, Id id = first_object) {
        return makes(with_value(shown(id), *describe(shown(id)).find(field), value), id);
    }

    std::optional<std::string> keys(const std::vector<Id>& ids = {first_object}) {
        std::optional<std::string> problem = set_keys(editor, ids);
        editor.end_step();
        return problem;
    }

    /// What a save would write, with single spaces.
    std::string text() {
        std::string saved;
        editor.with_lines([&](const Scene& lines) { saved = loaded.document.text(lines, editor.unsaved()); });
        saved.erase(std::unique(saved.begin(), saved.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                    saved.end());
        return saved;
    }

    Loaded loaded;
    Editor editor;
};

}  // namespace

TEST_CASE("going to another time shows the scene then, and is no edit") {
    Animator user(flying_ball + "sp 1,1,1 1 9,9,9\n");
    user.editor.set_time(0.5);
    CHECK(user.place() == dvec3(1, 0, 0));
    CHECK(user.editor.take_changed() == std::vector{first_object});
    CHECK(user.editor.revision() == 0);
    CHECK_FALSE(user.editor.has_unsaved());
    CHECK_FALSE(user.editor.can_undo());
    CHECK(user.text() == user.loaded.document.original());
    CHECK(user.place() == dvec3(1, 0, 0));
}

TEST_CASE("an edit to a keyed field becomes a key, and an edit to another field changes the line") {
    Animator user(flying_ball);
    user.editor.set_time(1);
    CHECK_FALSE(user.makes(moved(user.shown(), {0, 3, 0})));
    CHECK_FALSE(user.sets("diameter", 2.0));
    CHECK(user.place() == dvec3(2, 3, 0));
    user.editor.set_time(2);
    CHECK_FALSE(user.makes(moved(user.shown(), {0, 0, 1})));
    user.editor.set_time(0);
    CHECK_FALSE(user.makes(moved(user.shown(), {-1, 0, 0})));
    CHECK(user.text() ==
          "sp -1,0,0 2 9,9,9 name=ball\n"
          "key 2 ball position=4,0,1 ease=linear\n"
          "key 1 ball position=2,3,0 ease=linear\n");
    user.editor.set_time(1);
    while (user.editor.undo()) continue;
    CHECK(user.place() == dvec3(2, 0, 0));
    CHECK_FALSE(user.editor.has_unsaved());
}

TEST_CASE("a key at time 0 shows from the start, and follows an edit there") {
    Animator user(flying_ball + "key 0 ball position=0,1,0\n");
    CHECK(user.editor.take_changed() == std::vector{first_object});
    CHECK_FALSE(user.sets("diameter", 2.0));
    CHECK(user.text().starts_with("sp 0,0,0 2 "));
    CHECK_FALSE(user.makes(moved(user.shown(), {0, 1, 0})));
    CHECK(user.place() == dvec3(0, 2, 0));
    CHECK(user.text().ends_with("key 0 ball position=0,2,0\n"));
}

TEST_CASE("the first key, made after the move, keeps where the thing was at time 0") {
    Animator user("sp 0,0,0 1 9,9,9\n");
    user.sets("diameter", 3.0);
    user.editor.set_time(2);
    user.makes(moved(user.shown(), {1, 0, 0}));
    user.sets("reflect", 0.5);
    user.makes(moved(user.shown(), {1, 0, 0}));
    SECTION("at once") {}
    SECTION("after a look at another time") {
        user.editor.set_time(1);
        CHECK(unkeyed_edits(user.editor, first_object).empty());
        user.editor.set_time(2);
    }
    SECTION("after a first try was undone") {
        user.keys();
        user.editor.undo();
    }
    CHECK(unkeyed_edits(user.editor, first_object).size() == 2);
    CHECK_FALSE(user.keys());
    CHECK(unkeyed_edits(user.editor, first_object).empty());
    CHECK(user.place() == dvec3(2, 0, 0));
    CHECK(user.text() == "sp 0,0,0 3 9,9,9 name=sphere\nkey 2 sphere position=2,0,0 reflect=0.5\n");
}

TEST_CASE("keying gives each thing a name of its own, or says why it cannot") {
    Animator user(
        "sp 0,0,0 1 9,9,9\nsp 1,0,0 1 9,9,9 name=sphere\nsp 2,0,0 1 9,9,9 name=a\nsp 3,0,0 1 9,9,9 name=a\n"
        "A 1 9,9,9\ngroup a 0,0,0 0,1,0\nmaterial gold reflect=0.5\n");
    for (const Id::Kind kind : {Id::Kind::ambient, Id::Kind::group, Id::Kind::material})
        CHECK(user.keys({first_object, {kind, 0}}));
    CHECK_FALSE(user.editor.has_unsaved());
    CHECK_FALSE(user.keys(ids_of(user.editor.scene(), Id::Kind::object)));
    std::vector<std::string> names;
    for (const std::optional<Keyframe>& key : scene_of(user.text()).keys) names.push_back(key.value().target);
    CHECK(names == std::vector<std::string>{"sphere-2", "sphere", "a-2", "a-3"});
}

TEST_CASE("keys are renamed and deleted with their element") {
    Animator user(flying_ball + "sp 1,1,1 1 9,9,9 name=other\n");
    user.editor.set_time(1);
    CHECK(user.sets("name", std::string()));
    CHECK(user.sets("name", std::string("other")));
    CHECK_FALSE(user.sets("name", std::string("orb")));
    CHECK(user.text().starts_with("sp 0,0,0 1 9,9,9 name=orb\nkey 2 orb position=4,0,0 ease=linear\n"));
    CHECK_FALSE(user.makes(std::nullopt));
    CHECK(user.text() == "sp 1,1,1 1 9,9,9 name=other\n");
    user.editor.undo();
    CHECK(user.place() == dvec3(2, 0, 0));
}

TEST_CASE("renaming a group at a later time leaves its members' lines and keys as they were") {
    Animator user("group g 0,0,0 0,1,0\nkey 2 g spin=90\nsp 0,0,0 1 9,9,9 name=b in=g\nkey 2 b position=4,0,0\n");
    user.editor.set_time(1);
    Changes changes;
    for (const auto& [id, element] : rename_changes(user.editor.scene(), {Id::Kind::group, 0}, "h"))
        changes.push_back({id, element});
    if (GENERATE(false, true)) std::ranges::reverse(changes);
    user.editor.change_unchecked(changes);
    CHECK(user.text() ==
          "group h 0,0,0 0,1,0\nkey 2 h spin=90\nsp 0,0,0 1 9,9,9 name=b in=h\nkey 2 b position=4,0,0\n");
    CHECK(user.place() == dvec3(2, 0, 0));
}

TEST_CASE("grouping and ungrouping at any time move a keyed thing at no time") {
    Animator user(
        "group g 5,1,0 1,0,0 spin=30 scale=2\nbox 1,0,0 0,1,0 1 2 3 9,9,9 name=b in=g\n"
        "key 2 b position=4,0,1 spin=720 height=1 ease=linear\n");
    const auto corners = [&] {
        std::vector<dvec3> points;
        for (const double time : {0.0, 0.3, 2.0, 1.0}) {
            user.editor.set_time(time);
            const Object box = std::get<Body>(user.shown()).object;
            const dvec3 corner = user.place() + orientation_of(box) * dvec3(std::get<Box>(box.shape).height);
            points.push_back(to_scene(user.editor.scene(), first_object)(corner));
        }
        return points;
    };
    const std::vector<dvec3> expected = corners();
    const auto check_corners = [&] {
        INFO(user.text());
        const std::vector<dvec3> found = corners();
        for (std::size_t i = 0; i < found.size(); ++i) CHECK(distance(found[i], expected[i]) < 1e-6);
        CHECK(scene_of(user.text()).keys.size() == 1);
    };
    ungroup(user.editor, {{Id::Kind::group, 0}});
    REQUIRE_FALSE(parent_of(user.editor.scene(), first_object));
    check_corners();
    make_group(user.editor, {first_object});
    REQUIRE(parent_of(user.editor.scene(), first_object));
    check_corners();
}

TEST_CASE("turning something at a later time counts its whole turns") {
    Animator user("box 0,0,0 0,1,0 1 2 3 9,9,9 name=b\nkey 2 b spin=720\n");
    user.editor.set_time(2);
    CHECK_FALSE(user.editor.change(Arrangement(user.editor, {&first_object, 1}).turned({0, 1, 0}, 200)));
    CHECK(user.text() == "box 0,0,0 0,1,0 1 2 3 9,9,9 name=b\nkey 2 b spin=920\n");
}

TEST_CASE("an edit that is refused leaves no key behind") {
    Animator user(flying_ball + "sp 1,1,1 1 9,9,9\n");
    user.editor.set_time(1);
    Body unsound = std::get<Body>(user.shown({Id::Kind::object, 1}));
    unsound.material.base = "nothing";
    CHECK(user.editor.change({{first_object, moved(user.shown(), {0, 1, 0})}, {{Id::Kind::object, 1}, unsound}}));
    CHECK_FALSE(user.editor.has_unsaved());
    CHECK(user.place() == dvec3(2, 0, 0));
}

TEST_CASE("keys move together, stay on frames, and never land on one another") {
    const Scene scene = scene_of(flying_ball + "key 1.03333 ball diameter=2\nkey 3 ball diameter=3\n");
    const std::vector<TimedKey> all = timed_keys(scene);
    const std::span<const TimedKey> first_two = std::span(all).first(2);
    const Changes changes = moved_keys(scene, first_two, 2, frame_time(2.034, 30), 30).value_or(Changes());
    REQUIRE(changes.size() == 2);
    CHECK(std::get<Keyframe>(changes[0].element.value()).time == 1.06666);
    CHECK(std::get<Keyframe>(changes[1].element.value()).time == 2.03333);
    CHECK(changes[1].id == first_key);
    CHECK_FALSE(moved_keys(scene, first_two, 2, 3, 30));
    CHECK_FALSE(moved_keys(scene, first_two, 2, 0.5, 30));
}

TEST_CASE("after any edits at any times, the editor shows what was asked for, and what its saved text would") {
    const std::string text =
        "material paint roughness=0.2\nkey 3 paint roughness=0.9\n"
        "box 0,0,0 0,1,0 1 2 3 9,9,9 material=paint name=box\nkey 3 box axis=1,0,0 height=4\n"
        "tr 0,0,0 1,0,0 0,1,0 9,9,9 name=flag\nkey 2 flag position=5,5,5\n"
        "cy 0,0,0 0,1,0 1 1 9,9,9\nspot 0,5,0 0,-1,0 30 1 9,9,9 name=spot\nkey 0 spot axis=1,-1,0\n";
    const std::vector<Id> ids{first_object, {Id::Kind::object, 1}, {Id::Kind::object, 2}, {Id::Kind::light, 0}};
    Animator user(text);
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    for (int step = 0; step < 150; ++step) {
        const Id id = ids[random() % ids.size()];
        const Element before = user.shown(id);
        Element wanted = before;
        const auto action = random() % 9;
        if (action < 2) user.editor.set_time(static_cast<double>(random() % 8) / 2);
        if (action == 2) wanted = moved(before, {1, 0, 0.5});
        if (action == 3) wanted = turned(before, random() % 2 == 0 ? dvec3(0, 0, 1) : dvec3(0, 1, 0), 30);
        if (action == 4) wanted = grown(before, 1, 0.1);
        if (action == 5) REQUIRE_FALSE(user.keys({id}));
        if (action == 6) random() % 3 == 0 ? user.editor.redo() : user.editor.undo();
        if (action == 7) user.makes(std::nullopt, {Id::Kind::key, static_cast<std::uint32_t>(random() % 12)});
        if (action == 8) wanted = with_value(before, *describe(before).find("colour"), Colour(step, 0, 0));
        if (wanted != before) REQUIRE_FALSE(user.makes(wanted, id));
        INFO("step " << step << ", action " << action << ", time " << user.editor.time() << '\n' << user.text());
        for (const KeyableField& keyable : keyable_fields(describe(wanted))) {
            const std::optional<KeyedValue> seen = keyed_value(keyable, user.shown(id));
            if ((wanted == before && action != 5) || !seen) continue;
            const auto triple = [&](const KeyedValue& keyed) {
                const dvec3 value = std::visit([](const auto& one) { return dvec3(one); }, keyed.value);
                return keyable.name == "axis" ? normalize(value) : value;
            };
            INFO(keyable.name);
            REQUIRE(distance(triple(*seen), triple(keyed_value(keyable, wanted).value())) < 2e-3);
        }
        Scene reopened = scene_of(user.text());
        Animation(reopened).apply(reopened, user.editor.time());
        for (const Id one : ids) REQUIRE((get_element(reopened, one) == user.shown(one)));
    }
    while (user.editor.undo()) continue;
    CHECK(user.text() == text);
}
