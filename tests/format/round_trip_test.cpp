#include "format/random_edits.hpp"
#include "format/scenes.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {
namespace {

const std::string untidy_scene =
    "\xEF\xBB\xBF# Every kind of line\r\n"
    "R 9 9\r\nR 640 480\r\n"
    "a .2  255 255 255,\n"
    "C 0,2,9 @0,1,0 180 roll=+5 // start\n"
    "l\t1, 2, 3\t0.7 extra\n"
    "spot 0,5,0 @0.1,0,0 30 1 1.0,0.5,0\r"
    "sun 0,0,0 0.5\n"
    "sky 1 2 3 4 5 6 fog=100\n"
    "material wet material=plastic reflect = 0.2\n"
    "sp 0,1,0 2 #ff0000\n"
    "sp 0 1 0 2 9 9 9 axis=@1,1,1 material=wet emit=1 emit=0, other=\"x y\"\n"
    "pl 0,0,0 0,1,0 0 0 0 0 255,255,255 checker=0,0,0\n"
    "cy 0,0,0 0,1,0 9,9,9 1 2 caps=no\n"
    "cy 0 0 0 0 1 0 1 2 9 9 9\n"
    "cu 0 0 0 2 9 9 9 tx a.png\n"
    "co 0,0,0 0,1,0 1 2 9,9,9\n"
    "tri 0,0,0 1,0,0 0,1,0 9,9,9 spin=5\n"
    "key 1. ball position = 1 2 3, Colour=1.0,0,0 ease=step axis=@0,0,1 # up\n"
    "sp 0,0,0 1 9,9,9 name=ball\n"
    "key 2 \"ball\" spin=+5 spin=6\n"
    "box 0,0,0 0,1,0 1 2 3 9,9,9 IN = \"a b\"\n"
    "GROUP \"a b\" 1 2 3 @1,3,3 scale=1, 2, 3 in=top hidden=YES\n"
    "sp 0,1,0 1 9,9,9 role=cut in=\"a b\" locked=no\n"
    "group top 0,0,0 0,1,0 scale=2,2,2\n"
    "copy \"a b\" 4,0,0 0,1,0 scale=.5 in=top role=clip\n"
    "L 0,3,0 0.2 in=top\n"
    "terrain 0,0,0 1e1 2. 9,9,9 seed=3";

}  // namespace

TEST_CASE("random edits reload exactly, and undoing them gives the first bytes") {
    for (unsigned seed = 0; seed < 150; ++seed) {
        Loaded loaded = opened(untidy_scene);
        INFO("seed " << seed);
        if (const std::string fault = round_trip_fault(loaded, seed, 40, true); !fault.empty()) FAIL(fault);
    }
}

TEST_CASE("a snapshot gives the text of its moment, earlier saves included, when the scene is gone") {
    const TemporaryFolder folder;
    for (unsigned seed = 0; seed < 20; ++seed) {
        Loaded loaded = opened(untidy_scene);
        RandomEditor before(loaded.scene, seed);
        RandomEditor after(loaded.scene, seed + 100);
        for (int i = 0; i < 15; ++i) before.edit();
        loaded.document.save(loaded.scene, before.edited(), folder / "saved.rt");
        for (int i = 0; i < 15; ++i) after.edit();
        const auto snapshot = loaded.document.snapshot(loaded.scene, after.edited());
        loaded.document.save(loaded.scene, after.edited(), folder / "saved.rt");
        loaded = {};
        CHECK(snapshot() == contents_of(folder / "saved.rt"));
    }
}

TEST_CASE("damaged text is refused with a reason, or survives a save") {
    std::mt19937 random(1);
    const std::string_view damage = " ,,=#\"@\n\r\t-.e/09x\xC3";
    for (unsigned seed = 0; seed < 400; ++seed) {
        std::string text = untidy_scene;
        for (int i = 0; i < 4; ++i)
            text.replace(random() % text.size(), random() % 3, random() % 2, damage[random() % damage.size()]);
        INFO(text);
        const Report report = parse_scene(text).report;
        REQUIRE((report.errors == 0 || to_text(report).starts_with("Error: cannot open")));
        Loaded loaded = opened(text, Strictness::lenient);
        if (const std::string fault = round_trip_fault(loaded, seed, 10, report.errors == 0); !fault.empty())
            FAIL(fault);
    }
}

TEST_CASE("every kind's new element is written without need of a warning") {
    for (const Description& description : descriptions()) {
        if (description.find("file") != nullptr) continue;
        Scene scene;
        if (std::holds_alternative<Copy>(description.blank)) add_element(scene, Group{});
        const Id id = add_element(scene, description.blank);
        if (const auto* key = std::get_if<Keyframe>(&description.blank)) add_element(scene, Body{.name = key->target});
        CHECK(get_element(opened(tidy_text(scene) + camera_and_shape, Strictness::strict).scene, id) ==
              description.blank);
    }
}

}  // namespace minirt::testing
