#include "format/problems.hpp"

#include <algorithm>

#include "format/text.hpp"

namespace minirt {
namespace {

/// Finds the lines of offsets that come in rising order.
struct LineFinder {
    std::string_view bytes;
    std::size_t start = bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0;
    std::size_t number = 1;

    std::string_view line_of(std::size_t offset) {
        for (;; ++number) {
            const std::string_view line = line_at(bytes, start);
            if (offset <= start + line.size()) return line;
            start += line.size() + end_of(bytes, line).size();
        }
    }
};

void point_at(Diagnostic& diagnostic, std::string_view line, std::size_t offset, std::size_t length) {
    constexpr std::size_t context = 100;
    const std::size_t first = offset > context ? offset - context : 0;
    const std::string before = (first > 0 ? "..." : "") + printable(line.substr(first, offset - first));
    const std::string fault = printable(line.substr(offset, std::min(length, context)));
    const std::string_view after = line.substr(std::min(line.size(), offset + std::min(length, context)));
    diagnostic.column = character_count(printable(line.substr(0, offset))) + 1;
    diagnostic.excerpt = before + fault + printable(after.substr(0, context)) + (after.size() > context ? "..." : "");
    diagnostic.underline = std::string(character_count(before), ' ') + '^';
    diagnostic.underline.append(std::max<std::size_t>(character_count(fault), 1) - 1, '~');
}

}  // namespace

Problems::Note* Problems::Notes::find(std::string_view kind, std::string_view subject) {
    if (kind.empty()) return nullptr;
    const auto found =
        std::ranges::find_if(kept, [&](const Note& n) { return n.kind == kind && n.subject == subject; });
    return found == kept.end() ? nullptr : &*found;
}

void Problems::Notes::merge(const Notes& other) {
    total += other.total;
    for (const Note& note : other.kept) {
        Note* same = find(note.kind, note.subject);
        const std::size_t count = note.count + (same != nullptr ? same->count : 0);
        if (same == nullptr) same = &kept.emplace_back(note);
        if (note.offset < same->offset) *same = note;
        same->count = count;
    }
    std::ranges::stable_sort(kept, {}, &Note::offset);
    kept.resize(std::min(kept.size(), Report::most_shown));
}

Problems::Note* Problems::add(Notes& notes, std::string_view kind, std::string_view subject, std::string_view where) {
    if (bytes_ == nullptr) return nullptr;
    ++notes.total;
    if (Note* same = notes.find(kind, subject)) {
        ++same->count;
        return nullptr;
    }
    if (notes.kept.size() == Report::most_shown) return nullptr;
    const std::size_t offset = where.data() == nullptr ? std::string::npos : offset_in(*bytes_, where);
    return &notes.kept.emplace_back(Note{std::string(kind), std::string(subject), {}, offset, where.size()});
}

void Problems::merge(const Problems& other) {
    errors_.merge(other.errors_);
    warnings_.merge(other.warnings_);
}

void Problems::list(const Notes& notes, Severity severity, Report& report) const {
    (severity == Severity::error ? report.errors : report.warnings) += notes.total;
    LineFinder finder{*bytes_};
    for (const Note& note : notes.kept) {
        if (report.diagnostics.size() == Report::most_shown) return;
        Diagnostic diagnostic{.severity = severity, .message = note.message, .count = note.count};
        if (note.offset != std::string::npos) {
            const std::string_view line = finder.line_of(note.offset);
            diagnostic.line = finder.number;
            point_at(diagnostic, line, note.offset - finder.start, note.length);
        }
        report.diagnostics.push_back(std::move(diagnostic));
    }
}

Report Problems::report(const std::string& name, bool forgive) const {
    const bool strict = strictness_ == Strictness::strict;
    Notes errors;
    Notes warnings;
    (forgive ? warnings : errors).merge(errors_);
    (strict ? errors : warnings).merge(warnings_);
    Report result{.name = name};
    list(errors, Severity::error, result);
    list(warnings, Severity::warning, result);
    return result;
}

Report Problems::report(const std::string& name, const Refusal& refusal) const {
    Report result{.name = name};
    list({{Note{.message = refusal.message, .offset = refusal.offset}}, 1}, Severity::error, result);
    return result;
}

}  // namespace minirt
