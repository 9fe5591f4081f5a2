#include "minirt/edit/grouping.hpp"

#include <fmt/format.h>

#include <random>

#include "edit/drawn_things.hpp"
#include "edit/edited_text.hpp"
#include "minirt/edit/removal.hpp"
#include "minirt/edit/selection.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

std::string random_groups(std::mt19937& random) {
    const auto one_of = [&](std::initializer_list<const char*> list) { return list.begin()[random() % list.size()]; };
    const auto place = [&] { return fmt::format("{},{}.5,-{}", random() % 5, random() % 3, random() % 7); };
    const auto axis = [&] { return one_of({"0,1,0", "0,1,0", "0,-1,0", "1,0,0", "0,0,-2", "1,2,3"}); };
    const auto spin = [&] { return one_of({"", "", " spin=90", " spin=-33"}); };
    const auto in = [&](unsigned below) {
        const auto group = random() % (below + 1);
        return group < below ? fmt::format(" in=g{}", group) : "";
    };
    const auto pose = [&] {
        return fmt::format("{} {}{}{}", place(), axis(), spin(),
                           one_of({"", "", " scale=0.7", " scale=2,1,2", " scale=1,2,3"}));
    };
    std::string text = fmt::format("L {} 1 1,2,3{}\ntr 0,0,0 1,0,0 0,1,1 4,5,6{}{}\n", place(), in(4), spin(), in(4));
    for (unsigned group = 0; group < 4; ++group) {
        text += fmt::format("group g{} {}{}\n", group, pose(), in(group));
        if (random() % 2 == 0) text += fmt::format("copy g{} {}{}\n", group, pose(), in(group));
    }
    for (int shape = 0; shape < 8; ++shape) {
        const char* line = one_of({"box {} {} 1 2 3", "cu {} {} 2", "cy {} {} 1 3", "cone {} {} 2 1", "sq {} {} 2",
                                   "rect {} {} 1 2", "di {} {} 3", "torus {} {} 2 0.5"});
        text += fmt::format(fmt::runtime(line), place(), axis()) + fmt::format(" {},9,9{}{}\n", shape, spin(), in(4));
    }
    return text;
}

std::vector<Id> random_selection(const Scene& scene, std::mt19937& random) {
    std::vector<Id> ids;
    for (const Id::Kind kind : {Id::Kind::object, Id::Kind::light, Id::Kind::group, Id::Kind::copy}) {
        std::ranges::copy_if(ids_of(scene, kind), back_inserter(ids),
                             [&](Id id) { return random() % (pose_of(scene, id) != nullptr ? 4 : 9) == 0; });
    }
    return outermost_of(scene, ids);
}

}  // namespace

TEST_CASE("grouping and ungrouping move nothing, and are saved and undone exactly") {
    int made = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const std::string text = random_groups(random);
        EditedText edited(text);
        Editor& editor = edited.editor;
        const Scene& scene = editor.scene();
        const std::vector<DrawnThing> things = drawn_things(scene);
        for (int step = 0; step < 8; ++step) {
            std::vector<Id> ids = random_selection(scene, random);
            const bool groups = random() % 3 == 0 && !ids.empty();
            // What leaves a group leaves its copies too, so only members of one group are grouped here.
            if (groups)
                std::erase_if(ids,
                              [&, last = ids.back()](Id id) { return parent_of(scene, id) != parent_of(scene, last); });
            const std::string before = edited.text();
            const EditResult result = groups ? make_group(editor, ids) : ungroup(editor, ids);
            editor.end_step();
            CAPTURE(seed, before, result.message, edited.text());
            made += result.is_refused ? 0 : 1;
            REQUIRE(look_alike(things, drawn_things(scene_of(edited.text()))));
        }
        while (editor.undo()) continue;
        REQUIRE(edited.text() == text);
    }
    CHECK(made > 100);
}

