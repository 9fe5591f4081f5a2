// The subject's own grammar. It shares nothing with minirt's, which is there to forgive what this refuses.

#include "minirt/format/subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "format/line_stream.hpp"
#include "format/problems.hpp"
#include "format/subject_fields.hpp"
#include "format/text.hpp"

namespace minirt {
namespace {

struct SubjectField {
    std::string_view name;
    SubjectType type;
    bool is_optional = false;
};

struct SubjectElement {
    std::string_view identifier;
    std::string_view noun;
    std::vector<SubjectField> fields;
    bool is_required = false;
};

std::vector<SubjectElement> elements_of(SubjectEdition edition) {
    using enum SubjectType;
    const bool is_old = edition == SubjectEdition::old;
    const SubjectField position{"position", point};
    const SubjectField rgb{"colour", colour};
    std::vector<SubjectElement> elements{
        {"A", "ambient light", {{"ratio", ratio}, rgb}, true},
        {is_old ? "c" : "C", "camera", {position, {"direction", direction}, {"field of view", fov}}, true},
        {is_old ? "l" : "L", "light", {position, {"brightness", ratio}, {"colour", colour, !is_old}}, !is_old},
        {"sp", "sphere", {position, {"diameter", size}, rgb}},
        {"pl", "plane", {position, {"normal", direction}, rgb}},
        {"cy", "cylinder", {position, {"axis", direction}, {"diameter", size}, {"height", size}, rgb}}};
    if (!is_old) return elements;
    elements.push_back({"R", "resolution", {{"width", pixels}, {"height", pixels}}, true});
    elements.push_back({"sq", "square", {position, {"normal", direction}, {"side", size}, rgb}});
    elements.push_back(
        {"tr", "triangle", {{"first corner", point}, {"second corner", point}, {"third corner", point}, rgb}});
    return elements;
}

std::vector<std::string_view> blank_separated(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t end = 0, start = 0; (start = line.find_first_not_of(" \t", end)) != std::string_view::npos;) {
        end = std::min(line.find_first_of(" \t", start), line.size());
        words.push_back(line.substr(start, end - start));
    }
    return words;
}

class SubjectChecker {
  public:
    SubjectChecker(SubjectEdition edition, Problems& problems)
        : edition_(edition), elements_(elements_of(edition)), problems_(problems) {}

    void check_line(std::string_view line) {
        if (const std::size_t comment = std::min(line.find('#'), line.find("//")); comment != std::string_view::npos) {
            fail(line.substr(comment), "the subject has no comments");
            line = line.substr(0, comment);
        }
        const std::vector<std::string_view> words = blank_separated(line);
        if (words.empty()) return;
        const auto element =
            std::ranges::find_if(elements_, [&](const SubjectElement& e) { return same_word(e.identifier, words[0]); });
        if (element == elements_.end())
            return fail(words[0],
                        fmt::format("the subject has no element {}; it has {}", in_quotes(words[0]), identifiers()));
        if (element->identifier != words[0])
            fail(words[0], fmt::format("the subject spells this {}", in_quotes(element->identifier)));
        const bool is_capital = element->identifier[0] != lower_case(element->identifier[0]);
        if (!seen_.insert(element->identifier).second && is_capital)
            fail(words[0], fmt::format("a second {}; the subject allows one", element->noun));
        check_fields(*element, std::span(words).subspan(1), line);
    }

    /// minirt reads past both of these, but a parser that was written from the subject does not expect them.
    void check_encoding(std::string_view bytes) {
        if (bytes.starts_with(utf8_mark))
            fail(bytes.substr(utf8_mark.size(), 0),
                 "the file starts with a byte-order mark; save it as UTF-8 without one");
        if (const std::size_t end = bytes.find('\r'); end != std::string_view::npos) {
            problems_.warn("line end", {}, bytes.substr(end, 0),
                           [] { return "this line ends with CR, as on Windows; most parsers expect LF alone"; });
        }
    }

    void check_required() {
        for (const SubjectElement& element : elements_) {
            if (element.is_required && !seen_.contains(element.identifier))
                fail({},
                     fmt::format("there is no {} line; the subject needs the {}", element.identifier, element.noun));
        }
    }

  private:
    void fail(std::string_view where, const std::string& message) {
        problems_.fail({}, where, [&] { return message; });
    }

    std::string identifiers() const {
        std::vector<std::string_view> all;
        for (const SubjectElement& element : elements_) all.push_back(element.identifier);
        return listed(all);
    }

    /// It stops at the first fault, since a missing comma or field puts all that follow out of step.
    void check_fields(const SubjectElement& element, std::span<const std::string_view> words, std::string_view line) {
        std::vector<SubjectField> fields = element.fields;
        // The old edition gives a cylinder's fields in two orders.
        if (edition_ == SubjectEdition::old && element.identifier == "cy" && words.size() > 2 &&
            std::ranges::count(words[2], ',') == 2)
            std::rotate(fields.begin() + 2, fields.end() - 1, fields.end());
        for (std::size_t n = 0; n < std::max(fields.size(), words.size()); ++n) {
            if (n < words.size() && words[n].find('=') != std::string_view::npos)
                return fail(words[n], "the subject has no attributes");
            if (n >= fields.size())
                return fail(spanning(words[n], words.back()),
                            fmt::format("extra fields; the {} ends with its {}", element.noun, fields.back().name));
            const std::string field = fmt::format("the {}'s {}", element.noun, fields[n].name);
            if (n >= words.size())
                return fields[n].is_optional ? void() : fail(line.substr(line.size()), field + " is missing");
            if (const std::optional<std::string> problem = subject_problem(fields[n].type, words[n]))
                return fail(words[n], fmt::format("{} {}; found {}", field, *problem, in_quotes(words[n])));
        }
    }

    SubjectEdition edition_;
    std::vector<SubjectElement> elements_;
    Problems& problems_;
    std::set<std::string_view> seen_;
};

/// `open` gives the lines, and fills the string that it is given with their bytes.
template <class Open>
Report check_lines(const std::string& name, bool is_well_named, SubjectEdition edition, const Open& open) {
    std::string bytes;
    Problems problems(bytes, Strictness::normal);
    try {
        LineStream lines = open(bytes);
        SubjectChecker checker(edition, problems);
        while (const std::optional<std::string_view> line = lines.next()) checker.check_line(*line);
        checker.check_encoding(bytes);
        checker.check_required();
    } catch (const Refusal& refusal) {
        return problems.report(name, refusal);
    }
    if (!is_well_named) problems.fail({}, {}, [] { return "the file's name must end in .rt"; });
    Report report = problems.report(name, false);
    report.verdict = "the subject does not allow";
    return report;
}

}  // namespace

Report check_subject(const std::filesystem::path& file, SubjectEdition edition) {
    const auto open = [&](std::string& bytes) { return LineStream(bytes, file); };
    if (file == "-") return check_lines("standard input", true, edition, open);
    return check_lines(file.string(), file.string().ends_with(".rt"), edition, open);
}

Report check_subject_text(std::string_view text, SubjectEdition edition) {
    return check_lines("scene", true, edition, [&](std::string& bytes) { return LineStream(bytes.assign(text)); });
}

}  // namespace minirt
