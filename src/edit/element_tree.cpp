#include "minirt/edit/element_tree.hpp"

#include <algorithm>
#include <utility>

#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

char small_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool mentions(std::string_view text, std::string_view sought) {
    const auto matches = [](char a, char b) { return small_letter(a) == b; };
    return std::search(text.begin(), text.end(), sought.begin(), sought.end(), matches) != text.end();
}

}  // namespace

const std::vector<ElementTree::Row>& ElementTree::rows(const Editor& editor) {
    follow(editor);
    if (!std::exchange(is_stale_, false)) return rows_;
    const Scene& scene = editor.scene();
    rows_.clear();
    using enum Id::Kind;
    for (const Id::Kind kind : {camera, resolution, render, ambient, sky, light, group, copy, object, material}) {
        for (const Id id : ids_of(scene, kind)) {
            if (!parent_of(scene, id)) add_row(scene, id, 0);
        }
    }
    return rows_;
}

std::string ElementTree::label_of(const Editor& editor, Id id) {
    follow(editor);
    return labels_.of(editor.scene(), id);
}

void ElementTree::toggle(Id group) {
    if (open_groups_.erase(group) == 0) open_groups_.insert(group);
    is_stale_ = true;
}

void ElementTree::reveal(const Scene& scene, Id id) {
    for (std::optional<Id> group = parent_of(scene, id); group; group = parent_of(scene, *group)) {
        if (!is_open(*group)) toggle(*group);
    }
}

void ElementTree::search(std::string text) {
    std::ranges::transform(text, text.begin(), small_letter);
    is_stale_ = is_stale_ || text != sought_;
    sought_ = std::move(text);
}

void ElementTree::follow(const Editor& editor) {
    if (std::exchange(revision_, editor.structure_revision()) == editor.structure_revision()) return;
    labels_ = {};
    is_stale_ = true;
}

void ElementTree::add_row(const Scene& scene, Id id, int depth) {
    if (!is_searching()) {
        rows_.push_back({id, depth});
    } else if (mentions(describe(scene, id).noun, sought_) || mentions(labels_.of(scene, id), sought_)) {
        rows_.push_back({id, 0});
    }
    if (id.kind != Id::Kind::group || !(is_searching() || is_open(id))) return;
    for (const Id member : members_of(scene, id)) add_row(scene, member, depth + 1);
}

}  // namespace minirt