TEST_CASE("moving things between groups moves nothing, or else changes nothing") {
    int made = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        EditedText edited(random_groups(random));
        Editor& editor = edited.editor;
        for (const Id copy : ids_of(editor.scene(), Id::Kind::copy)) editor.change(copy, std::nullopt);
        const std::string before = edited.text();
        const std::vector<DrawnThing> things = drawn_things(editor.scene());
        const std::vector<Id> ids = random_selection(editor.scene(), random);
        const std::optional<Id> target = find_group(editor.scene(), fmt::format("g{}", random() % 5));
        const EditResult result = seed % 2 == 0 ? make_group(editor, ids) : move_into(editor, ids, target);
        CAPTURE(seed, before, result.message, edited.text());
        REQUIRE(look_alike(things, drawn_things(scene_of(edited.text()))));
        if (result.is_refused) REQUIRE(edited.text() == before);
        made += edited.text() != before ? 1 : 0;
    }
    CHECK(made > 40);
}

TEST_CASE("deleting removes what is in the selection, and leaves every other copy as it was") {
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        EditedText edited(random_groups(random));
        const Scene& scene = edited.editor.scene();
        const std::vector<Id> ids = random_selection(scene, random);
        std::vector<DrawnThing> expected = drawn_things(scene);
        std::erase_if(expected, [&](const DrawnThing& thing) {
            return std::ranges::find_first_of(thing.path, ids) != thing.path.end();
        });
        const std::string before = edited.text();
        REQUIRE(edited.editor.change(removal_of(scene, ids).changes) == std::nullopt);
        CAPTURE(seed, before, edited.text());
        REQUIRE(look_alike(expected, drawn_things(scene_of(edited.text()))));
    }
}

TEST_CASE("a new group has its origin under the middle of its members, and ungrouping gives the first lines back") {
    const std::string text = "box 3,1.1,-2 0,1,0 1 0.2 2 9,9,9\ncy 3.7,0.6,-2 0,1,0 0.1 0.8 9,9,9\n";
    EditedText edited(text);
    make_group(edited.editor, {object_id(0), object_id(1)});
    CHECK(
        edited.text() ==
        "box 0,0.9,0 0,1,0 1 0.2 2 9,9,9 in=group1\ncy 0.7,0.4,0 0,1,0 0.1 0.8 9,9,9 in=group1\ngroup group1 3,0.2,-2 "
        "0,1,0\n");
    CHECK(edited.editor.selected_ids() == std::vector{group_id(0)});
    ungroup(edited.editor, {group_id(0)});
    CHECK(edited.text() == text);
    CHECK(edited.editor.selected_ids() == std::vector{object_id(0), object_id(1)});
}

TEST_CASE("ungrouping scales patterns and planes, and leaves what it cannot keep") {
    EditedText scaled("group g 0,1,0 0,1,0 scale=2\npl 0,1,0 0,1,0 9,9,9 checker=1,1,1 in=g\n");
    ungroup(scaled.editor, {group_id(0)});
    CHECK(scaled.text() == "pl 0,3,0 0,1,0 9,9,9 checker=1,1,1 tile=2\n");

    EditedText kept(GENERATE("group g 0,0,0 0,1,0 scale=1,2,1\nsp 0,0,0 1 9,9,9 in=g\n",
                             "group g 0,0,0 0,1,0 scale=1,2,1\ncu 0,0,0 1 9,9,9 round=0.1 in=g\n",
                             "group g 0,0,0 0,1,0 scale=0\ncu 0,0,0 1 9,9,9 in=g\n",
                             "group g 0,0,0 1,1,0\nterrain 0,0,0 9 1 9,9,9 in=g\n",
                             "group g 0,0,0 0,1,0\nsp 0,0,0 1 9,9,9 in=g\nkey 1 g spin=9\n"));
    CHECK(ungroup(kept.editor, {group_id(0)}).is_refused);
    CHECK_FALSE(kept.editor.has_unsaved());
}

TEST_CASE("a cutter that is in no group is grouped with what it cuts, or joins its group") {
    EditedText edited("cu 0,1,0 2 9,9,9\nsp 0,2,0 1 9,9,9\nsp 1,1,0 1 9,9,9\n");
    Editor& editor = edited.editor;
    CHECK(set_role(editor, {object_id(1)}, object_id(1), MemberRole::cut).is_refused);
    set_role(editor, {object_id(0), object_id(1)}, object_id(1), MemberRole::cut);
    set_role(editor, {object_id(2), group_id(0)}, object_id(2), MemberRole::clip);
    CHECK(edited.text() ==
          "cu 0,1,0 2 9,9,9 in=group1\nsp 0,2,0 1 9,9,9 in=group1 role=cut\nsp 1,1,0 1 9,9,9 in=group1 role=clip\n"
          "group group1 0,0,0 0,1,0\n");
    make_group(editor, {object_id(1)});
    CHECK(membership_of(editor.scene(), group_id(1)) == Membership{"group1", MemberRole::cut});
    CHECK(membership_of(editor.scene(), object_id(1)) == Membership{"group2"});
    move_into(editor, {object_id(2)}, std::nullopt);
    CHECK(membership_of(editor.scene(), object_id(2)) == Membership{});
}

