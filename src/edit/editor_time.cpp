// The members of Editor that are about the time at which the scene is shown.

#include <utility>

#include "minirt/edit/editor.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

/// Whether the numbers of two lines mean the same: they are of one kind, and in the coordinates of one group.
bool are_comparable(const Element& a, const Element& b) {
    if (&describe(a) != &describe(b)) return false;
    return membership_of(a) == nullptr || membership_of(a)->group == membership_of(b)->group;
}

}  // namespace

Editor::Editor(Scene scene) : scene_(std::move(scene)) {
    for (const Id id : playhead_.start(scene_)) note_changed(id);
}

void Editor::set_time(double time) {
    for (const Id id : playhead_.seek(scene_, time)) note_changed(id);
}

std::optional<Element> Editor::line_before_edits_now(Id id) const {
    const std::optional<Element> line = line_of(id);
    std::optional<Element> earliest;
    // False once the search has gone far enough back.
    const auto look_at = [&](const Snapshot& lines, double made_at) {
        const auto found = lines.find(id);
        if (found == lines.end()) return true;
        const std::optional<Element>& earlier = found->second;
        if (made_at != time() || !line || !earlier || !are_comparable(*earlier, *line)) return false;
        earliest = earlier;
        return true;
    };
    bool goes_on = look_at(open_, time());
    for (auto step = past_.rbegin(); goes_on && step != past_.rend(); ++step)
        goes_on = look_at(step->lines, step->time);
    return earliest;
}

void Editor::with_lines(const std::function<void(Scene&)>& use) {
    playhead_.show_lines(scene_);
    try {
        use(scene_);
    } catch (...) {
        animation().apply(scene_, time());
        throw;
    }
    animation().apply(scene_, time());
}

}  // namespace minirt
