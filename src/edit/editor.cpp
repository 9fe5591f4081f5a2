#include "minirt/edit/editor.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "edit/keyed_edit.hpp"
#include "minirt/edit/selection.hpp"
#include "minirt/scene/description.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// What the element's own line says: what it inherits may change without the line changing.
std::optional<Element> own_line(std::optional<Element> element) {
    if (!element) return element;
    if (auto* body = std::get_if<Body>(&*element)) body->material = own_part(body->material);
    if (auto* named = std::get_if<NamedMaterial>(&*element)) named->material = own_part(named->material);
    return element;
}

/// Whether the two differ in what `structure_revision` follows.
bool differs_in_structure(const std::optional<Element>& before, const std::optional<Element>& after) {
    if (!before || !after) return before.has_value() != after.has_value();
    const Description& description = describe(*before);
    if (&description != &describe(*after)) return true;
    const Membership* membership = membership_of(*before);
    if (membership != nullptr && *membership != *membership_of(*after)) return true;
    return std::ranges::any_of(description.fields, [&](const Field& field) {
        using enum Field::Type;
        return (field.type == text || field.type == group || field.type == model) &&
               field.get(*before) != field.get(*after);
    });
}

}  // namespace

std::optional<Element> Editor::selected() const { return active_ ? get_element(scene_, *active_) : std::nullopt; }

const std::vector<Id>& Editor::selected_ids() const {
    static const std::vector<Id> none;
    return selected_ ? *selected_ : none;
}

const std::vector<Id>& Editor::selected_roots() const {
    if (!roots_) roots_ = outermost_of(scene_, selected_ids());
    return *roots_;
}

bool Editor::is_selected(Id id) const { return std::ranges::binary_search(selected_ids(), id); }

void Editor::select(std::optional<Id> id) { select_several(id ? std::vector{*id} : std::vector<Id>()); }

void Editor::select_several(std::vector<Id> ids, std::optional<Id> active) {
    std::erase_if(ids, [&](Id id) { return !has_element(scene_, id); });
    active_ = ids.empty() ? std::nullopt : std::optional(ids.back());
    if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (active && std::ranges::binary_search(ids, *active)) active_ = active;
    if (ids == selected_ids()) return;
    selected_ = ids.empty() ? nullptr : std::make_shared<const std::vector<Id>>(std::move(ids));
    roots_.reset();
}

void Editor::toggle_selected(Id id) {
    std::vector<Id> ids = selected_ids();
    const auto place = std::ranges::lower_bound(ids, id);
    const bool was_selected = place != ids.end() && *place == id;
    was_selected ? ids.erase(place) : ids.insert(place, id);
    select_several(std::move(ids), was_selected ? active_ : id);
}

std::optional<std::string> Editor::change(Id id, const std::optional<Element>& element) {
    return change(Changes{{id, element}});
}

std::optional<std::string> Editor::change(const Changes& changes) {
    Changes way_back;
    std::optional<std::string> problem;
    for (const ElementChange& change : changes) {
        problem = store_checked(change, way_back);
        if (problem) break;
    }
    for (auto made = way_back.rbegin(); problem && made != way_back.rend(); ++made)
        store(made->id, made->element, open_);
    settle();
    return problem;
}

void Editor::change_unchecked(const Changes& changes) {
    for (const ElementChange& change : changes) {
        for (const auto& [id, line] : lines_for(change)) store(id, line, open_);
    }
    settle();
}

void Editor::set_lines(const Changes& changes) {
    for (const auto& [id, line] : changes) store(id, line, open_);
    settle();
}

void Editor::end_step() {
    if (open_.empty()) return;
    past_.push_back({std::exchange(open_, {}), time()});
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

std::size_t Editor::new_structure_revision() {
    static std::atomic<std::size_t> last = 0;
    return ++last;
}

Changes Editor::lines_for(const ElementChange& change) const {
    const ElementAnimation* keyed = animation().find(change.id);
    return keyed != nullptr ? keyed_edit(scene_, change.id, *keyed, time(), change.element) : Changes{change};
}

std::optional<std::string> Editor::store_checked(const ElementChange& change, Changes& way_back) {
    if (change.element == get_element(scene_, change.id)) return std::nullopt;
    if (const ElementAnimation* keyed = animation().find(change.id); keyed != nullptr && change.element) {
        if (auto problem = keyed_edit_problem(scene_, change.id, *keyed, *change.element)) return problem;
    }
    for (const auto& [id, line] : lines_for(change)) {
        if (auto problem = id == change.id ? edit_problem(scene_, id, line) : std::nullopt) return problem;
        way_back.push_back({id, store(id, line, open_)});
    }
    return std::nullopt;
}

std::optional<Element> Editor::store(Id id, const std::optional<Element>& element, Snapshot& step) {
    std::optional<Element> before = own_line(line_of(id));
    group_bounds_.forget(scene_, id);  // For the group that it may be leaving.
    playhead_.set_line(scene_, id, element);
    const std::optional<Element> after = own_line(line_of(id));
    for (Snapshot* snapshot : {&step, &saved_}) {
        const auto first = snapshot->try_emplace(id, before).first;
        if (first->second == after) snapshot->erase(first);
    }
    note_changed(id);
    ++revision_;
    if (differs_in_structure(before, after)) {
        structure_revision_ = new_structure_revision();
        roots_.reset();
    }
    if (!element && is_selected(id)) has_removed_selected_ = true;
    return before;
}

void Editor::note_changed(Id id) {
    using enum Id::Kind;
    group_bounds_.forget(scene_, id);
    if (id.kind != camera && id.kind != resolution && id.kind != render && id.kind != key)
        changed_.insert(changed_.end(), id);
}

void Editor::settle() {
    for (const Id id : playhead_.settle(scene_)) note_changed(id);
    if (std::exchange(has_removed_selected_, false)) select_several(selected_ids(), active_);
}

bool Editor::travel(std::vector<Step>& from, std::vector<Step>& to) {
    end_step();
    if (from.empty()) return false;
    Step way_back{{}, from.back().time};
    std::vector<Id> restored;
    for (const auto& [id, element] : from.back().lines) {
        store(id, element, way_back.lines);
        const bool is_solid = id.kind == Id::Kind::object || id.kind == Id::Kind::group || id.kind == Id::Kind::copy;
        if (element && id.kind != Id::Kind::key && (is_solid || active_)) restored.push_back(id);
    }
    settle();
    if (!restored.empty()) select_several(outermost_of(scene_, restored), active_);
    from.pop_back();
    to.push_back(std::move(way_back));
    return true;
}

}  // namespace minirt
