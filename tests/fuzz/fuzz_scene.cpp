// Any bytes either get a report or open; what opens can be edited, saved, reloaded and undone.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "format/random_edits.hpp"
#include "minirt/format/clipboard.hpp"
#include "minirt/format/subject.hpp"
#include "minirt/scene/animation.hpp"
#include "minirt/scene/groups.hpp"

namespace {

/// Whatever the keys, every field stays in its range.
void check_keys(const minirt::Scene& scene) {
    const minirt::Animation animation(scene);
    for (const auto& [id, keyed] : animation.elements()) {
        for (const double share : {0.0, 0.3, 0.9, 1.0}) {
            const minirt::Element element = keyed.at(share * keyed.duration());
            for (const minirt::Track& track : keyed.tracks()) {
                const minirt::Field& field = track.keyable().field;
                // A triangle's position moves its corners, perhaps past the largest number.
                const bool is_corner = field.type == minirt::Field::Type::point && describe(element).noun == "triangle";
                if (!is_corner && range_problem(field, field.get(element))) std::abort();
            }
        }
    }
}

/// What opens has a finite box, and can be copied and pasted into itself, as can its own text.
void check_groups(minirt::Scene scene, const std::string& text) {
    using namespace minirt;
    if (const std::optional<Bounds> box = bounds_of(scene); box && !(length(box->size()) < 1e100)) std::abort();
    read_clipboard(scene, text, {});
    const std::vector<Id> ids = testing::all_ids(scene);
    const Id id = ids.empty() ? Id{} : ids[text.size() % ids.size()];
    if (ids.empty() || id.kind == Id::Kind::key) return;
    const Pasted pasted = read_clipboard(scene, clipboard_text(scene, {&id, 1}, {}), {});
    if (pasted.report.errors > 0) std::abort();
    for (const Element& element : pasted.elements) {
        const std::optional<std::string> problem = edit_problem(scene, next_id(scene, kind_of(element)), element);
        if (problem && problem->find("at most") == std::string::npos) std::abort();
        if (problem) return;
        add_element(scene, element);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace minirt;
    const std::string text(data, data + size);
    check_subject_text(text, size % 2 == 0 ? SubjectEdition::current : SubjectEdition::old);
    const Report report = parse_scene(text).report;
    const std::string said = to_text(report);
    if ((report.errors > 0) != said.starts_with("Error")) std::abort();

    Loaded loaded = parse_scene(text, "scene", {report.errors > 0 ? Strictness::lenient : Strictness::normal});
    if (!loaded.ok()) return 0;
    check_keys(loaded.scene);
    check_groups(loaded.scene, text);
    const bool is_aimed =
        said.find("0,0,0; looking") != std::string::npos || report.diagnostics.size() == Report::most_shown;
    const auto seed = static_cast<unsigned>(std::hash<std::string>()(text));
    const std::string fault = testing::round_trip_fault(loaded, seed, 6, report.errors == 0 && !is_aimed);
    if (fault.empty()) return 0;
    std::fputs(fault.c_str(), stderr);
    std::abort();
}
