#include "minirt/format/diagnostics.hpp"

#include <fmt/format.h>

#include "format/text.hpp"

namespace minirt {
namespace {

std::string counted_problems(std::size_t count, std::string_view adjective = "") {
    return fmt::format("{} {}problem{}", count, adjective, count == 1 ? "" : "s");
}

}  // namespace

std::string headline(const Report& report, const Diagnostic& diagnostic) {
    const std::string place = diagnostic.line > 0 ? fmt::format(":{}:{}", diagnostic.line, diagnostic.column) : "";
    const std::string others = diagnostic.count > 1 ? fmt::format(" ({} times)", diagnostic.count) : "";
    return fmt::format("{}{}: {}: {}{}", printable(report.name), place,
                       diagnostic.severity == Severity::error ? "error" : "warning", diagnostic.message, others);
}

std::string to_text(const Report& report) {
    std::string text;
    if (report.errors > 0) {
        text =
            fmt::format("Error: {} {} ({})\n", report.verdict, printable(report.name), counted_problems(report.errors));
    }
    std::size_t unlisted = report.errors + report.warnings;
    for (const Diagnostic& diagnostic : report.diagnostics) {
        unlisted -= diagnostic.count;
        text += headline(report, diagnostic) + '\n';
        if (diagnostic.line == 0) continue;
        const std::string margin = fmt::format("{:5}", diagnostic.line);
        text +=
            fmt::format("{} | {}\n{:{}} | {}\n", margin, diagnostic.excerpt, "", margin.size(), diagnostic.underline);
    }
    if (unlisted > 0) text += fmt::format("... and {}.\n", counted_problems(unlisted, "more "));
    if (report.lenient_may_help) text += "Use --lenient to open the scene without these lines.\n";
    return text;
}

}  // namespace minirt
