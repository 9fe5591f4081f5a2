#include "format/line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "format/text.hpp"

namespace minirt {
namespace {

/// A word of up to eight letters as one number, the same for either case.
std::uint64_t packed(std::string_view word) {
    std::uint64_t bits = 0;
    for (const char c : word) bits = (bits << 8U) | static_cast<unsigned char>(lower_case(c));
    return bits;
}

struct Identifier {
    std::uint64_t bits;
    std::size_t length;
    const Description* description;
};

std::vector<Identifier> list_identifiers() {
    std::vector<Identifier> all;
    for (const Description& description : descriptions()) {
        for (const std::string_view word : description.identifiers)
            all.push_back({packed(word), word.size(), &description});
    }
    return all;
}

}  // namespace

const Description* find_description(std::string_view identifier) {
    static const std::vector<Identifier> all = list_identifiers();
    const std::uint64_t bits = packed(identifier);
    for (const Identifier& known : all) {
        if (known.bits == bits && known.length == identifier.size()) return known.description;
    }
    return nullptr;
}

const Place* Line::place_of(const Field& field) const {
    const auto found = std::find_if(places.rbegin(), places.rend(), [&](const Place& p) { return p.field == &field; });
    return found == places.rend() ? nullptr : &*found;
}

std::string_view Line::unquoted(const Place& place) const { return without_quotes(text_of(place)); }

std::string Line::subject(const Field& field) const {
    return fmt::format("{} {}'s {}", description->noun.front() == 'a' ? "an" : "a", description->noun, field.name);
}

void Line::spoil(const Field* field) {
    ++errors;
    const bool of_geometry = field != nullptr && field->type != Field::Type::colour &&
                             (field->role != Field::Role::attribute || field->type == Field::Type::model ||
                              field->type == Field::Type::group || field->name == "role");
    if (of_geometry || !std::holds_alternative<Body>(element)) usable = false;
}

dvec3 origin_of(const Line& line) {
    const std::vector<Field>& fields = line.description->fields;
    const auto first = std::ranges::find(fields, Field::Type::point, &Field::type);
    return first != fields.end() ? std::get<dvec3>(first->get(line.element)) : dvec3(0);
}

double without_noise(double number, double largest) {
    if (!(largest > 1e-8 && largest < 1e14)) return number;
    const double scale = std::pow(10.0, 13 - std::floor(std::log10(largest)));
    return std::round(number * scale) / scale;
}

}  // namespace minirt
