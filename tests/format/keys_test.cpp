// Reading, checking and saving keys.

#include "minirt/scene/keys.hpp"

#include "format/scenes.hpp"

namespace minirt::testing {
namespace {

const std::string named_things =
    "\nC 0,0,9 0,0,-1 60 name=eye\nsp 0,0,0 1 1,2,3 name=ball\npl 0,0,0 0,1,0 1,2,3 name=floor\n"
    "sp 0,0,0 1 1,2,3 name=twin\nsp 1,0,0 1 1,2,3 name=twin\n";

std::string saved_with_key(const std::string& line, const Keyframe& key) {
    Loaded loaded = opened(line + named_things);
    const Id id{Id::Kind::key, 0};
    REQUIRE_FALSE(edit_problem(loaded.scene, id, key));
    set_element(loaded.scene, id, key);
    const std::string text = loaded.document.text(loaded.scene, std::array{id});
    CHECK(element_at<Keyframe>(opened(text).scene) == key);
    return text.substr(0, text.find('\n'));
}

}  // namespace

TEST_CASE("a key may stand before or after its element") {
    const std::string line = "key 2 ball position=0,3,0 spin=90 axis=@1,1,1 ease=linear";
    const Keyframe wanted{
        2, "ball", {{"position", dvec3(0, 3, 0)}, {"spin", 90.0}, {"axis", dvec3(1), true}}, Ease::linear};
    CHECK(element_at<Keyframe>(opened(line + named_things, Strictness::strict).scene) == wanted);
    const Scene scene = opened(named_things + line, Strictness::strict).scene;
    CHECK(element_at<Keyframe>(scene) == wanted);
    CHECK(contains(tidy_text(scene), line));
}

TEST_CASE("a faulty key gets a message at the fault, and a lenient load does without it") {
    const std::array<std::array<std::string, 3>, 17> cases{{
        {"key 1 bal spin=1", "bal", "nothing is named \"bal\"; did you mean \"ball\"?"},
        {"key 1 twin spin=1", "twin", "2 elements are named \"twin\""},
        {"key -1 ball spin=1", "-1", "must not be negative"},
        {"key 1 ball spin=1 postion=1,2,3", "postion", "did you mean \"position\"?"},
        {"key 1 ball fov=40", "fov", "a sphere has no \"fov\" for a key to set"},
        {"key 1 ball texture=a.png", "a.png", "a key cannot set \"texture\""},
        {"key 1 ball reflect=2", "reflect", "must be from 0 to 1, found \"reflect=2\""},
        {"key 1 ball reflect=.6 transmit=.6", "ball", "must add up to at most 1"},
        {"key 1 ball colour=300,0,0", "colour", "must be from 0 to 255"},
        {"key 1 ball position=1", "position", "must be three numbers"},
        {"key 1 ball position=1,2", "1,2", "must be one number or three"},
        {"key 1 ball position=@1,2,3", "position", "cannot start with @"},
        {"key 1 ball diameter=1,2,3", "diameter", "must be one number"},
        {"key 1 ball axis=0,0,0", "axis", "must not be 0,0,0"},
        {"key 1 ball spin=1e999", "spin", "no larger than 1e15"},
        {"key 1 eye fov=180", "fov", "must be between 0 and 180"},
        {"key 1 floor lamp=1", "floor", "a plane cannot be a lamp"},
    }};
    for (const auto& [line, where, message] : cases) {
        const Report report = parse_scene(line + named_things).report;
        INFO(to_text(report));
        REQUIRE(report.errors == 1);
        CHECK(contains(report.diagnostics.front().message, message));
        CHECK(contains(to_text(report), ":1:" + std::to_string(line.find(where) + 1) + ":"));
        CHECK(opened(line + named_things, Strictness::lenient).scene.key_slots.empty());
    }
}

TEST_CASE("a field that is keyed twice at one time draws a warning, under either of its names") {
    const Loaded loaded = opened("key 1 ball position=1,1,1\nkey 1 ball Centre=2,2,2" + named_things);
    CHECK(contains(to_text(loaded.report), ":2:12:"));
    CHECK(contains(to_text(loaded.report), "the position of \"ball\" is keyed twice at 1 s"));
}

TEST_CASE("keys cannot take a scene past the limit on lamps") {
    const std::string text = "material m\nkey 1 m lamp=1\n" + repeated("sp 0,0,0 1 1,2,3 material=m\n", 1025);
    CHECK(contains(to_text(parse_scene(text).report), "limit of 1,024"));
}

TEST_CASE("saving a key changes only the values that were edited") {
    const std::string line = "key 1.0 ball  position=1, 2, 3 ease=step spin=+5  # hop";
    const KeyedValue position{"position", dvec3(1, 2, 3)};
    CHECK(saved_with_key(line, {2, "ball", {position, {"spin", 5.0}}, Ease::step}) ==
          "key 2 ball  position=1, 2, 3 ease=step spin=+5  # hop");
    CHECK(saved_with_key(line, {1, "ball", {position, {"spin", 0.1}, {"emit", 1.0}}}) ==
          "key 1.0 ball  position=1, 2, 3 spin=0.1 emit=1  # hop");
    CHECK(saved_with_key(line, {1, "floor", {{"spin", 5.0}}, Ease::step}) == "key 1.0 floor ease=step spin=+5  # hop");
}

TEST_CASE("an edit may not leave a key without exactly one element that suits it") {
    Scene scene = opened("key 1 ball diameter=2" + named_things).scene;
    const Id sphere{Id::Kind::object, 0};
    const Id key{Id::Kind::key, 0};
    CHECK(edit_problem(scene, sphere, std::nullopt));
    CHECK(edit_problem(scene, sphere, Body{.name = "orb"}));
    CHECK(edit_problem(scene, sphere, Body{.object = {Box{}}, .name = "ball"}));
    CHECK_FALSE(edit_problem(scene, sphere, Body{.object = {Disk{}}, .name = "ball"}));
    CHECK(edit_problem(scene, {Id::Kind::camera, 0}, Camera{.name = "ball"}));
    CHECK(edit_problem(scene, key, Keyframe{1, "twin"}));
    CHECK(edit_problem(scene, key, Keyframe{1, "eye", {{"diameter", 2.0}}}));
    remove_element(scene, key);
    CHECK_FALSE(edit_problem(scene, sphere, std::nullopt));
}

}  // namespace minirt::testing
