#include "format/line_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/nesting.hpp"

namespace minirt {
namespace {

std::vector<std::string_view> attribute_names(const Description& description) {
    std::vector<std::string_view> names;
    for (const Field& field : description.fields) {
        if (field.role == Field::Role::attribute) names.push_back(field.name);
    }
    return names;
}

std::string attribute_hint(const Line& line, std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t:,="));
    std::string hint = word.size() >= 3 ? suggestion(word, attribute_names(*line.description)) : "";
    if (!hint.empty()) hint.insert(hint.size() - 2, 1, '=');
    return hint;
}

bool starts_with_hex_colour(std::string_view comment) {
    const std::size_t end = std::min(comment.find_first_not_of("0123456789abcdefABCDEF", 1), comment.size());
    return comment.starts_with('#') && (end == 7 || (end == 4 && comment.size() == 4));
}

void check_shape(Line& line, const Shape& shape, Problems& problems) {
    const std::string_view identifier = line.tokens.at(0).text;
    if (const auto* t = std::get_if<Triangle>(&shape); t != nullptr && cross(t->b - t->a, t->c - t->a) == dvec3(0)) {
        problems.warn("area", {}, identifier, [] { return "this triangle has no area, so it is not drawn"; });
    }
    if (std::holds_alternative<Cone>(shape) && identifier.size() == 2) {
        problems.warn("cone", {}, identifier, [&] {
            return fmt::format(
                "programs disagree on the fields of {}; reading it as: cone apex axis diameter height "
                "colour, with the axis from the apex to the base",
                in_quotes(identifier));
        });
    }
    if (std::holds_alternative<Mesh>(shape) && line.place_of(*line.description->find("file")) == nullptr) {
        line.usable = false;
        problems.fail("file", identifier, [&] { return fmt::format("a {} needs file=NAME", line.description->noun); });
    }
}

void check_role(Line& line, Problems& problems) {
    const Membership* membership = membership_of(line.element);
    if (membership == nullptr || membership->role == MemberRole::part || !membership->group.empty()) return;
    const Field& role = *line.description->find("role");
    line.spoil(&role);
    problems.fail("role", line.text_of(*line.place_of(role)), [] { return role_outside_group_message; });
}

void check_brightness(const Line& line, Problems& problems) {
    const auto number = [&](const Field* field) {
        return field != nullptr ? std::get<double>(field->get(line.element)) : 0;
    };
    const Field* brightness = line.description->find("brightness");
    if (number(brightness) <= 1 || number(line.description->find("falloff")) > 0) return;
    problems.warn("brightness", {}, line.text_of(*line.place_of(*brightness)),
                  [&] { return line.subject(*brightness) + " is above 1, with no falloff; using it as written"; });
}

}  // namespace

std::string usage_of(const Description& description) {
    if (std::holds_alternative<Sky>(description.blank)) return "a sky is day, night, or two colours";
    if (std::holds_alternative<RenderSettings>(description.blank)) return "it is " + listed(display_mode_names);
    std::string usage;
    for (const Field& field : description.fields) {
        if (field.role != Field::Role::attribute) usage += fmt::format("{}{}", usage.empty() ? "" : ", ", field.name);
    }
    return "the fields are " + usage;
}

void warn_of_extra_fields(const Line& line, std::string_view fields, Problems& problems) {
    problems.warn("extra", {}, fields,
                  [&] { return "ignoring extra fields, here " + in_quotes(fields) + attribute_hint(line, fields); });
}

void warn_of_unknown_attribute(const Line& line, std::string_view key, Problems& problems) {
    problems.warn("attribute", key, key, [&] {
        return "ignoring the unknown attribute " + in_quotes(key) + suggestion(key, attribute_names(*line.description));
    });
}

void warn_of_absent_colour(const Line& line, Problems& problems) {
    const bool is_shape = std::holds_alternative<Body>(line.element);
    const std::string_view comment = line.tokens.comment();
    if (starts_with_hex_colour(comment)) {
        problems.warn("hex", {}, comment.substr(0, 7), [&] {
            return fmt::format("# starts a comment, and colours are R,G,B; using {}",
                               is_shape ? "light grey" : "white");
        });
    } else if (is_shape) {
        problems.warn("colour", {}, line.tokens.peek().text,
                      [&] { return fmt::format("this {} has no colour; using light grey", line.description->noun); });
    }
}

void check_line(Line& line, Problems& problems) {
    if (line.has_attributes()) check_role(line, problems);
    if (const auto* body = std::get_if<Body>(&line.element)) return check_shape(line, body->object.shape, problems);
    if (kind_of(line.element) == Id::Kind::light) check_brightness(line, problems);
}

void read_resolution(Line& line, Problems& problems) {
    const Tokens& tokens = line.tokens;
    const auto warn = [&](std::string_view where, const std::string& text) {
        problems.warn("resolution", text, where, [&] { return text; });
    };
    std::size_t index = 1;
    for (const Field& field : line.description->fields) {
        const Token& token = tokens.at(index);
        const double side = std::min(token.number, field.range.high);
        if (!token.is_number() || token.runs_on || range_problem(field, side)) {
            line.usable = false;
            return warn(token.text, "ignoring this resolution: it needs two whole numbers above 0, as in R 1280 720");
        }
        if (side < token.number)
            warn(token.text, fmt::format("a picture has at most {0} pixels a side; using {0}", side));
        field.set(line.element, side);
        line.places.push_back({&field, index++, 1});
    }
    if (tokens.at(index).kind != Token::Kind::end)
        warn(tokens.at(index).text, "ignoring extra fields after the resolution");
}

}  // namespace minirt
