#include "minirt/edit/duplication.hpp"

#include "edit/drawn_things.hpp"
#include "edit/edited_text.hpp"
#include "minirt/edit/arrangement.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

void duplicate_selected(Duplicator& duplicator, Editor& editor,
                        Duplicator::Groups groups = Duplicator::Groups::duplicated) {
    const EditResult result = duplicator.duplicate(editor, editor.selected_roots(), groups, {1, 0, 0}, 0.3);
    INFO(result.message);
    REQUIRE_FALSE(result.is_refused);
}

}  // namespace

TEST_CASE("a duplicate stands clear, and the next ones repeat its move") {
    EditedText edited("sp 0,1,0 2 9,9,9\n");
    Editor& editor = edited.editor;
    Duplicator duplicator;
    editor.select(first_object);
    duplicate_selected(duplicator, editor);
    editor.change(Arrangement(editor, editor.selected_ids()).moved({0, 0, 0.1}));
    duplicate_selected(duplicator, editor);
    duplicate_selected(duplicator, editor);
    editor.select(first_object);
    duplicate_selected(duplicator, editor);
    CHECK(edited.text() ==
          "sp 0,1,0 2 9,9,9\nsp 2.1,1,0.1 2 9,9,9\nsp 4.2,1,0.2 2 9,9,9\nsp 6.3,1,0.3 2 9,9,9\nsp 2.1,1,0 2 9,9,9\n");
}

TEST_CASE("a repeated move and turn goes round a table") {
    EditedText edited("group chair 0,0,3 0,1,0\nbox 0,0.5,0 0,1,0 1 1 1 9,9,9 in=chair\n");
    Editor& editor = edited.editor;
    Duplicator duplicator;
    editor.select(group_id(0));
    duplicate_selected(duplicator, editor, Duplicator::Groups::instanced);
    editor.change(copy_id(0), Copy{"chair", {.position = {3, 0, 0}, .spin = 90}});
    duplicate_selected(duplicator, editor);
    duplicate_selected(duplicator, editor);
    CHECK(look_alike(drawn_things(editor.scene()),
                     drawn_things(scene_of("group c 0,0,3 0,1,0\nbox 0,0.5,0 0,1,0 1 1 1 9,9,9 in=c\n"
                                           "copy c 3,0,0 0,1,0 spin=90\ncopy c 0,0,-3 0,1,0 spin=180\n"
                                           "copy c -3,0,0 0,1,0 spin=270\n"))));
}

TEST_CASE("a duplicated group has members, groups and copies of its own, and no name that keys use") {
    EditedText edited(
        "group table 0,0,0 0,1,0\ngroup leg2 0,0,0 0,1,0 in=table\ncopy leg2 1,0,0 0,1,0 in=table\n"
        "cu 0,0,0 1 9,9,9 in=leg2 name=foot\nkey 1 foot side=2\n");
    Editor& editor = edited.editor;
    Duplicator duplicator;
    editor.select_several({group_id(0), first_object});
    duplicate_selected(duplicator, editor);
    const Scene scene = scene_of(edited.text());
    CHECK(editor.selected_ids() == std::vector{group_id(2)});
    CHECK(get_element(scene, group_id(2)) == Element(Group{"table2", {.position = {2.1, 0, 0}}}));
    CHECK(get_element(scene, group_id(3)) == Element(Group{"leg3", {}, {"table2"}}));
    CHECK(get_element(scene, copy_id(1)) == Element(Copy{"leg3", {.position = {1, 0, 0}}, {"table2"}}));
    CHECK(members_of(scene, group_id(3)) == std::set{object_id(1)});
    CHECK(label_of(scene, object_id(1)) == "foot2");
}
