#include "format/rewrite.hpp"

#include <algorithm>
#include <stdexcept>

#include "format/line_patch.hpp"

namespace minirt {
namespace {

std::string within_line_limit(std::string line) {
    if (line.size() > limits::line_bytes) throw std::runtime_error("a line would be longer than 64 KiB");
    return line;
}

Splice removal_of_line(std::string_view bytes, std::uint32_t start) {
    const std::string_view line = line_at(bytes, start);
    return {spanning(line, end_of(bytes, line)), ""};
}

/// A line that an element's own line overrides must not come to light: it is removed or renamed with the element.
Splice splice_overridden(std::string_view bytes, std::uint32_t start, const std::optional<Words>& element) {
    if (!element) return removal_of_line(bytes, start);
    const std::string_view text = line_at(bytes, start);
    const Line line = reread(text);
    Words words = words_of(line);
    if (std::holds_alternative<NamedMaterial>(line.element)) words.front() = element->front();
    return {text, within_line_limit(patched_line(text, *line.description, words, nullptr))};
}

void splice_element(const Source& source, const Scene& scene, const FileNames& files, Id id,
                    std::vector<Splice>& splices) {
    std::optional<Words> words;
    if (const std::optional<Element> element = get_element(scene, id)) {
        words = words_of(*element, files.textures, files.models);
        const std::string_view line = line_at(source.bytes, source.start_of(id));
        const auto loaded = source.as_loaded.find(id);
        const Words* as_loaded = loaded == source.as_loaded.end() ? nullptr : &loaded->second;
        splices.push_back({line, within_line_limit(patched_line(line, describe(*element), *words, as_loaded))});
    } else {
        splices.push_back(removal_of_line(source.bytes, source.start_of(id)));
    }
    const auto [first, last] = source.overridden.equal_range(id);
    for (auto other = first; other != last; ++other)
        splices.push_back(splice_overridden(source.bytes, other->second, words));
}

bool has_any(const Scene& scene, Id::Kind kind) {
    for (std::uint32_t index = 0; index < slot_count(scene, kind); ++index) {
        if (has_element(scene, {kind, index})) return true;
    }
    return false;
}

std::string_view line_end_of(std::string_view bytes) {
    const std::string_view line_end = end_of(bytes, line_at(bytes, 0));
    return line_end.empty() ? "\n" : line_end;
}

std::string added_lines(const Source& source, const Scene& scene, const FileNames& files) {
    const std::string_view line_end = line_end_of(source.bytes);
    std::string lines;
    const auto add = [&](const Element& element) {
        lines
            .append(within_line_limit(spelled_line(describe(element), words_of(element, files.textures, files.models))))
            .append(line_end);
    };
    for (const Id::Kind kind : all_kinds) {
        // New objects take new slots, so the many that have lines need not be looked at.
        const auto first = static_cast<std::uint32_t>(kind == Id::Kind::object ? source.starts(kind).size() : 0);
        for (Id id{kind, first}, end{kind, slot_count(scene, kind)}; id < end; ++id.index) {
            if (source.start_of(id) != Source::no_line) continue;
            if (const std::optional<Element> element = get_element(scene, id)) add(*element);
        }
    }
    return lines;
}

}  // namespace

LineChanges changes_to(const Source& source, const Scene& scene, const FileNames& files, const std::set<Id>& touched) {
    LineChanges changes{.added = added_lines(source, scene, files)};
    for (const Id id : touched) {
        if (source.start_of(id) != Source::no_line) splice_element(source, scene, files, id, changes.lines[id]);
    }
    changes.is_empty = std::ranges::none_of(all_kinds, [&](Id::Kind kind) { return has_any(scene, kind); });
    return changes;
}

std::string rewritten(const Source& source, const LineChanges& changes, const LineChanges& earlier) {
    const std::string_view bytes = source.bytes;
    std::vector<Splice> splices;
    for (const auto& [id, own] : changes.lines) splices.insert(splices.end(), own.begin(), own.end());
    for (const auto& [id, own] : earlier.lines) {
        if (!changes.lines.contains(id)) splices.insert(splices.end(), own.begin(), own.end());
    }
    const std::string_view line_end = line_end_of(bytes);
    std::string added = changes.added;
    // A file with no elements would not open. An ambient light of zero is the same as none.
    if (changes.is_empty && (!splices.empty() || bytes.empty())) added.append("A 0 255,255,255").append(line_end);

    std::string text = spliced(bytes, std::move(splices), line_end.size() + added.size());
    if (!added.empty() && !text.empty() && text.back() != '\n' && text.back() != '\r') text += line_end;
    text += added;
    if (text.size() > limits::file_bytes) throw std::runtime_error("the scene would be larger than 1 GiB");
    return text;
}

}  // namespace minirt