TEST_CASE("of two members of a group, only the cutter comes to cut") {
    EditedText edited("group g 0,0,0 0,1,0\ncu 0,1,0 2 9,9,9 in=g\nsp 0,2,0 1 9,9,9 in=g\n");
    cut_out(edited.editor, {object_id(0), object_id(1)}, object_id(1), MemberRole::cut);
    CHECK(edited.text() == "group g 0,0,0 0,1,0\ncu 0,1,0 2 9,9,9 in=g\nsp 0,2,0 1 9,9,9 in=g role=cut\n");
}

TEST_CASE("two clips are not grouped, which would join them") {
    EditedText edited("group g 0,0,0 0,1,0\nsp 0,0,0 2 9,9,9 in=g role=clip\nsp 1,0,0 2 9,9,9 in=g role=clip\n");
    CHECK(make_group(edited.editor, {object_id(0), object_id(1)}).is_refused);
    CHECK_FALSE(edited.editor.has_unsaved());
}

TEST_CASE("ungrouping loses no member's animation") {
    EditedText shared("group g 0,0,0 0,1,0\nsp 0,0,0 1 9,9,9 in=g name=s\ncopy g 2,0,0 0,1,0\nkey 1 s diameter=2\n");
    CHECK(ungroup(shared.editor, {group_id(0)}).is_refused);

    // At time 0 it is on the axis, where the group's turn changes nothing.
    EditedText turned("group g 0,0,0 0,1,0 spin=90\nL 0,5,0 1 9,9,9 in=g name=lamp\nkey 1 lamp position=5,5,0\n");
    ungroup(turned.editor, {group_id(0)});
    CHECK(turned.text() == "L 0,5,0 1 9,9,9 name=lamp\nkey 1 lamp position=0,5,-5\n");
}

TEST_CASE("a refused cut leaves no group behind") {
    EditedText edited("cu 0,1,0 2 9,9,9\ndi 0,2,0 0,1,0 1 9,9,9\n");
    CHECK(set_role(edited.editor, {object_id(0), object_id(1)}, object_id(1), MemberRole::cut).is_refused);
    CHECK_FALSE(edited.editor.has_unsaved());
    CHECK_FALSE(edited.editor.can_undo());
}

TEST_CASE("members, copies and keys follow a group's new name") {
    EditedText edited(
        "group a 0,0,0 0,1,0\ngroup b 0,0,0 0,1,0\nsp 0,0,0 1 9,9,9 in=a\ncopy a 1,0,0 0,1,0\nkey 1 a spin=9\n");
    CHECK(rename_group(edited.editor, group_id(0), "b").is_refused);
    CHECK(rename_group(edited.editor, group_id(0), "").is_refused);
    rename_group(edited.editor, group_id(0), "c");
    CHECK(edited.text() ==
          "group c 0,0,0 0,1,0\ngroup b 0,0,0 0,1,0\nsp 0,0,0 1 9,9,9 in=c\ncopy c 1,0,0 0,1,0\nkey 1 c spin=9\n");
}

TEST_CASE("a deleted group whose copies have names stays, hidden") {
    EditedText edited("group a 0,0,0 0,1,0\nsp 0,0,0 1 9,9,9 in=a\ncopy a 1,0,0 0,1,0 name=left\n");
    const Removal removal = removal_of(edited.editor.scene(), {group_id(0)});
    edited.editor.change(removal.changes);
    CHECK(edited.text() == "group a 0,0,0 0,1,0 hidden=yes\nsp 0,0,0 1 9,9,9 in=a\ncopy a 1,0,0 0,1,0 name=left\n");
    CHECK_FALSE(removal.remark.empty());
}
