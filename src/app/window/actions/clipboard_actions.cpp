#include "app/window/actions/clipboard_actions.hpp"

#include <SDL_clipboard.h>
#include <SDL_error.h>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "app/window/actions/edit_actions.hpp"
#include "minirt/edit/change_of_frame.hpp"
#include "minirt/edit/removal.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/edit/transform.hpp"
#include "minirt/format/clipboard.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

/// SDL sends the text to X11 in one request, and a request past 16 MB ends the program.
constexpr std::size_t most_clipboard_bytes = 15'000'000;

/// Members that are copied without their groups, in the scene's coordinates.
struct FreedMembers {
    std::map<Id, Element> elements;
    std::string omission;
};

FreedMembers freed_members(const Scene& scene, const std::vector<Id>& ids) {
    FreedMembers freed;
    for (const Id id : ids) {
        if (!parent_of(scene, id)) continue;
        const Element element = get_element(scene, id).value();
        const Transform outwards = to_scene(scene, id);
        const std::optional<Element> exact = transformed_exactly(element, outwards);
        const dvec3 place = place_of(element).value_or(dvec3(0));
        freed.elements.emplace(id, exact.value_or(moved(element, outwards(place) - place)));
        if (!exact) freed.omission = ", without the stretch or tilt of its group";
    }
    return freed;
}

/// The keys of `ids` and of all that they hold. Those of a freed member are in its group's coordinates, and stay.
std::vector<Id> keys_to_copy(const Scene& scene, const std::vector<Id>& ids, FreedMembers& freed) {
    std::vector<Id> keys;
    if (scene.key_slots.empty()) return keys;
    for (const Id id : with_members(scene, ids)) {
        const std::vector<Id> own = keys_of(scene, name_of(get_element(scene, id).value()));
        if (!freed.elements.contains(id)) keys.insert(keys.end(), own.begin(), own.end());
        if (freed.elements.contains(id) && !own.empty()) freed.omission = ", without its keys";
    }
    return keys;
}

/// The result's message is the end of a sentence, about what was left out.
EditResult copy_to_clipboard(Workspace& workspace, const std::vector<Id>& ids) {
    Editor& editor = workspace.editor;
    const Scene& scene = editor.scene();
    FreedMembers freed = freed_members(scene, ids);
    std::vector<Id> lines = keys_to_copy(scene, ids, freed);
    lines.insert(lines.end(), ids.begin(), ids.end());
    std::string text;
    editor.with_lines([&](const Scene& written) {
        text = clipboard_text(written, lines, workspace.file.document.folder(), freed.elements);
    });
    if (text.size() > most_clipboard_bytes)
        return refusal("that is more than the 15 MB of text that the clipboard takes");
    if (SDL_SetClipboardText(text.c_str()) != 0) return refusal(fmt::format("cannot copy: {}", SDL_GetError()));
    return {freed.omission};
}

/// The pasted things that the user meant: not their members, nor the materials and hidden groups that they need.
std::vector<Id> pasted_roots(const Scene& scene, std::vector<Id> ids) {
    std::ranges::sort(ids);
    ids = outermost_of(scene, ids);
    std::vector<Id> shown = ids;
    std::erase_if(shown, [&](Id id) { return id.kind > Id::Kind::copy || is_hidden(scene, id); });
    return shown.empty() ? ids : shown;
}

/// Adds all of the elements or none, and lists them in `ids`. The reader has checked the keys of pasted elements, and
/// checking again would search the scene for each.
std::optional<std::string> add_pasted(Editor& editor, const std::vector<Element>& elements, std::vector<Id>& ids) {
    std::unordered_set<std::string> names;
    for (const Element& element : elements) names.insert(name_of(element));
    const auto additions_of = [&](bool wants_checked) {
        Additions additions(editor.scene());
        Changes changes;
        for (const Element& element : elements) {
            const auto* key = std::get_if<Keyframe>(&element);
            if ((key != nullptr && names.contains(key->target)) != wants_checked) continue;
            ids.push_back(additions.next_id(kind_of(element)));
            changes.push_back({ids.back(), element});
        }
        return changes;
    };
    if (std::optional<std::string> problem = editor.change(additions_of(false))) return problem;
    editor.set_lines(additions_of(true));
    return std::nullopt;
}

}  // namespace

void copy_selection(Workspace& workspace) {
    const std::vector<Id> ids = workspace.editor.selected_roots();
    if (ids.empty()) return say(workspace, "Select something to copy");
    const EditResult result = copy_to_clipboard(workspace, ids);
    if (result.is_refused) return complain(workspace, result.message);
    say(workspace, "Copied " + label_of(workspace.editor.scene(), ids) + result.message);
}

void cut_selection(Workspace& workspace) {
    if (!workspace.editor.selection()) return say(workspace, "Select something to cut");
    const std::vector<Id> ids = edited_ids(workspace);
    if (ids.empty()) return;
    const EditResult result = copy_to_clipboard(workspace, ids);
    if (result.is_refused) return complain(workspace, result.message);
    remove_elements(workspace, ids, "Cut " + label_of(workspace.editor.scene(), ids) + result.message);
}

void paste(Workspace& workspace) {
    Editor& editor = workspace.editor;
    const Scene& scene = editor.scene();
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    if (!text || *text == '\0') return say(workspace, "There is no text on the clipboard");
    const std::size_t model_count = scene.models.size();
    Pasted pasted;
    editor.with_lines(
        [&](Scene& written) { pasted = read_clipboard(written, text.get(), workspace.file.document.folder()); });
    if (scene.models.size() > model_count) workspace.needs_new_renderer = true;  // It prepares them in the background.
    if (pasted.report.errors > 0)
        return complain(workspace, "cannot paste " + headline(pasted.report, pasted.report.diagnostics.front()));
    std::vector<Id> ids;
    if (!show_result(workspace, outcome_of(add_pasted(editor, pasted.elements, ids)))) return;
    editor.select_several(pasted_roots(scene, std::move(ids)));
    say(workspace, pasted.elements.empty() ? "The scene has all of that already"
                                           : "Pasted " + label_of(scene, editor.selected_ids()));
    if (pasted.report.warnings > 0) show_problems(workspace, std::move(pasted.report));
}

}  // namespace minirt
