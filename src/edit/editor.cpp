#include "minirt/edit/editor.hpp"

#include <utility>

#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// What the element's own line says: what it inherits may change without the line changing.
std::optional<Element> own_line(const Scene& scene, Id id) {
    std::optional<Element> element = get_element(scene, id);
    if (!element) return element;
    if (auto* body = std::get_if<Body>(&*element)) body->material = own_part(body->material);
    if (auto* named = std::get_if<NamedMaterial>(&*element)) named->material = own_part(named->material);
    return element;
}

}  // namespace

std::optional<Element> Editor::selected() const { return selection_ ? get_element(scene_, *selection_) : std::nullopt; }

void Editor::select(std::optional<Id> id) { selection_ = id && has_element(scene_, *id) ? id : std::nullopt; }

std::optional<std::string> Editor::change(Id id, const std::optional<Element>& element) {
    if (element == get_element(scene_, id)) return std::nullopt;
    if (std::optional<std::string> problem = edit_problem(scene_, id, element)) return problem;
    store(id, element, open_);
    return std::nullopt;
}

void Editor::end_step() {
    if (open_.empty()) return;
    past_.push_back(std::exchange(open_, {}));
    future_.clear();
    ++ended_steps_;
}

void Editor::drop_redo() {
    end_step();
    future_.clear();
}

std::vector<Id> Editor::unsaved() const {
    std::vector<Id> ids;
    ids.reserve(saved_.size());
    for (const auto& entry : saved_) ids.push_back(entry.first);
    return ids;
}

std::vector<Id> Editor::take_changed() {
    const std::set<Id> changed = std::exchange(changed_, {});
    return {changed.begin(), changed.end()};
}

void Editor::store(Id id, const std::optional<Element>& element, Snapshot& step) {
    const std::optional<Element> before = own_line(scene_, id);
    set_element(scene_, id, element);
    const std::optional<Element> after = own_line(scene_, id);
    for (Snapshot* snapshot : {&step, &saved_}) {
        const auto first = snapshot->try_emplace(id, before).first;
        if (first->second == after) snapshot->erase(first);
    }
    if (id.kind != Id::Kind::camera && id.kind != Id::Kind::resolution && id.kind != Id::Kind::render)
        changed_.insert(id);
    ++revision_;
    select(selection_);
}

bool Editor::travel(std::vector<Snapshot>& from, std::vector<Snapshot>& to) {
    end_step();
    if (from.empty()) return false;
    Snapshot way_back;
    for (const auto& [id, element] : from.back()) {
        store(id, element, way_back);
        if (element && (id.kind == Id::Kind::object || selection_)) select(id);
    }
    from.pop_back();
    to.push_back(std::move(way_back));
    return true;
}

}  // namespace minirt
