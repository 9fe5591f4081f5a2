#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "format/problems.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {

/// Where a field stands on its line.
struct Place {
    const Field* field = nullptr;
    std::size_t first = 0;  ///< The first token of the value; an attribute's name is the one before.
    std::size_t count = 0;
    bool sound = true;  ///< False if the value was at fault, and was not taken.
};

/// One line as it was read. Reading needs nothing but the line: the files and the material that it names are looked
/// up afterwards. One of these can be used again and again, to spare allocations.
struct Line {
    const Description* description = nullptr;
    Element element;
    Tokens tokens;
    std::vector<Place> places;  ///< In the order of the line; a repeated attribute has several.
    std::vector<std::string_view>
        extras;                     ///< A shape's runs of fields that minirt does not have. See foreign_fields.hpp.
    std::vector<Place> key_values;  ///< One for each of a key's values. They have no `field`.
    bool usable = true;             ///< False if the picture must do without it.
    int errors = 0;

    bool has_attributes() const { return !places.empty() && places.back().field->role == Field::Role::attribute; }

    /// The last place of a field, or null.
    const Place* place_of(const Field& field) const;

    std::string_view text_of(const Place& place) const { return tokens.text(place.first, place.count); }

    bool has_decimals(const Place& place) const { return text_of(place).find('.') != std::string_view::npos; }

    /// The text of a name or a file, without its quotes.
    std::string_view unquoted(const Place& place) const;

    /// "a sphere's diameter"
    std::string subject(const Field& field) const;

    /// Notes an error in `field`, or in the line as a whole. A shape outlives those that spare its geometry.
    void spoil(const Field* field);
};

/// The kind of line that an identifier begins, in any case; null if there is none.
const Description* find_description(std::string_view identifier);

/// Reads `text`, whose identifier is that of `description`, into `line`.
void read_line(std::string_view text, const Description& description, Line& line, Problems& problems);

/// Reads a line with a known identifier, whose problems have been reported already.
Line reread(std::string_view text);

/// Reads the value of `field` from the next tokens, and notes its place. Returns false if they have the wrong form,
/// so that there is no telling where the next field begins.
bool read_value(Line& line, const Field& field, Problems& problems);

/// What a direction written `@x,y,z` starts from.
dvec3 origin_of(const Line& line);

/// `number` without the rounding noise of adding or subtracting numbers as large as `largest`.
double without_noise(double number, double largest);

}  // namespace minirt
