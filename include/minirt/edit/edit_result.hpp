#pragma once

#include <optional>
#include <string>

namespace minirt {

/// What to tell the user about an edit: what it did, or why it was not made.
struct EditResult {
    std::string message;
    bool is_refused = false;
};

inline EditResult refusal(std::string why) { return {std::move(why), true}; }

/// For an edit that says nothing unless it has a problem.
inline EditResult outcome_of(const std::optional<std::string>& problem) {
    return {problem.value_or(""), problem.has_value()};
}

}  // namespace minirt
