#include "minirt/edit/selection.hpp"

#include <algorithm>

#include "minirt/scene/groups.hpp"

namespace minirt {
namespace {

bool has_flag_or_inherits(const Scene& scene, Id id, bool Membership::*flag) {
    for (std::optional<Id> level = id; level; level = parent_of(scene, *level)) {
        if (membership_of(scene, *level).*flag) return true;
    }
    return false;
}

}  // namespace

std::optional<Id> neighbour_of(const Scene& scene, Id::Kind kind, std::optional<Id> from, bool backwards) {
    const std::uint32_t count = slot_count(scene, kind);
    Id id{kind, backwards ? 0 : count - 1};
    if (from && from->kind == kind) id = *from;
    for (std::uint32_t tried = 0; tried < count; ++tried) {
        id.index = (id.index + (backwards ? count - 1 : 1)) % count;
        if (has_element(scene, id)) return id;
    }
    return std::nullopt;
}

std::optional<Id> object_nearest_middle(const Scene& scene, const Projection& projection) {
    std::optional<Id> nearest;
    double best = 0;
    for (const Id id : selectable_ids(scene)) {
        if (!is_drawn_kind(id.kind)) continue;
        const Shape* shape = id.kind == Id::Kind::object ? &scene.objects[id.index].value().shape : nullptr;
        const dvec3 offset = (shape != nullptr ? position_of(*shape) : pose_of(scene, id)->position) - projection.eye();
        const bool has_bearing = std::get_if<Plane>(shape) == nullptr && offset != dvec3(0);
        const double cosine = has_bearing ? dot(normalize(offset), projection.axes().forward) : 0;
        if (nearest && cosine <= best) continue;
        nearest = id;
        best = cosine;
    }
    return nearest;
}

std::vector<Id> outermost_of(const Scene& scene, std::span<const Id> ids) {
    const auto first_group = std::ranges::lower_bound(ids, Id{Id::Kind::group});
    const std::span groups(first_group, std::ranges::lower_bound(ids, Id{Id::Kind::copy}));
    if (groups.empty()) return {ids.begin(), ids.end()};
    std::vector<Id> outermost;
    for (const Id id : ids) {
        std::optional<Id> parent = parent_of(scene, id);
        while (parent && !std::ranges::binary_search(groups, *parent)) parent = parent_of(scene, *parent);
        if (!parent) outermost.push_back(id);
    }
    return outermost;
}

Id active_among(std::span<const Id> ids, std::optional<Id> active) {
    return active && std::ranges::binary_search(ids, *active) ? *active : ids.back();
}

bool is_locked(const Scene& scene, Id id) { return has_flag_or_inherits(scene, id, &Membership::is_locked); }
bool is_hidden(const Scene& scene, Id id) { return has_flag_or_inherits(scene, id, &Membership::is_hidden); }

std::vector<Id> selectable_ids(const Scene& scene) {
    std::vector<Id> ids;
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        if (scene.objects[index] && scene.hierarchy.entry_of(index) == Hierarchy::ObjectEntry{})
            ids.push_back({Id::Kind::object, index});
    }
    for (const Id::Kind kind : {Id::Kind::light, Id::Kind::group, Id::Kind::copy}) {
        for (const Id id : ids_of(scene, kind)) {
            if (membership_of(scene, id) == Membership{}) ids.push_back(id);
        }
    }
    return ids;
}

std::optional<Id> click_target(const Scene& scene, Id clicked, std::optional<Id> active, bool is_double_click) {
    if (!has_element(scene, clicked)) return std::nullopt;
    std::vector<Id> path;  // From the outermost group down, as far as the first level that is locked.
    for (std::optional<Id> level = clicked; level; level = parent_of(scene, *level)) {
        path.insert(path.begin(), *level);
        if (membership_of(scene, *level).is_locked) path.clear();
    }
    if (path.empty()) return std::nullopt;
    const std::optional<Id> entered = active ? parent_of(scene, *active) : std::nullopt;
    std::size_t depth = 0;
    while (entered && depth < path.size() && is_within(scene, *entered, path[depth])) ++depth;
    return path[std::min(depth + (is_double_click ? 1 : 0), path.size() - 1)];
}

bool is_plane(const Element& element) {
    const auto* body = std::get_if<Body>(&element);
    return body != nullptr && std::holds_alternative<Plane>(body->object.shape);
}

std::optional<Id> next_sibling(const Scene& scene, std::optional<Id> from, bool backwards) {
    if (from && !is_drawn_kind(from->kind)) from.reset();
    const std::optional<Id> parent = from ? parent_of(scene, *from) : std::nullopt;
    std::vector<Id> siblings = parent
                                   ? std::vector(members_of(scene, *parent).begin(), members_of(scene, *parent).end())
                                   : selectable_ids(scene);
    std::erase_if(siblings, [&](Id id) {
        return !is_drawn_kind(id.kind) || (parent && (is_hidden(scene, id) || is_locked(scene, id)));
    });
    if (siblings.empty()) return std::nullopt;
    if (backwards) {
        const auto after = from ? std::ranges::lower_bound(siblings, *from) : siblings.begin();
        return after != siblings.begin() ? after[-1] : siblings.back();
    }
    const auto next = from ? std::ranges::upper_bound(siblings, *from) : siblings.end();
    return next != siblings.end() ? *next : siblings.front();
}

}  // namespace minirt
