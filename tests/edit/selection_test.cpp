#include "minirt/edit/selection.hpp"

#include "edit/edited_text.hpp"
#include "minirt/edit/element_tree.hpp"
#include "minirt/edit/shared_fields.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string furnished_room =
    "group table 0,0,0 0,1,0\n"
    "group Leg 0,0,0 0,1,0 in=table\n"
    "cy 0,0,0 0,1,0 1 1 9,9,9 in=Leg\n"
    "box 0,1,0 0,1,0 1 1 1 9,9,9 in=table\n"
    "copy Leg 1,0,0 0,1,0 in=table\n"
    "pl 0,0,0 0,1,0 9,9,9 locked=yes\n"
    "box 5,1,2 0,1,0 1 2 1 9,7,9\n"
    "sp 7,1,3 1 9,9,9 hidden=yes\n";

}  // namespace

TEST_CASE("a click takes the outermost group, and each double click goes one level down") {
    const Scene scene = scene_of(furnished_room);
    CHECK(click_target(scene, object_id(0), {}, false) == group_id(0));
    CHECK(click_target(scene, object_id(0), group_id(0), true) == group_id(1));
    CHECK(click_target(scene, object_id(0), group_id(1), true) == object_id(0));
    CHECK(click_target(scene, object_id(0), object_id(0), true) == object_id(0));
    CHECK(click_target(scene, object_id(1), object_id(0), false) == object_id(1));
    CHECK(click_target(scene, copy_id(0), object_id(3), false) == group_id(0));
    CHECK_FALSE(click_target(scene, object_id(2), {}, true));
}

TEST_CASE("selecting all, and Tab, pass over members and what is hidden or locked") {
    const Scene scene = scene_of(furnished_room);
    CHECK(selectable_ids(scene) == std::vector{object_id(3), group_id(0)});
    CHECK(next_sibling(scene, {}, false) == object_id(3));
    CHECK(next_sibling(scene, object_id(3), false) == group_id(0));
    CHECK(next_sibling(scene, object_id(3), true) == group_id(0));
    CHECK(next_sibling(scene, group_id(1), false) == copy_id(0));
    CHECK(next_sibling(scene, copy_id(0), false) == object_id(1));
}

TEST_CASE("an edit reaches a selected group but not its selected members, and is all or nothing") {
    Editor editor(scene_of(furnished_room));
    editor.select_several({object_id(3), group_id(0), object_id(0)});
    CHECK(editor.selection() == object_id(0));
    CHECK(editor.selected_roots() == std::vector{object_id(3), group_id(0)});
    CHECK(editor.change({{object_id(3), std::nullopt}, {group_id(0), std::nullopt}}));
    CHECK(editor.selected_ids().size() == 3);
    CHECK_FALSE(editor.has_unsaved());
    editor.toggle_selected(group_id(0));
    CHECK(editor.selected_roots() == std::vector{object_id(0), object_id(3)});
}

TEST_CASE("several things show the fields that they share, and each keeps what is not edited") {
    Editor editor(scene_of(furnished_room));
    const std::vector ids{object_id(3), object_id(4)};
    std::map<std::string_view, SharedField> fields;
    for (const SharedField& shared : shared_fields(editor.scene(), ids, ids[0])) fields[shared.field->name] = shared;
    CHECK(fields.at("centre").is_mixed == std::array{true, false, true});
    CHECK(fields.at("colour").is_mixed == std::array{false, true, false});
    CHECK_FALSE(fields.at("reflect").is_any_mixed());
    CHECK(fields.at("hidden").is_written);
    CHECK_FALSE(fields.contains("width"));
    CHECK_FALSE(fields.contains("name"));

    const auto x_is_nine = [](const Value& own) {
        return Value(dvec3(9, std::get<dvec3>(own).y, std::get<dvec3>(own).z));
    };
    editor.change(
        field_changes(editor.scene(), std::vector{object_id(3), group_id(0)}, *fields.at("centre").field, x_is_nine));
    CHECK(position_of(editor.scene().objects[3].value().shape) == dvec3(9, 1, 2));
    CHECK(pose_of(editor.scene(), group_id(0))->position == dvec3(9, 0, 0));
}

TEST_CASE("the list is a tree that is numbered by kind, and can be searched") {
    Editor editor(scene_of(furnished_room));
    ElementTree tree;
    const auto outline = [&] {
        std::string text;
        for (const auto& [id, depth] : tree.rows(editor))
            text += std::string(static_cast<std::size_t>(depth), '>') + tree.label_of(editor, id) + ',';
        return text;
    };
    CHECK(outline() == "table,plane 1,box 2,sphere 1,");
    tree.reveal(editor.scene(), object_id(0));
    CHECK(outline() == "table,>box 1,>Leg,>>cylinder 1,>Leg copy 1,plane 1,box 2,sphere 1,");
    editor.change(object_id(1), std::nullopt);
    tree.toggle(group_id(0));
    CHECK(outline() == "table,plane 1,box 1,sphere 1,");
    tree.search("lEG");
    CHECK(outline() == "Leg,Leg copy 1,");

    const std::size_t structure = editor.structure_revision();
    editor.change(group_id(0), Group{"table", {.position = {1, 0, 0}}});
    CHECK(editor.structure_revision() == structure);
}
