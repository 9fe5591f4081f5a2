#include "format/suggestions.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "format/model/file_search.hpp"
#include "format/text.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {
namespace {

constexpr std::size_t longest_word = 32;

std::string did_you_mean(std::string_view word) { return "; did you mean " + in_quotes(word) + "?"; }

/// Levenshtein's distance, ignoring case, with a swap of neighbours as one step.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

/// Lower is nearer. An abbreviation, either way round, counts as one slip.
std::size_t unlikeness(std::string_view word, std::string_view candidate) {
    const std::size_t shorter = std::min(word.size(), candidate.size());
    const std::size_t slips = 2 * edit_distance(word, candidate);
    const bool abbreviated = shorter >= 2 && same_word(word.substr(0, shorter), candidate.substr(0, shorter));
    return abbreviated ? std::min<std::size_t>(slips, 2) - std::min<std::size_t>(slips, 1) : slips;
}

/// Nearly any two letters are one letter from some identifier, and other programs have many of their own. So in a
/// short name only a letter that is doubled, swapped or left out counts as a slip.
bool is_slip_for(std::string_view word, std::string_view name) {
    if (word.size() < 2 || edit_distance(word, name) > 1) return false;
    if (name.size() > 3 || word.size() < name.size()) return lower_case(word[0]) == lower_case(name[0]);
    if (word.size() == name.size()) return std::ranges::is_permutation(word, name, {}, lower_case, lower_case);
    return name.size() > 1 && std::ranges::adjacent_find(word) != word.end();
}

bool is_meant(std::string_view word, const Description& description) {
    const std::string_view noun = description.noun.substr(0, description.noun.find(' '));
    const std::size_t shorter = std::min(word.size(), noun.size());
    if (shorter >= 3 && same_word(word.substr(0, shorter), noun.substr(0, shorter))) return true;
    if (description.noun == "point light" && same_word(word, "light")) return true;
    return is_slip_for(word, noun) ||
           std::ranges::any_of(description.identifiers, [&](std::string_view name) { return is_slip_for(word, name); });
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
    if (word.size() > longest_word) return {};
    std::size_t best = word.size() < 2 ? 1 : word.size() < 6 ? 3 : 5;
    std::string_view nearest;
    for (const std::string_view candidate : candidates) {
        if (candidate.size() > longest_word) continue;
        const std::size_t score = unlikeness(word, candidate);
        if (score < best) nearest = candidate;
        best = std::min(best, score);
    }
    return nearest.empty() ? "" : did_you_mean(nearest);
}

std::string identifier_suggestion(std::string_view word) {
    if (word.size() > longest_word) return {};
    for (const Description& description : descriptions()) {
        if (is_meant(word, description)) return did_you_mean(description.identifiers.front());
    }
    return {};
}

std::string file_suggestion(const std::filesystem::path& folder, const std::filesystem::path& name) {
    const std::filesystem::path real = in_real_case(folder, name);
    std::error_code error;
    return real != name && exists(folder / real, error) ? did_you_mean(real.native()) : "";
}

}  // namespace minirt
