#include "format/spelling.hpp"

#include <array>
#include <charconv>
#include <glm/common.hpp>

#include "format/key_line.hpp"
#include "format/text.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

std::optional<std::string> word_of(const Field& field, const Element& element, std::span<const Texture> textures,
                                   std::span<const Model> models) {
    using Word = std::optional<std::string>;
    if (!is_written(field, element)) return std::nullopt;
    const Overloaded spell{
        [](std::monostate) { return Word(); },
        [](double number) { return Word(spelled(number)); },
        [&](const dvec3& triple) {
            const bool is_one_number = field.type == Field::Type::scale && triple == dvec3(triple.x);
            return Word(is_one_number ? spelled(triple.x) : spelled(triple));
        },
        [](const Colour& colour) { return Word(spelled(dvec3(round(colour)))); },
        [](const std::string& name) { return Word(spelled_name(name)); },
        [&](std::uint32_t index) {
            const bool is_model = field.type == Field::Type::model;
            return Word(spelled_name(is_model ? models[index].file : textures[index].file));
        },
    };
    return std::visit(spell, field.get(element));
}

}  // namespace

std::string spelled(double number) {
    std::array<char, 400> digits{};  // Enough for any double.
    return {digits.begin(), std::to_chars(digits.begin(), digits.end(), number + 0.0, std::chars_format::fixed).ptr};
}

std::string spelled(const dvec3& triple) {
    return spelled(triple.x) + ',' + spelled(triple.y) + ',' + spelled(triple.z);
}

std::string spelled_name(std::string_view name) {
    bool is_plain =
        !name.starts_with("//") && quote_length(name) == 0 && name.find_first_of("#,=@") == std::string_view::npos;
    for (std::size_t i = 0; i < name.size(); ++i) is_plain = is_plain && blank_length(name.substr(i)) == 0;
    return is_plain ? std::string(name) : '"' + std::string(name) + '"';
}

Words words_of(const Element& element, std::span<const Texture> textures, std::span<const Model> models) {
    Words words;
    for (const Field& field : describe(element).fields) words.push_back(word_of(field, element, textures, models));
    if (const auto* key = std::get_if<Keyframe>(&element)) {
        for (const KeyedValue& value : key->values) words.emplace_back(spelled(value));
    }
    return words;
}

Words words_of(const Line& line) {
    Words words;
    for (const Field& field : line.description->fields) {
        const Place* place = line.place_of(field);
        if (!field.names_file()) {
            words.push_back(word_of(field, line.element, {}, {}));
        } else {
            words.push_back(place != nullptr && place->sound ? std::optional(spelled_name(line.unquoted(*place)))
                                                             : std::nullopt);
        }
    }
    return words;
}

std::string spelled_line(const Description& description, const Words& words) {
    std::string line(description.identifiers.front());
    std::string attributes;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::optional<std::string>& word = words[i];
        const Field* field = i < description.fields.size() ? &description.fields[i] : nullptr;
        if (word && field != nullptr && field->role == Field::Role::attribute) {
            attributes += ' ' + std::string(field->name) + '=' + *word;
        } else if (word) {
            line += ' ' + *word;
        }
    }
    return line + attributes;
}

}  // namespace minirt
