#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "minirt/scene/element.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {

/// One field's value; `Field::Type` says which alternative. `std::monostate` is an attribute that is unset.
using Value = std::variant<std::monostate, double, dvec3, Colour, std::string, std::uint32_t>;

/// One field or attribute of an element. Reading, writing, messages and the editor's panel all follow it.
struct Field {
    enum class Type : std::uint8_t {
        number,     ///< double
        whole,      ///< double
        angle,      ///< double, in degrees
        length,     ///< double, in the scene's units
        size,       ///< double: a length without which the shape is not drawn
        point,      ///< dvec3
        direction,  ///< dvec3, never zero
        scale,      ///< dvec3, written as one number where its parts are equal
        colour,     ///< Colour
        choice,     ///< std::string, one of `choices`
        text,       ///< std::string
        material,   ///< std::string: one of `material_names`, or empty
        group,      ///< std::string: a group's name, or empty
        texture,    ///< std::uint32_t, an index into `Scene::textures`
        model,      ///< std::uint32_t, an index into `Scene::models`
    };

    /// Required and optional fields stand in order after the identifier; attributes follow as `name=value`.
    enum class Role : std::uint8_t { required, optional, attribute };

    struct Range {
        double low = -limits::magnitude;
        double high = limits::magnitude;
        double usual_high = high;  ///< Where a slider might end.
        bool open = false;         ///< The two ends themselves are unusable, and give way to a value one inside.
    };

    std::string_view name;
    Type type = Type::number;
    Role role = Role::required;
    Range range;
    std::span<const std::string_view> choices;
    bool of_material = false;    ///< Setting such a field to `std::monostate` drops the override.
    double first_value = 0;      ///< What the editor offers for a number that is unset.
    bool zero_is_unset = false;  ///< Zero stands for "none" or "automatic", and is not like a small number.

    Value (*get)(const Element&) = nullptr;
    void (*set)(Element&, const Value&) = nullptr;

    /// Whether the element's line needs this field. Null: an attribute is needed where it differs from the default,
    /// and any other field always.
    bool (*needed)(const Element&) = nullptr;

    /// What an attribute that is unset comes to in the picture, for keys to start from. Null if nothing does.
    Value (*implied)(const Element&) = nullptr;

    bool names_file() const { return type == Type::texture || type == Type::model; }
    bool holds_triple() const {
        return type == Type::point || type == Type::direction || type == Type::scale || type == Type::colour;
    }
};

/// One kind of line.
struct Description {
    std::string_view noun;                      ///< "sphere", "point light"
    std::vector<std::string_view> identifiers;  ///< The first is the one that is written.
    Element blank;                              ///< A new one, of size 1 at the origin. It holds every default.
    std::vector<Field> fields;                  ///< In the order of the line, attributes last.

    /// The field or attribute of this name, or null.
    const Field* find(std::string_view name) const;
};

/// Every kind: the shapes in the order of `Shape`, the model, then the rest in the order of `Element`.
std::span<const Description> descriptions();

const Description& describe(const Element& element);
const Description& describe(const Shape& shape);

/// Whether the element's line needs `field`: false for an attribute that is at its default or inherited.
bool is_written(const Field& field, const Element& element);

/// Whether a name can stand on a line: it has no quotes or control characters.
bool is_writable_text(std::string_view text);

/// Why `value` is outside the field's range, as the end of a sentence: "must be from 0 to 1". Else nothing.
std::optional<std::string> range_problem(const Field& field, const Value& value);

/// The same, and also for what a line would be read differently for: a zero direction, or the end of an open range.
std::optional<std::string> value_problem(const Field& field, const Value& value);

/// The nearest value that is in range and short to write: numbers of at most six significant digits (but whole parts
/// and three decimals are kept), unit directions, whole colours, text without quotes or control characters.
Value tidied(const Field& field, const Value& value);

}  // namespace minirt
