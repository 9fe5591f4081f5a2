#include "minirt/scene/keys.hpp"

#include <algorithm>
#include <cctype>

#include "minirt/scene/geometry.hpp"
#include "minirt/scene/overloaded.hpp"
#include "scene/field_access.hpp"

namespace minirt {
namespace {

bool has_numbers(const Field& field, const Element& blank) {
    const bool is_text = std::holds_alternative<std::string>(field.get(blank));
    return !is_text && !field.names_file();
}

/// It moves all three corners.
Field triangle_position() {
    return {.name = "position",
            .type = Field::Type::point,
            .get = [](const Element& element) -> Value { return position_of(fields::part_of<Object>(element).shape); },
            .set =
                [](Element& element, const Value& value) {
                    auto& triangle = fields::part_of<Triangle>(element);
                    const dvec3 step = std::get<dvec3>(value) - position_of(triangle);
                    triangle = {triangle.a + step, triangle.b + step, triangle.c + step};
                }};
}

std::string key_name_of(const Field& field, bool is_position) {
    if (is_position) return "position";
    if (field.type == Field::Type::direction) return "axis";
    if (field.name == "field of view") return "fov";
    std::string name(field.name);
    std::ranges::replace(name, ' ', '_');
    return name;
}

std::vector<KeyableField> list_keyable(const Description& description) {
    std::vector<KeyableField> list;
    if (description.find("name") == nullptr || std::holds_alternative<Keyframe>(description.blank)) return list;
    const bool is_triangle = &description == &describe(Shape(Triangle{}));
    for (const Field& field : description.fields) {
        const bool is_position = list.empty() && field.type == Field::Type::point && !is_triangle;
        if (has_numbers(field, description.blank)) list.push_back({key_name_of(field, is_position), field});
    }
    if (is_triangle) list.push_back({"position", triangle_position()});
    return list;
}

/// `known` is in lower case. An underscore may stand for its spaces.
bool spells(std::string_view typed, std::string_view known) {
    return std::ranges::equal(typed, known,
                              [](unsigned char a, char b) { return std::tolower(a) == (b == ' ' ? '_' : b); });
}

/// Calls `visit(id, name)` for each element that has a name.
template <class Visitor>
void for_each_named(const Scene& scene, Visitor visit) {
    for (const auto& [index, name] : scene.object_names) visit(Id{Id::Kind::object, index}, name);
    const auto visit_all = [&](Id::Kind kind, const auto& slots, auto get_name) {
        for (std::uint32_t index = 0; index < slots.size(); ++index) {
            if (slots[index]) visit(Id{kind, index}, get_name(*slots[index]));
        }
    };
    const auto own_name = [](const auto& element) -> const std::string& { return element.name; };
    visit_all(Id::Kind::light, scene.lights, [&](const Light& light) { return std::visit(own_name, light); });
    visit_all(Id::Kind::camera, scene.cameras, own_name);
    visit_all(Id::Kind::group, scene.groups, own_name);
    visit_all(Id::Kind::copy, scene.copies, own_name);
    visit_all(Id::Kind::material, scene.named_materials, own_name);
}

}  // namespace

std::span<const KeyableField> keyable_fields(const Description& description) {
    static const std::vector<std::vector<KeyableField>> all = [] {
        std::vector<std::vector<KeyableField>> lists;
        for (const Description& each : descriptions()) lists.push_back(list_keyable(each));
        return lists;
    }();
    return all[static_cast<std::size_t>(&description - descriptions().data())];
}

const KeyableField* find_keyable(const Description& description, std::string_view name) {
    for (const KeyableField& keyable : keyable_fields(description)) {
        if (spells(name, keyable.name) || spells(name, keyable.field.name)) return &keyable;
    }
    return nullptr;
}

std::optional<KeyedValue> keyed_value(const KeyableField& keyable, const Element& element) {
    using Result = std::optional<KeyedValue>;
    const auto named = [&](auto value) { return Result({keyable.name, value}); };
    const Overloaded convert{
        [&](double number) { return named(number); }, [&](const dvec3& triple) { return named(triple); },
        [&](const Colour& colour) { return named(dvec3(round(colour))); }, [](const auto&) { return Result(); }};
    return std::visit(convert, keyable.field.get(element));
}

std::string name_of(const Element& element) {
    return std::visit(
        [](const auto& one) -> std::string {
            if constexpr (requires { one.name; }) return one.name;
            return {};
        },
        element);
}

std::vector<Id> elements_named(const Scene& scene, const std::string& name) {
    std::vector<Id> ids;
    for_each_named(scene, [&](Id id, const std::string& own) {
        if (own == name && !name.empty()) ids.push_back(id);
    });
    std::ranges::sort(ids);
    return ids;
}

std::unordered_map<std::string, std::vector<Id>> key_targets(const Scene& scene) {
    std::unordered_map<std::string, std::vector<Id>> targets;
    if (scene.key_slots.empty()) return targets;
    for (const auto& named : scene.key_slots) targets[named.first];
    for_each_named(scene, [&](Id id, const std::string& name) {
        if (const auto found = targets.find(name); found != targets.end()) found->second.push_back(id);
    });
    return targets;
}

void remove_keys(Scene& scene) {
    scene.keys.clear();
    scene.key_slots.clear();
}

std::unordered_map<std::string, int> name_counts(const Scene& scene) {
    std::unordered_map<std::string, int> counts;
    for_each_named(scene, [&](Id /*id*/, const std::string& name) { ++counts[name]; });
    return counts;
}

std::vector<Id> keys_of(const Scene& scene, const std::string& name) {
    std::vector<Id> ids;
    if (const auto found = scene.key_slots.find(name); found != scene.key_slots.end()) {
        for (const std::uint32_t index : found->second) ids.push_back({Id::Kind::key, index});
    }
    return ids;
}

}  // namespace minirt
