#include "minirt/edit/keying.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "edit/key_values.hpp"

namespace minirt {
namespace {

using NameCounts = std::unordered_map<std::string, int>;

/// Where an element is, which way it faces, and how much a camera sees. Every key holds these, so that a later key
/// that is the first to turn something does not change how it stood at this one.
bool is_pose(const KeyableField& keyable, const Element& element) {
    using enum Field::Type;
    const Field& field = keyable.field;
    if (field.type == point) return !is_derived(keyable, element);
    if (field.type == direction) return field.role != Field::Role::attribute;
    if (keyable.name != "spin") return field.type == scale || keyable.name == "fov";
    const KeyableField* axis = find_keyable(describe(element), "axis");
    return axis != nullptr && is_pose(*axis, element);
}

/// A name that only this element has: its own if that will do, or else one made from it or from its kind.
std::string name_for_keys(const Element& element, NameCounts& counts, NameCounts& last_numbers) {
    std::string stem = name_of(element);
    if (!stem.empty() && counts[stem] == 1) return stem;
    if (!stem.empty()) --counts[stem];
    if (stem.empty()) stem = describe(element).noun.substr(0, describe(element).noun.find(' '));
    std::string name = stem;
    while (counts[name] > 0) name = fmt::format("{}-{}", stem, ++last_numbers[stem] + 1);
    ++counts[name];
    return name;
}

KeyableFields fields_for_key(const Editor& editor, Id id, const Element& shown) {
    const KeyableFields edited = unkeyed_edits(editor, id);
    const ElementAnimation* animation = editor.animation().find(id);
    KeyableFields fields;
    for (const KeyableField& keyable : keyable_fields(describe(shown))) {
        if (is_pose(keyable, shown) || std::ranges::count(edited, &keyable) > 0 ||
            (animation != nullptr && has_track(*animation, keyable)))
            fields.push_back(&keyable);
    }
    return fields;
}

std::optional<std::string> keying_problem(const Editor& editor, Id id, const NameCounts& counts) {
    const Element element = get_element(editor.scene(), id).value_or(Ambient{});
    const std::string_view noun = describe(element).noun;
    if (keyable_fields(describe(element)).empty()) return fmt::format("the {} cannot have keys", noun);
    // Other lines use the names of these, so they are not changed unasked.
    if ((id.kind == Id::Kind::group || id.kind == Id::Kind::material) && counts.at(name_of(element)) > 1)
        return fmt::format("something else is named \"{}\" too: rename one of them first", name_of(element));
    if (fields_for_key(editor, id, element).empty())
        return fmt::format("go to a later time and change a value of this {} first", noun);
    return std::nullopt;
}

}  // namespace

std::optional<std::string> set_keys(Editor& editor, std::span<const Id> ids) {
    const Scene& scene = editor.scene();
    NameCounts counts = name_counts(scene);
    for (const Id id : ids) {
        if (std::optional<std::string> problem = keying_problem(editor, id, counts)) return problem;
    }
    NameCounts last_numbers;
    Changes changes;
    std::uint32_t next_key = slot_count(scene, Id::Kind::key);
    for (const Id id : ids) {
        const Element shown = *get_element(scene, id);
        Element line = *editor.line_of(id);
        const std::optional<Element> earlier = editor.line_before_edits_now(id);
        for (const KeyableField* edited : unkeyed_edits(editor, id)) copy_field(edited->field, *earlier, line);
        describe(line).find("name")->set(line, name_for_keys(line, counts, last_numbers));
        for (ElementChange& key : keys_setting(scene, line, editor.time(), shown, fields_for_key(editor, id, shown))) {
            if (!has_element(scene, key.id)) key.id.index = next_key++;
            changes.push_back(std::move(key));
        }
        changes.push_back({id, std::move(line)});
    }
    editor.set_lines(changes);
    return std::nullopt;
}

std::vector<const KeyableField*> unkeyed_edits(const Editor& editor, Id id) {
    const std::optional<Element> earlier = editor.line_before_edits_now(id);
    const std::optional<Element> line = editor.line_of(id);
    KeyableFields fields;
    if (editor.time() == 0 || !earlier || !line) return fields;
    for (const KeyableField& keyable : keyable_fields(describe(*line))) {
        const Field& field = keyable.field;
        // What a line inherits is no edit to it, and a key cannot unset a field.
        const bool inherits = field.of_material && !is_written(field, *line) && !is_written(field, *earlier);
        if (!inherits && !is_derived(keyable, *line) && field.get(*line) != field.get(*earlier) &&
            keyed_value(keyable, *line))
            fields.push_back(&keyable);
    }
    return fields;
}

bool has_keys(const Editor& editor, Id id, const Field& field) {
    const ElementAnimation* animation = editor.animation().find(id);
    return animation != nullptr && std::ranges::any_of(animation->tracks(), [&](const Track& track) {
               return track.keyable().field.name == field.name && track.keyable().field.type == field.type;
           });
}

}  // namespace minirt
