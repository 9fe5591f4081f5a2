#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace minirt {

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    std::size_t line = 0;    ///< From 1. Zero for a problem with the file as a whole.
    std::size_t column = 0;  ///< From 1, in characters.
    std::string excerpt;     ///< The line, made printable, and shortened if it is long.
    std::string underline;   ///< "    ^~", to stand below `excerpt`.
    std::size_t count = 1;   ///< How many warnings of the same kind this one stands for.
};

/// What was wrong with one scene file.
struct Report {
    static constexpr std::size_t most_shown = 20;

    std::string name;                     ///< The file's, as messages give it.
    std::vector<Diagnostic> diagnostics;  ///< The first `most_shown`, errors before warnings, each in line order.
    std::size_t errors = 0;               ///< With `warnings`, the full counts.
    std::size_t warnings = 0;
    bool lenient_may_help = false;
    std::string verdict = "cannot open";  ///< What the errors mean for the file.
};

/// One line, with no line end: `room.rt:7:14: error: ...`.
std::string headline(const Report& report, const Diagnostic& diagnostic);

/// The whole report as a terminal shows it, each line ended. It begins "Error: cannot open" if there are errors, and
/// is empty if there is nothing to say.
std::string to_text(const Report& report);

}  // namespace minirt
