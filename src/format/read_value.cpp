// One field's value, from the tokens that come next.

#include <fmt/format.h>

#include "format/assumptions.hpp"
#include "format/line.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

class ValueReader {
  public:
    ValueReader(Line& line, const Field& field, Problems& problems)
        : line_(line),
          tokens_(line.tokens),
          field_(field),
          problems_(problems),
          place_{&field, tokens_.position(), 1} {}

    bool read() {
        const bool well_formed = read_by_type();
        line_.places.push_back(place_);
        tokens_.skip(place_.count);
        return well_formed;
    }

  private:
    bool read_by_type() {
        using enum Field::Type;
        switch (field_.type) {
            case point:
            case direction:
            case colour:
                return read_triple();
            case scale:
                return read_scale();
            case choice:
                return read_choice();
            case text:
            case group:
            case material:
            case texture:
            case model:
                return read_text();
            default:
                return read_number();
        }
    }

    bool read_number() {
        const Token& token = tokens_.peek();
        if (!token.is_number()) return malformed("a number");
        if (token.runs_on)
            return malformed(tokens_.unbroken_run() == 2 ? "a number with a decimal point, not a comma" : "one number");
        return take(Assumptions{line_, place_, problems_}.number_from(token.number));
    }

    bool read_triple() {
        const std::size_t start =
            field_.type == Field::Type::direction && tokens_.peek().kind == Token::Kind::at ? 1 : 0;
        const Token& x = tokens_.peek(start);
        const Token& y = tokens_.peek(start + 1);
        const Token& z = tokens_.peek(start + 2);
        if (!x.is_number() || !y.is_number() || !z.is_number() || x.commas > 1 || x.commas != y.commas || z.runs_on) {
            return malformed_triple(start);
        }
        place_.count = start + 3;
        const dvec3 triple(x.number, y.number, z.number);
        if (field_.type == Field::Type::point || field_.type == Field::Type::scale) return take(triple);
        if (!is_in_range(triple)) return true;
        const Assumptions assume{line_, place_, problems_};
        const bool is_colour = field_.type == Field::Type::colour;
        field_.set(line_.element,
                   is_colour ? Value(assume.colour_from(triple)) : assume.direction_from(triple, start > 0));
        return true;
    }

    bool read_scale() {
        const std::size_t numbers = tokens_.bare_numbers();
        return numbers == 0 || numbers >= 3 ? read_triple() : take(dvec3(tokens_.peek().number));
    }

    bool read_choice() {
        for (const std::string_view word : field_.choices) {
            if (same_word(word, tokens_.peek().text)) return take(std::string(word));
        }
        if (std::holds_alternative<Sky>(line_.element)) return malformed("day, night, or two colours");
        return malformed(listed(field_.choices));
    }

    /// A file is only checked here.
    bool read_text() {
        place_.count = tokens_.unbroken_run();
        const std::string text(line_.unquoted(place_));
        if (text.empty() && field_.type != Field::Type::text) return malformed("a name");
        if (is_in_range(text) && !field_.names_file()) field_.set(line_.element, text);
        return true;
    }

    bool take(const Value& value) {
        if (is_in_range(value)) field_.set(line_.element, value);
        return true;
    }

    bool is_in_range(const Value& value) {
        const std::optional<std::string> problem = range_problem(field_, value);
        if (problem) fail(*problem);
        return !problem;
    }

    bool malformed_triple(std::size_t start) {
        const auto continues = [&](std::size_t i) {
            return tokens_.peek(i).commas > 0 && tokens_.peek(i + 1).is_value();
        };
        std::size_t count = start + 1;
        while (continues(count - 1) && (count < start + 3 || tokens_.peek(count - 1).runs_on)) ++count;
        place_.count = count;
        if (field_.type == Field::Type::colour) {
            fail("must be three numbers, R,G,B");
        } else if (field_.type == Field::Type::scale) {
            fail("must be one number, or three as x,y,z (decimals take a point, not a comma)");
        } else {
            fail(count > start + 3 ? "must be three numbers, x,y,z (decimals take a point, not a comma)"
                                   : "must be three numbers, x,y,z");
        }
        return false;
    }

    bool malformed(std::string_view expected) {
        place_.count = tokens_.unbroken_run();
        fail(fmt::format("must be {}", expected));
        return false;
    }

    void fail(std::string_view problem) {
        place_.sound = false;
        line_.spoil(&field_);
        const std::string_view found = line_.text_of(place_);
        problems_.fail(line_.subject(field_), found, [&] {
            return fmt::format("{} {}, found {}", line_.subject(field_), problem, in_quotes(found));
        });
    }

    Line& line_;
    Tokens& tokens_;
    const Field& field_;
    Problems& problems_;
    Place place_;
};

}  // namespace

bool read_value(Line& line, const Field& field, Problems& problems) {
    return ValueReader(line, field, problems).read();
}

}  // namespace minirt
