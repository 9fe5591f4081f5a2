#include "format/line_patch.hpp"

#include <algorithm>
#include <cmath>

#include "format/key_line.hpp"
#include "format/splice.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

std::string_view just_after(std::string_view part) { return part.substr(part.size()); }

dvec3 triple_from(const std::string& word) {
    Tokens tokens;
    tokens.split(word);
    return {tokens.at(0).number, tokens.at(1).number, tokens.at(2).number};
}

/// The splices that change some of a line's fields.
class Patch {
  public:
    Patch(const Line& line, bool keep_targets) : line_(line), keep_targets_(keep_targets) {}

    void change(const Field& field, const std::optional<std::string>& word) {
        const Place* place = line_.place_of(field);
        if (place == nullptr) {
            if (word) add(field, *word);
        } else if (word) {
            replace(*place, *word);
        } else if (field.role == Field::Role::optional && field.type == Field::Type::direction) {
            replace(*place, spelled(std::get<dvec3>(field.get(line_.description->blank))));
        } else {
            remove(field);
        }
    }

    std::string applied_to(std::string_view text) const { return spliced(text, splices_); }

  private:
    void add(const Field& field, const std::string& word) {
        if (field.role == Field::Role::attribute) {
            splices_.push_back({just_after(line_.tokens.code()), ' ' + std::string(field.name) + '=' + word});
            return;
        }
        std::string_view before = line_.tokens.at(0).text;
        for (const Place& place : line_.places) {
            if (place.field < &field) before = line_.text_of(place);
        }
        splices_.push_back({just_after(before), ' ' + word});
    }

    /// With the blanks before it, and every repeat of it.
    void remove(const Field& field) {
        for (const Place& place : line_.places) {
            if (place.field != &field) continue;
            const std::size_t first = place.first - (field.role == Field::Role::attribute ? 1 : 0);
            splices_.push_back({spanning(just_after(line_.tokens.at(first - 1).text), line_.text_of(place)), ""});
        }
    }

    void replace(const Place& place, const std::string& word) {
        const Field::Type type = place.field->type;
        const bool is_triple =
            type == Field::Type::point || type == Field::Type::direction || type == Field::Type::colour;
        if (is_triple && place.sound && place.count == 3) {
            replace_parts(place.first, triple_from(word), type == Field::Type::colour && line_.has_decimals(place));
        } else if (is_triple && place.sound && keep_targets_) {
            replace_parts(place.first + 1, target_for(triple_from(word)), false);
        } else {
            splices_.push_back({line_.text_of(place), word});
        }
    }

    /// Only the numbers that differ, so that the others keep their spelling and all keep their spacing.
    void replace_parts(std::size_t first, const dvec3& triple, bool all) {
        for (int i = 0; i < 3; ++i) {
            const Token& token = line_.tokens.at(first + static_cast<std::size_t>(i));
            if (all || token.number != triple[i]) splices_.push_back({token.text, spelled(triple[i])});
        }
    }

    dvec3 target_for(const dvec3& direction) const {
        const dvec3 origin = origin_of(line_);
        dvec3 target = origin + direction;
        for (int i = 0; i < 3; ++i) target[i] = without_noise(target[i], std::abs(origin[i]) + std::abs(direction[i]));
        return target;
    }

    const Line& line_;
    bool keep_targets_;
    std::vector<Splice> splices_;
};

/// What the line should come to say: `words`, but still whatever the scene dropped and the user has left alone.
Words goal_for(const Line& line, Words words, const Words* as_loaded) {
    const Words said = words_of(line);
    words.resize(said.size());
    const bool moved = as_loaded != nullptr && words.front() != as_loaded->front();
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Field& field = line.description->fields[i];
        const bool aimed_anew = moved && field.type == Field::Type::direction;
        const bool left_alone = as_loaded != nullptr && words[i] == (*as_loaded)[i] && !aimed_anew;
        const std::optional<std::string>& word = said[i];
        const bool same_file = field.names_file() && word && words[i] == with_slashes(*word);
        if (left_alone || same_file) words[i] = word;
    }
    return words;
}

/// Whether the user has cleared an attribute that was guessed from extra fields, which would bring it back if they
/// stayed.
bool clears_a_guess(const Line& line, const Words& words, const Words* as_loaded) {
    const Words said = words_of(line);
    for (std::size_t i = 0; i < words.size() && as_loaded != nullptr; ++i) {
        if ((*as_loaded)[i] && !words[i] && !said[i] && line.place_of(line.description->fields[i]) == nullptr)
            return true;
    }
    return false;
}

/// One change can alter what another field means, as a new position does a target, so the result is read back and
/// mended until it says what it should.
std::optional<std::string> mended(std::string text, const Words& goal, int errors_before) {
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        const Line line = reread(text);
        if (!line.usable || line.errors > errors_before) break;
        const Words said = words_of(line);
        if (said == goal) return text;
        Patch patch(line, round < 2);
        for (std::size_t i = 0; i < goal.size(); ++i) {
            if (said[i] != goal[i]) patch.change(line.description->fields[i], goal[i]);
        }
        text = patch.applied_to(text);
    }
    return std::nullopt;
}

}  // namespace

std::string patched_line(std::string_view text, const Description& description, const Words& words,
                         const Words* as_loaded) {
    const Line line = reread(text);
    if (line.description == &description && !clears_a_guess(line, words, as_loaded)) {
        if (auto result = mended(std::string(text), goal_for(line, words, as_loaded), line.errors))
            return std::holds_alternative<Keyframe>(line.element) ? with_key_values(*result, words) : *result;
    }
    const std::string_view indent = text.substr(0, offset_in(text, line.tokens.at(0).text));
    return std::string(indent) + spelled_line(description, words) +
           "  # was: " + std::string(text.substr(indent.size()));
}

}  // namespace minirt
