// The grammar of one line: an identifier, fields in order, then attributes in any order.

#include <fmt/format.h>

#include <algorithm>

#include "format/ambiguities.hpp"
#include "format/foreign_fields.hpp"
#include "format/key_line.hpp"
#include "format/line.hpp"
#include "format/line_checks.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

bool is_attribute(const Field& field) { return field.role == Field::Role::attribute; }

class LineReader {
  public:
    LineReader(Line& line, Problems& problems) : line_(line), tokens_(line.tokens), problems_(problems) {}

    void read() {
        tokens_.skip();
        const bool in_step = read_fields();
        while (tokens_.peek().kind != Token::Kind::end) {
            if (tokens_.peek().kind == Token::Kind::key) {
                read_attribute();
            } else {
                skip_values(in_step);
            }
        }
    }

  private:
    bool is_shape() const { return std::holds_alternative<Body>(line_.element); }

    bool read_fields() {
        const std::vector<Field>& fields = line_.description->fields;
        const bool is_cylinder = line_.description == &describe(Shape(Cylinder{}));
        for (auto field = fields.begin(); field != fields.end() && !is_attribute(*field); ++field) {
            if (is_cylinder && field->name == "diameter" && colour_comes_first(tokens_)) {
                return read_field(field[2]) && read_field(field[0]) && read_field(field[1]);
            }
            if (!read_field(*field)) return false;
        }
        return true;
    }

    bool read_field(const Field& field) {
        if (field.type == Field::Type::colour) {
            if (field.needed != nullptr && !field.needed(line_.element)) return true;
            if (const std::size_t count = numbers_before_colour(tokens_); count > 0 && field.needed == nullptr)
                skip_extra(count);
        }
        if (field.role == Field::Role::optional && !is_present(field)) return true;
        if (tokens_.peek().is_value()) return read_value(line_, field, problems_);
        return missing(field, tokens_.peek().text);
    }

    /// Decides for an optional field, and does what its absence calls for.
    bool is_present(const Field& field) {
        if (field.type == Field::Type::direction) return axis_follows(tokens_);
        if (field.type == Field::Type::choice) {
            if (tokens_.peek().is_number()) field.set(line_.element, std::string(field.choices.front()));
            return !tokens_.peek().is_number() && tokens_.peek().kind != Token::Kind::key;
        }
        if (is_shape() ? tokens_.peek().is_value() : colour_follows(tokens_)) return true;
        warn_of_absent_colour(line_, problems_);
        return false;
    }

    bool missing(const Field& field, std::string_view where) {
        line_.spoil(&field);
        problems_.fail(line_.subject(field), where, [&] {
            return fmt::format("{} is missing; {}", line_.subject(field),
                               is_attribute(field) ? "a value must follow the =" : usage_of(*line_.description));
        });
        return false;
    }

    void read_attribute() {
        const Token& key = tokens_.peek();
        const std::vector<Field>& fields = line_.description->fields;
        const auto field = std::ranges::find_if(
            fields, [&](const Field& f) { return is_attribute(f) && same_word(f.name, key.text); });
        const bool has_value = tokens_.peek(1).is_value() || (key.joined && tokens_.peek(1).kind == Token::Kind::key);
        tokens_.skip();
        if (field == fields.end() && std::holds_alternative<Keyframe>(line_.element)) {
            if (!read_key_value(line_, problems_)) skip_values(false);
        } else if (field == fields.end()) {
            const std::size_t count = has_value ? tokens_.unbroken_run() : 0;
            const std::string_view value = count > 0 ? tokens_.text(tokens_.position(), count) : std::string_view();
            if (is_shape() && has_image_extension(without_quotes(value))) {
                line_.extras.push_back(spanning(key.text, value));
            } else {
                warn_of_unknown_attribute(line_, key.text, problems_);
            }
            tokens_.skip(count);
        } else if (has_value) {
            if (line_.place_of(*field) != nullptr) {
                problems_.warn("repeat", field->name, key.text,
                               [&] { return line_.subject(*field) + " is given twice; the last one counts"; });
            }
            if (!read_value(line_, *field, problems_)) skip_values(false);
        } else {
            missing(*field, key.text);
        }
    }

    /// Passes everything up to the next attribute: silently if an error has been given for it already.
    void skip_values(bool with_warning) {
        std::size_t count = 0;
        while (tokens_.peek(count).is_value()) ++count;
        if (with_warning) return skip_extra(count);
        tokens_.skip(count);
    }

    void skip_extra(std::size_t count) {
        const std::string_view extra = tokens_.text(tokens_.position(), count);
        tokens_.skip(count);
        if (has_binary(extra)) {
            line_.spoil(nullptr);
            problems_.fail("binary", extra, [] { return "these bytes are not text"; });
        } else if (is_shape()) {
            line_.extras.push_back(extra);
        } else {
            warn_of_extra_fields(line_, extra, problems_);
        }
    }

    Line& line_;
    Tokens& tokens_;
    Problems& problems_;
};

}  // namespace

void read_line(std::string_view text, const Description& description, Line& line, Problems& problems) {
    line.description = &description;
    line.element = description.blank;
    line.places.clear();
    line.extras.clear();
    line.key_values.clear();
    line.usable = true;
    line.errors = 0;
    line.tokens.split(text);
    if (std::holds_alternative<Resolution>(line.element)) return read_resolution(line, problems);
    LineReader(line, problems).read();
    if (line.usable) check_line(line, problems);
}

Line reread(std::string_view text) {
    Line line;
    Problems ignored;
    read_line(text, *find_description(first_word(text)), line, ignored);
    return line;
}

}  // namespace minirt
