#include "format/key_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/assumptions.hpp"
#include "format/splice.hpp"
#include "format/text.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

/// The field of this name in any kind of element, or null.
const Field* any_keyable(std::string_view name) {
    for (const Description& description : descriptions()) {
        if (const KeyableField* keyable = find_keyable(description, name)) return &keyable->field;
    }
    return nullptr;
}

bool is_triple_at(const Tokens& tokens, std::size_t ahead) {
    const Token& x = tokens.peek(ahead);
    const Token& y = tokens.peek(ahead + 1);
    const Token& z = tokens.peek(ahead + 2);
    return x.is_number() && y.is_number() && z.is_number() && x.commas <= 1 && x.commas == y.commas && !z.runs_on;
}

bool reject_key_value(Line& line, std::string_view name, Problems& problems) {
    const Tokens& tokens = line.tokens;
    const bool has_value = tokens.peek().is_value();
    const std::string_view found = has_value ? tokens.text(tokens.position(), tokens.unbroken_run()) : name;
    line.spoil(nullptr);
    problems.fail("key value", found, [&] {
        if (any_keyable(name) == nullptr)
            return fmt::format("a key cannot set {}: only numbers, points, directions and colours", in_quotes(name));
        if (!has_value) return fmt::format("a key's {} is missing; a value must follow the =", name);
        return fmt::format("a key's {} must be one number or three, found {}", name, in_quotes(found));
    });
    return false;
}

}  // namespace

bool read_key_value(Line& line, Problems& problems) {
    Tokens& tokens = line.tokens;
    const std::string_view name = tokens.at(tokens.position() - 1).text;
    KeyedValue keyed{.field = std::string(name), .is_target = tokens.peek().kind == Token::Kind::at};
    Place place{.first = tokens.position(), .count = 1};
    if (const std::size_t start = keyed.is_target ? 1 : 0; is_triple_at(tokens, start)) {
        place.count = start + 3;
        dvec3 triple(tokens.peek(start).number, tokens.peek(start + 1).number, tokens.peek(start + 2).number);
        const Field* field = any_keyable(name);
        if (field != nullptr && field->type == Field::Type::colour && !range_problem(*field, triple)) {
            const Place colour_place{field, place.first, place.count};
            triple = Assumptions{line, colour_place, problems}.colour_from(triple);
        }
        keyed.value = triple;
    } else if (tokens.peek().is_number() && !tokens.peek().runs_on) {
        keyed.value = tokens.peek().number;
    } else {
        return reject_key_value(line, name, problems);
    }
    std::get<Keyframe>(line.element).values.push_back(std::move(keyed));
    line.key_values.push_back(place);
    tokens.skip(place.count);
    return true;
}

std::string spelled(const KeyedValue& value) {
    return value.field + (value.is_target ? "=@" : "=") +
           std::visit([](const auto& numbers) { return spelled(numbers); }, value.value);
}

std::string with_key_values(std::string_view text, const Words& words) {
    const Line line = reread(text);
    const std::vector<KeyedValue>& said = std::get<Keyframe>(line.element).values;
    std::vector<Splice> splices;
    std::size_t next = line.description->fields.size();
    for (std::size_t i = 0; i < said.size(); ++i) {
        const Place& place = line.key_values[i];
        const std::string word = next < words.size() ? words[next].value_or("") : "";
        if (word.starts_with(said[i].field + '=')) {
            if (word != spelled(said[i]))
                splices.push_back({line.text_of(place), word.substr(said[i].field.size() + 1)});
            ++next;
        } else {
            const std::string_view before = line.tokens.at(place.first - 2).text;
            splices.push_back({spanning(before.substr(before.size()), line.text_of(place)), ""});
        }
    }
    const std::string_view end = line.tokens.code().substr(line.tokens.code().size());
    for (; next < words.size(); ++next) splices.push_back({end, ' ' + words[next].value_or("")});
    return spliced(text, std::move(splices));
}

}  // namespace minirt
