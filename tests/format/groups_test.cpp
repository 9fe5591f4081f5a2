#include "minirt/scene/groups.hpp"

#include <fmt/format.h>

#include "format/random_edits.hpp"
#include "format/scenes.hpp"
#include "minirt/format/subject.hpp"
#include "minirt/scene/group_edits.hpp"

namespace minirt::testing {
namespace {

std::string group_line(std::string_view name, std::string_view attributes = "") {
    return fmt::format("group {} 0,0,0 0,1,0 {}\n", name, attributes);
}

std::string copy_line(std::string_view name, std::string_view attributes = "") {
    return fmt::format("copy {} 0,0,0 0,1,0 {}\n", name, attributes);
}

/// g1 to gN, each inside the one before.
std::string chain_of_groups(int length) {
    std::string text = group_line("g1");
    for (int i = 2; i <= length; ++i) text += fmt::format("group g{} 0,0,0 0,1,0 in=g{}\n", i, i - 1);
    return text;
}

/// `member` is in g0, and each of the `levels` groups after it holds ten copies of the one before.
std::string powers_of_ten(const std::string& member, int levels) {
    std::string text = group_line("g0") + member;
    for (int i = 1; i <= levels; ++i)
        text += group_line(fmt::format("g{}", i)) +
                repeated(copy_line(fmt::format("g{}", i - 1), fmt::format("in=g{}", i)), 10);
    return text;
}

/// The only error, as "LINE:COLUMN MESSAGE".
std::string only_error(const std::string& text) {
    const Report report = parse_scene(text + camera_and_shape).report;
    if (report.errors != 1) return fmt::format("{} errors", report.errors);
    const Diagnostic& error = report.diagnostics.front();
    return fmt::format("{}:{} {}", error.line, error.column, error.message);
}

void check_error(const std::string& text, std::string_view start) {
    CHECK(only_error(text).substr(0, start.size()) == start);
}

}  // namespace

TEST_CASE("groups, copies and members are read in any order") {
    const Scene scene = opened(
                            "copy mug 2,0.8,0 0,1,0 scale=1.2\n"
                            "cy 0,0.6,0 0,1,0 0.78 1 240,240,235 in=mug role=cut\n"
                            "L 0,0,0 1 in=mug hidden=yes\n"
                            "group mug 0,0.8,0 @0,1.8,0 spin=30 scale=1, 2, 3 locked=yes" +
                                camera_and_shape,
                            Strictness::strict)
                            .scene;
    CHECK(element_at<Group>(scene) == Group{"mug", {{0, 0.8, 0}, {0, 1, 0}, 30, {1, 2, 3}}, {.is_locked = true}});
    CHECK(element_at<Copy>(scene) == Copy{"mug", {.position = {2, 0.8, 0}, .scale = dvec3(1.2)}});
    CHECK(element_at<Body>(scene).membership == Membership{"mug", MemberRole::cut});
    CHECK(members_of(scene, {Id::Kind::copy, 0}) == std::set<Id>{{Id::Kind::object, 0}, {Id::Kind::light, 0}});
    CHECK(light_count(scene) == 2);
    CHECK(contains(tidy_text(scene), "copy mug 2,0.8,0 0,1,0 scale=1.2\n"));
    CHECK(contains(tidy_text(scene), "scale=1,2,3 locked=yes\n"));
}

TEST_CASE("members are found across the batches that objects are read in, and a scene with none keeps no index") {
    const Scene scene = opened(repeated("sp 0,0,0 1 1,2,3 in=a\nsp 0,0,0 1 1,2,3\n", 5000) + group_line("a")).scene;
    CHECK(members_of(scene, {Id::Kind::group, 0}).size() == 5000);
    CHECK(parent_of(scene, {Id::Kind::object, 9998}));
    CHECK(opened("sp 0,0,0 1 1,2,3 emit=1 hidden=no").scene.hierarchy.objects.empty());
}

TEST_CASE("a group's name is not taken for another program's field, nor allowed by the subject") {
    const std::string text =
        group_line("glass") + group_line("checker.png") + "sp 0,0,0 1 1,2,3 in=glass\nsp 0,0,0 1 1,2,3 in=checker.png";
    const Scene scene = opened(text + camera_and_shape, Strictness::strict).scene;
    CHECK(scene.materials.size() == 1);
    const std::string required = "A 0.2 1,2,3\nC 0,0,0 0,0,1 60\nL 0,0,0 1\n";
    for (const char* line : {"group a 0,0,0 0,1,0", "copy a 0,0,0 0,1,0", "sp 0,0,0 1 1,2,3 hidden=yes"})
        CHECK(check_subject_text(required + line, SubjectEdition::current).errors == 1);
}

TEST_CASE("a fault in the use of groups gets one located error") {
    check_error(group_line("table") + "sp 0,0,0 1 1,2,3 in=tabel",
                "2:21 unknown group \"tabel\"; did you mean \"table\"?");
    check_error(group_line("table") + copy_line("Table"), "2:6 unknown group \"Table\"; did you mean \"table\"?");
    check_error("L 0,0,0 1 in=a", "1:14 unknown group \"a\"; a group needs a line");
    check_error(group_line("a", "in=b") + copy_line("a") + "sp 0,0,0 1 1,2,3 in=a", "1:24 unknown group \"b\"");
    check_error("group a 0,0,0\n" + copy_line("a") + "sp 0,0,0 1 1,2,3 in=a", "1:14 a group's axis is missing");
    check_error(group_line("a") + group_line("a"), "2:7 a second group \"a\"");
    check_error(group_line("a", "in=a"), "1:24 this line puts the group \"a\" inside itself");
    check_error(group_line("a") + group_line("b", "in=a") + copy_line("a", "in=b"),
                "3:23 this copy puts the group \"a\" inside itself");
    check_error("sp 0,0,0 1 1,2,3 role=cut", "1:23 a role needs a group");
    check_error(group_line("a", "role=clip"), "1:26 a role needs a group");
    check_error(group_line("a", "scale=1,5"), "1:27 a group's scale must be one number, or three");
    check_error(group_line("a", "scale=1,-1,1"), "1:27 a group's scale must not be negative");
}

TEST_CASE("only closed shapes and planes cut") {
    for (const char* solid : {"sp 0,0,0 1", "pl 0,0,0 0,1,0", "cy 0,0,0 0,1,0 1 1", "cone 0,0,0 0,1,0 1 1",
                              "cu 0,0,0 1", "box 0,0,0 0,1,0 1 1 1", "torus 0,0,0 0,1,0 2 1"})
        CHECK(parse_scene(group_line("a") + solid + " 1,2,3 in=a role=clip").ok());
    for (const char* open : {"sq 0,0,0 0,1,0 1 1,2,3", "tr 0,0,0 1,0,0 0,1,0 1,2,3", "cy 0,0,0 0,1,0 1 1 1,2,3 caps=no",
                             "di 0,0,0 0,1,0 1 1,2,3", "bulb 0,0,0 0,1,0 1 1,2,3", "terrain 0,0,0 1 1 1,2,3"}) {
        const std::string groups = group_line("a") + group_line("b") + group_line("c", "in=b");
        CHECK(parse_scene(groups + open + " in=a\nsp 0,0,0 1 1,2,3 in=a role=cut").ok());
        CHECK(contains(only_error(groups + open + " in=a role=cut"), "cannot cut or clip; only spheres"));
        CHECK(contains(only_error(groups + copy_line("b", "in=a role=cut") + open + " in=c"),
                       "as a copy of \"b\" would"));
    }
}

TEST_CASE("sixteen groups and copies may be inside one another") {
    CHECK(parse_scene(chain_of_groups(16) + copy_line("g2", "in=g1")).ok());
    check_error(chain_of_groups(17), "17:26 at most 16 groups");
    check_error(chain_of_groups(16) + group_line("a") + copy_line("a", "in=g16"), "18:23 at most 16 groups");
    check_error(chain_of_groups(20'000), "17:26 at most 16 groups");
    check_error(chain_of_groups(20'000) + copy_line("g1", "in=g20000"), "2 errors");
}

TEST_CASE("scales may multiply to between 1e-12 and 1e12, or to zero") {
    const auto nested = [](const char* outer, const char* inner) {
        return group_line("a", outer) + group_line("b", inner);
    };
    CHECK(parse_scene(nested("scale=1e-6", "in=a scale=1e-6")).ok());
    CHECK(parse_scene(nested("scale=1e6", "in=a scale=1e6,1,1")).ok());
    CHECK(parse_scene(nested("scale=1e12", "in=a scale=0")).ok());
    check_error(nested("scale=1e-6", "in=a scale=1,9e-7,1"), "2:32 a scale");
    check_error(nested("", "in=a scale=1e7") + copy_line("a", "scale=1e6"), "2:32 a scale");
}

TEST_CASE("what copies multiply has limits") {
    const std::string spheres = repeated("sp 0,0,0 1 1,2,3 in=g0\n", 900);
    CHECK(parse_scene(powers_of_ten(spheres, 6)).ok());  // 999,999,000
    CHECK(contains(only_error(powers_of_ten(spheres, 6) + repeated(copy_line("g0"), 2)),
                   "969:1 this copy is one too many: a scene's copies can draw at most 1 billion objects"));
    CHECK(parse_scene(powers_of_ten("pl 0,0,0 0,1,0 1,2,3 in=g0\n", 4)).ok());
    CHECK(contains(only_error(powers_of_ten("pl 0,0,0 0,1,0 1,2,3 in=g0\n", 5)), "100,000 planes"));
    CHECK(contains(only_error(powers_of_ten("", 15)), "10 million groups and copies"));
    for (const std::string light : {"L 0,0,0 1 in=a\n", "sp 0,0,0 1 1,2,3 lamp=1 in=a\n"}) {
        CHECK(parse_scene(group_line("a") + light + repeated(copy_line("a"), 1023)).ok());
        check_error(group_line("a") + light + repeated(copy_line("a"), 1024),
                    "1026:1 this copy is one too many: a scene can have at most 1,024 lights");
    }
}

TEST_CASE("a lenient load keeps what is usable, and saves the rest untouched") {
    const std::string text = group_line("a") + group_line("b", "in=b") + copy_line("b", "in=a") +
                             copy_line("a", "in=a") +
                             "sp 0,0,0 1 1,2,3 in=a\nsp 0,0,0 2 1,2,3 in=b\nsp 0,0,0 3 1,2,3 in=a role=cat\n"
                             "sq 0,0,0 0,1,0 4 1,2,3 in=a role=cut\nL 0,0,0 1 in=b\n";
    Loaded loaded = opened(text, Strictness::lenient);
    CHECK(tidy_text(loaded.scene) == "group a 0,0,0 0,1,0\nsp 0,0,0 1 1,2,3 in=a\n");
    CHECK(loaded.document.text(loaded.scene, all_ids(loaded.scene)) == text);
}

TEST_CASE("an edit is refused exactly when its scene would not open") {
    const std::string text = powers_of_ten("L 0,0,0 1 in=g0\nsp 0,0,0 1 1,2,3 in=g1 role=cut\n", 2) +
                             group_line("a", "scale=1e5") + group_line("b", "in=a role=cut scale=1e5") +
                             "sq 0,0,0 0,1,0 1 1,2,3 in=a\npl 0,0,0 0,1,0 1,2,3 in=b\n" + repeated(copy_line("g2"), 8);
    std::mt19937 random(1);
    int refused = 0;
    Scene scene;
    for (int step = 0; step < 1000; ++step) {
        if (step % 25 == 0) scene = opened(text).scene;
        const std::vector<Id> ids = all_ids(scene);
        Id id = ids[random() % ids.size()];
        std::optional<Element> element = get_element(scene, id);
        Membership& membership = *membership_of(*element);
        const std::string& name = scene.hierarchy.nodes[random() % scene.hierarchy.nodes.size()].name;
        const unsigned action = random() % 8;
        if (action < 3) membership.group = name;
        if (action == 3 && id.kind != Id::Kind::light) membership.role = MemberRole(random() % 3);
        if (const Field* scale = describe(*element).find("scale"); action == 4 && scale != nullptr)
            scale->set(*element, dvec3(1e4));
        if (auto* copy = std::get_if<Copy>(&*element); action == 5 && copy != nullptr) copy->source = name;
        if (action == 2 || action == 6) id = next_id(scene, id.kind);
        if (action == 7) element.reset();
        Scene after = scene;
        set_element(after, id, element);
        const std::optional<std::string> problem = edit_problem(scene, id, element);
        if (problem.has_value() == parse_scene(tidy_text(after)).ok())
            FAIL(problem.value_or("allowed") << '\n' << tidy_text(after));
        refused += problem ? 1 : 0;
        if (!problem) scene = after;
    }
    CHECK(refused > 100);
    CHECK(refused < 600);
}

TEST_CASE("renaming a group keeps its line, and changes those that name it") {
    Loaded loaded =
        opened("group  a 0,0,0 0,1,0 # mine\nsp 0,0,0 1 1,2,3 in=a\ncopy a 0,0,0 0,1,0\ngroup b 0,0,0 0,1,0\n");
    Scene& scene = loaded.scene;
    const Id id{Id::Kind::group, 0};
    CHECK(edit_problem(scene, id, Group{"c"}));
    CHECK(edit_problem(scene, id, std::nullopt));
    CHECK(rename_problem(scene, id, "b"));
    CHECK(rename_problem(scene, id, ""));
    REQUIRE_FALSE(rename_problem(scene, id, "c d"));
    for (const auto& change : rename_changes(scene, id, "c d")) set_element(scene, change.first, change.second);
    CHECK(loaded.document.text(scene, all_ids(scene)) ==
          "group  \"c d\" 0,0,0 0,1,0 # mine\nsp 0,0,0 1 1,2,3 in=\"c d\"\ncopy \"c d\" 0,0,0 0,1,0\ngroup b 0,0,0 "
          "0,1,0\n");
}

}  // namespace minirt::testing
