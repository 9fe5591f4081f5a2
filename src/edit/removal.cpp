#include "minirt/edit/removal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

/// Works out which elements go, given that a group which is still copied keeps its members.
class RemovalPlan {
  public:
    RemovalPlan(const Scene& scene, const std::vector<Id>& roots)
        : scene_(scene), roots_(roots), candidates_(with_members(scene, roots)) {
        // A group that is kept may hold copies, which keep other groups in turn.
        for (bool has_grown = true; has_grown;) {
            has_grown = false;
            for (const Id id : candidates_) {
                if (id.kind != Id::Kind::group || kept_.contains(id) || !leaves_its_place(id)) continue;
                if (std::ranges::all_of(copies_of(id), [&](Id copy) { return leaves_its_place(copy); })) continue;
                kept_.insert(id);
                has_grown = true;
            }
        }
    }

    Removal removal() const {
        Removal removal;
        add_removals(removal.changes, [](Id id) { return id.kind == Id::Kind::copy; });
        for (const Id group : kept_) {
            if (leaves_its_place(group)) add_relocation(removal, group);
        }
        add_removals(removal.changes, [](Id id) { return id.kind != Id::Kind::copy && id.kind != Id::Kind::material; });
        add_removals(removal.changes, [](Id id) { return id.kind == Id::Kind::material; });
        return removal;
    }

  private:
    const std::set<Id>& copies_of(Id group) const {
        return scene_.hierarchy.node(scene_.groups[group.index].value().name).copies;
    }

    /// Whether it is to be deleted, or is inside something that is, with no kept group between.
    bool leaves_its_place(Id id) const {
        if (std::ranges::binary_search(roots_, id)) return true;
        const std::optional<Id> parent = parent_of(scene_, id);
        return parent && !kept_.contains(*parent) && leaves_its_place(*parent);
    }

    /// Members go before their groups.
    void add_removals(Changes& changes, bool (*is_due)(Id)) const {
        std::for_each(candidates_.rbegin(), candidates_.rend(), [&](Id id) {
            if (is_due(id) && !kept_.contains(id) && leaves_its_place(id)) changes.push_back({id, std::nullopt});
        });
    }

    void add_relocation(Removal& removal, Id id) const {
        Group group = scene_.groups[id.index].value();
        const auto heir = std::ranges::find_if(copies_of(id), [&](Id copy) {
            return !leaves_its_place(copy) && scene_.copies[copy.index].value().name.empty();
        });
        if (heir != copies_of(id).end() && keys_of(scene_, group.name).empty()) {
            const Copy& copy = scene_.copies[heir->index].value();
            group = {group.name, copy.pose, copy.membership};
            removal.changes.push_back({*heir, std::nullopt});
            removal.remark = fmt::format("The copies of {} stay, and the first is now the group", group.name);
        } else {
            group.membership = {.is_hidden = true};
            removal.remark = fmt::format("The copies of {} stay, so the group is only hidden", group.name);
        }
        removal.changes.push_back({id, std::move(group)});
    }

    const Scene& scene_;
    const std::vector<Id>& roots_;
    std::vector<Id> candidates_;
    std::set<Id> kept_;
};

}  // namespace

Removal removal_of(const Scene& scene, const std::vector<Id>& ids) { return RemovalPlan(scene, ids).removal(); }

std::vector<Id> with_members(const Scene& scene, std::vector<Id> ids) {
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (ids[index].kind != Id::Kind::group) continue;
        const std::set<Id>& members = members_of(scene, ids[index]);
        ids.insert(ids.end(), members.begin(), members.end());
    }
    return ids;
}

}  // namespace minirt
