#include "minirt/scene/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "minirt/scene/overloaded.hpp"
#include "scene/field_kinds.hpp"

namespace minirt {
namespace {

constexpr std::size_t model_place = std::variant_size_v<Shape>;

bool is_within(const Field::Range& range, double number) { return number >= range.low && number <= range.high; }

std::string range_text(const Field::Range& range, double number) {
    if (!(std::abs(number) <= limits::magnitude)) return "must be no larger than 1e15";
    if (range.high < limits::magnitude) return fmt::format("must be from {} to {}", range.low, range.high);
    return range.low == 0 ? "must not be negative" : fmt::format("must be at least {}", range.low);
}

bool is_unwritable(char c) { return c == '"' || c == '\x7f' || static_cast<unsigned char>(c) < ' '; }

/// Dividing by an exact power of ten gives the very double that reading the decimal gives.
double to_decimals(double number, int decimals) {
    const double scale = std::pow(10.0, std::min(decimals, 22));
    return std::abs(number) * scale < 1e15 ? std::round(number * scale) / scale + 0.0 : number;
}

int decimals_for(double largest) {
    return largest > 0 ? std::max(3, 5 - static_cast<int>(std::floor(std::log10(largest)))) : 0;
}

double clamped(const Field::Range& range, double number) {
    const double margin = range.open ? 1 : 0;
    return std::clamp(std::isnan(number) ? 0 : number, range.low + margin, range.high - margin);
}

dvec3 tidied_triple(const Field& field, dvec3 triple) {
    for (int i = 0; i < 3; ++i) triple[i] = clamped(field.range, triple[i]);
    const double largest = std::max({std::abs(triple.x), std::abs(triple.y), std::abs(triple.z)});
    const bool is_direction = field.type == Field::Type::direction;
    if (is_direction && std::abs(length(triple) - 1) > 1e-6)
        triple = largest > 0 ? normalize(triple / largest) : world_up;
    for (int i = 0; i < 3; ++i) triple[i] = to_decimals(triple[i], is_direction ? 6 : decimals_for(largest));
    return triple;
}

}  // namespace

const Field* Description::find(std::string_view name) const {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

std::span<const Description> descriptions() {
    static const std::vector<Description> all = [] {
        std::vector<Description> list = fields::shape_descriptions();
        for (Description& other : fields::other_descriptions()) list.push_back(std::move(other));
        return list;
    }();
    return all;
}

const Description& describe(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape);
    return descriptions()[mesh != nullptr && mesh->has_file_materials ? model_place : shape.index()];
}

const Description& describe(const Element& element) {
    if (const auto* body = std::get_if<Body>(&element)) return describe(body->object.shape);
    return descriptions()[model_place + element.index()];
}

bool is_written(const Field& field, const Element& element) {
    if (field.needed != nullptr) return field.needed(element);
    return field.role != Field::Role::attribute || field.get(element) != field.get(describe(element).blank);
}

bool is_writable_text(std::string_view text) { return std::ranges::none_of(text, is_unwritable); }

std::optional<std::string> range_problem(const Field& field, const Value& value) {
    using Problem = std::optional<std::string>;
    const auto of_triple = [&](const dvec3& triple) -> Problem {
        for (int i = 0; i < 3; ++i) {
            if (!is_within(field.range, triple[i])) return range_text(field.range, triple[i]);
        }
        return std::nullopt;
    };
    const Overloaded problem{
        [&](double number) -> Problem {
            if (!is_within(field.range, number)) return range_text(field.range, number);
            if (field.type == Field::Type::whole && number != std::round(number)) return "must be a whole number";
            return std::nullopt;
        },
        [&](const dvec3& triple) { return of_triple(triple); },
        [&](const Colour& colour) { return of_triple(colour); },
        [&](const std::string& text) -> Problem {
            if (!is_writable_text(text)) return "must hold no quotes or control characters";
            if (text.empty() && field.role == Field::Role::required) return "must not be empty";
            return std::nullopt;
        },
        [](const auto&) { return Problem(); },
    };
    return std::visit(problem, value);
}

std::optional<std::string> value_problem(const Field& field, const Value& value) {
    if (field.type == Field::Type::direction && value == Value(dvec3(0))) return "must not be 0,0,0";
    if (field.range.open && (value == Value(field.range.low) || value == Value(field.range.high))) {
        return fmt::format("must be between {} and {}", field.range.low, field.range.high);
    }
    return range_problem(field, value);
}

Value tidied(const Field& field, const Value& value) {
    const Overloaded tidy{
        [&](double number) -> Value {
            const double kept = clamped(field.range, number);
            return to_decimals(kept, field.type == Field::Type::whole ? 0 : decimals_for(std::abs(kept)));
        },
        [&](const dvec3& triple) -> Value { return tidied_triple(field, triple); },
        [](const Colour& colour) -> Value { return round(clamp(colour, Colour(0), white)); },
        [](std::string text) -> Value {
            std::erase_if(text, is_unwritable);
            return text;
        },
        [&](const auto&) { return value; },
    };
    return std::visit(tidy, value);
}

}  // namespace minirt
