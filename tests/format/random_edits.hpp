#pragma once

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "minirt/format/load.hpp"
#include "minirt/scene/description.hpp"
#include "minirt/scene/materials.hpp"

// The save round trip, for the property tests and the fuzzer.

namespace minirt::testing {

inline std::vector<Id> all_ids(const Scene& scene) {
    std::vector<Id> ids;
    for (int kind = 0; kind <= static_cast<int>(Id::Kind::resolution); ++kind) {
        for (const Id id : ids_of(scene, static_cast<Id::Kind>(kind))) ids.push_back(id);
    }
    return ids;
}

inline std::vector<Element> all_elements(const Scene& scene) {
    std::vector<Element> elements;
    for (const Id id : all_ids(scene)) elements.push_back(get_element(scene, id).value());
    return elements;
}

/// Makes sound edits of every kind, and can take them back.
class RandomEditor {
  public:
    RandomEditor(Scene& scene, unsigned seed) : scene_(scene), random_(seed) {}

    void edit() {
        const std::vector<Id> ids = all_ids(scene_);
        const std::size_t action = below(10);
        if (action == 0 || ids.empty()) {
            const Element element = descriptions()[below(descriptions().size())].blank;
            return apply(next_id(scene_, kind_of(element)), element);
        }
        const Id id = ids[below(ids.size())];
        if (action == 1 && ids.size() > 1) return apply(id, std::nullopt);
        Element element = get_element(scene_, id).value();
        if (action == 2) return apply(next_id(scene_, id.kind), element);
        const std::vector<Field>& fields = describe(element).fields;
        // The geometry comes first and the membership last.
        const std::size_t end = below(std::min<std::size_t>(fields.size(), 5));
        const Field& field = fields[std::array{end, fields.size() - 1 - end, below(fields.size())}.at(below(3))];
        if (field.names_file()) return;
        field.set(element, below(5) == 0 ? field.get(describe(element).blank) : tidied(field, value_for(field)));
        apply(id, element);
    }

    void undo_all() {
        for (; !undo_.empty(); undo_.pop_back()) set_element(scene_, undo_.back().first, undo_.back().second);
    }

    const std::vector<Id>& edited() const { return edited_; }

  private:
    std::size_t below(std::size_t count) { return random_() % count; }

    double any_number() {
        constexpr std::array scales{1e-9, 1e-3, 1e-3, 1 / 7.0, 1.0, 1e7};
        return below(6) == 0 ? 0 : (static_cast<double>(below(1200)) - 200) * scales.at(below(scales.size()));
    }

    Value value_for(const Field& field) {
        using enum Field::Type;
        if (field.type == group) return scene_.hierarchy.nodes[below(scene_.hierarchy.nodes.size())].name;
        if (field.type == scale) return below(2) == 0 ? dvec3(any_number()) : dvec3{any_number(), 1, any_number()};
        const std::vector<std::string> names =
            field.type == material ? material_names(scene_)
                                   : std::vector<std::string>{"a", "1", "a b", "#", "//", "x=", "@", "1,", "é\u00A0"};
        if (field.type == point || field.type == direction) return dvec3{any_number(), any_number(), any_number()};
        if (field.type == colour) return Colour{any_number(), any_number(), any_number()};
        if (field.type == choice) return std::string(field.choices[below(field.choices.size())]);
        if (field.type == text || field.type == material) return names[below(names.size())];
        return any_number();
    }

    void apply(Id id, const std::optional<Element>& element) {
        if (edit_problem(scene_, id, element)) return;
        undo_.emplace_back(id, get_element(scene_, id));
        edited_.push_back(id);
        set_element(scene_, id, element);
    }

    Scene& scene_;
    std::mt19937 random_;
    std::vector<std::pair<Id, std::optional<Element>>> undo_;
    std::vector<Id> edited_;
};

/// Edits, saves, reloads and undoes. Says what went wrong, or nothing. `exact` asks for the very same scene, which a
/// file cannot promise if it has errors or a camera that looks at the objects.
inline std::string round_trip_fault(Loaded& loaded, unsigned seed, int edits, bool exact) {
    const Document& document = loaded.document;
    if (document.text(loaded.scene, all_ids(loaded.scene)) != document.original()) return "changed with no edit";
    RandomEditor editor(loaded.scene, seed);
    for (int i = 0; i < edits; ++i) editor.edit();
    const std::string saved = document.text(loaded.scene, editor.edited());
    const Loaded again = parse_scene(saved, "saved", {exact ? Strictness::normal : Strictness::lenient});
    if (exact && all_elements(again.scene) != all_elements(loaded.scene)) {
        return "reloaded differently:\n" + saved + "\n" + to_text(again.report) + "wanted:\n" +
               Document().text(loaded.scene, {});
    }
    editor.undo_all();
    return document.text(loaded.scene, editor.edited()) == document.original() ? "" : "undoing gave other bytes";
}

}  // namespace minirt::testing
