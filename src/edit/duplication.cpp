#include "minirt/edit/duplication.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "minirt/edit/arrangement.hpp"
#include "minirt/edit/removal.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

/// How many of the duplicated things are asked which way they have turned.
constexpr std::size_t most_turns_compared = 64;

/// Adds the lines of duplicates of `roots`, with all that they hold, and returns the ids of the roots' duplicates.
std::vector<Id> add_duplicates(const Scene& scene, const std::vector<Id>& roots, Duplicator::Groups groups,
                               Changes& changes) {
    const bool is_deep = groups == Duplicator::Groups::duplicated;
    Additions additions(scene);
    std::unordered_map<std::string, std::string> new_names;  // Of groups.
    for (const Id id : is_deep ? with_members(scene, roots) : roots) {
        Element element = is_deep ? additions.duplicate_of(id) : additions.instance_of(id);
        if (const auto* group = std::get_if<Group>(&element)) new_names[label_of(scene, id)] = group->name;
        changes.push_back({additions.next_id(kind_of(element)), std::move(element)});
    }
    const auto follow = [&](std::string& name) {
        if (const auto found = new_names.find(name); found != new_names.end()) name = found->second;
    };
    std::vector<Id> duplicates;
    for (auto& [id, element] : changes) {
        if (duplicates.size() < roots.size()) duplicates.push_back(id);
        if (Membership* membership = membership_of(element.value())) follow(membership->group);
        if (auto* copy = std::get_if<Copy>(&element.value())) follow(copy->source);
    }
    std::stable_partition(changes.begin(), changes.end(),
                          [](const ElementChange& change) { return change.id.kind != Id::Kind::copy; });
    return duplicates;
}

void move_aside(Editor& editor, const std::vector<Id>& ids, const dvec3& side, double step) {
    const Arrangement things(editor, ids);
    const std::optional<Bounds> bounds = things.bounds();
    const double width = bounds ? dot(bounds->size(), abs(side)) : 0;
    editor.change(things.moved(side * step * std::max(std::ceil(width / step - 1e-6), 1.0)));
}

}  // namespace

Id Additions::next_id(Id::Kind kind) {
    const Id first = minirt::next_id(scene_, kind);
    return kind > Id::Kind::material ? first : Id{kind, first.index + counts_[kind]++};
}

Element Additions::duplicate_of(Id id) {
    Element element = get_element(scene_, id).value();
    const std::string name = name_of(element);
    if (id.kind == Id::Kind::group || id.kind == Id::Kind::material || !keys_of(scene_, name).empty())
        describe(element).find("name")->set(element, names_.like(name));
    return element;
}

Element Additions::instance_of(Id id) {
    if (id.kind != Id::Kind::group) return duplicate_of(id);
    const Group& group = scene_.groups[id.index].value();
    return Copy{group.name, group.pose, group.membership};
}

EditResult Duplicator::duplicate(Editor& editor, std::vector<Id> ids, Groups groups, const dvec3& side, double step) {
    const Scene& scene = editor.scene();
    std::erase_if(ids, [](Id id) { return id.kind > Id::Kind::material; });
    if (ids.empty()) return refusal("a scene has only one of these");
    std::vector<Id> last = duplicates_;
    std::ranges::sort(last);
    const bool repeats = ids == last;
    if (repeats) ids = duplicates_;
    Changes changes;
    std::vector<Id> added = add_duplicates(scene, ids, groups, changes);
    // A hidden group is a pattern for its copies, which are meant to be seen.
    for (ElementChange& change : changes) {
        if (groups == Groups::instanced && change.id.kind == Id::Kind::copy)
            membership_of(change.element.value())->is_hidden = false;
    }
    if (const std::optional<std::string> problem = editor.change(changes)) return refusal(*problem);
    duplicates_ = std::move(added);
    const Stance previous = std::exchange(start_, stance_of(editor, duplicates_));
    if (!repeats || !repeat(editor, previous, start_)) move_aside(editor, duplicates_, side, step);
    editor.select_several(duplicates_);
    return {"Added " + label_of(scene, duplicates_)};
}

Duplicator::Stance Duplicator::stance_of(const Editor& editor, const std::vector<Id>& ids) {
    Stance stance{Arrangement(editor, ids).pivot()};
    for (const Id& id : std::span(ids).first(std::min(ids.size(), most_turns_compared)))
        stance.axes.push_back(Arrangement(editor, {&id, 1}).axes());
    return stance;
}

bool Duplicator::repeat(Editor& editor, const Stance& from, const Stance& to) const {
    if (!from.pivot || !to.pivot) return false;
    // A plain sphere does not record that it has turned, so the one that has turned furthest speaks for all.
    glm::dquat turn(1, 0, 0, 0);
    for (std::size_t index = 0; index < to.axes.size(); ++index) {
        const glm::dquat own = normalize(quat_cast(to.axes[index] * transpose(from.axes[index])));
        if (std::abs(own.w) < std::abs(turn.w) - 1e-10) turn = own;
    }
    const dvec3 offset = turn * (*to.pivot - *from.pivot);
    const bool has_turned = turn.w != 1;
    if (has_turned)
        editor.change(Arrangement(editor, duplicates_).turned(normalize(axis(turn)), glm::degrees(angle(turn))));
    editor.change(Arrangement(editor, duplicates_).moved(offset, 1e-9 * length(offset)));
    return has_turned || offset != dvec3(0);
}

}  // namespace minirt
