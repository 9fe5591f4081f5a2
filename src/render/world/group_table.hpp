#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "minirt/scene/groups.hpp"
#include "render/world/primitive.hpp"

namespace minirt {

/// Stands for the top level, where an index of a group is wanted.
inline constexpr std::uint32_t no_group = ~0U;

/// An object, or an instance of a group, as it lies in an aggregate.
struct Item {
    Id source;
    std::optional<Transform> transform;  ///< To the aggregate's coordinates, from the object's line's or the group's.
    std::uint32_t copy = no_copy;        ///< The outermost copy in the aggregate that draws it.
    MemberRole role = MemberRole::part;
};

/// Decides how each group is compiled. Most are flattened: their members are transformed into the aggregate around
/// them, and cost nothing to trace. The rest are instanced, with an aggregate of their own. That is needed to cut or
/// stretch a group, and lets a large one be moved or copied cheaply.
///
/// An item's *owner* is the line that puts it there: an object, an instanced group, or a copy, which owns all that it
/// draws. An owner's *home* is the nearest instanced group around it, or `no_group` for the root.
class GroupTable {
  public:
    /// What an edit has put out of date.
    struct Changes {
        std::vector<Id>
            owners;  ///< The objects, groups and copies whose items must be placed again. Some are repeated.
        std::vector<std::uint32_t> groups;  ///< The instanced groups whose aggregates change, inner ones first.
        bool is_everything = false;
    };

    /// One of the places where a light or an object is drawn.
    struct Place {
        Transform to_scene;  ///< From the coordinates of its line.
        std::uint32_t home = no_group;
        Transform to_home;             ///< From those coordinates to the home's, if that is a group.
        std::uint32_t copy = no_copy;  ///< The outermost that draws it there.
        bool is_cutter = false;        ///< It cuts or clips there, or a group around it does.
    };

    /// Starts afresh. It returns the instanced groups, inner ones first.
    std::vector<std::uint32_t> build(const Scene& scene);
    Changes update(const Scene& scene, std::span<const Id> changed);

    bool empty() const { return groups_.empty(); }
    bool has_copies() const { return !copies_.empty(); }
    bool is_instanced(std::uint32_t group) const { return groups_[group].is_instanced; }
    bool has_cutters(std::uint32_t group) const { return group != no_group && groups_[group].has_cutters; }

    /// The instanced group in whose aggregate an object's, a group's or a copy's items lie.
    std::uint32_t home_of(const Scene& scene, Id owner) const { return context_of(scene, owner).home; }

    /// Nothing for an object that is not drawn in its own place.
    std::optional<Item> item_of(const Scene& scene, std::uint32_t object) const;

    /// Of a group or a copy. A flattened group has none: its members have their own.
    std::vector<Item> items_of(const Scene& scene, Id owner) const;

    /// The objects, groups and copies that have this instanced group as their home. For `no_group`, only the groups and
    /// copies.
    std::vector<Id> owners_in(const Scene& scene, std::uint32_t home) const;

    /// Calls `visit` for each place where a light or an object is drawn: its own, and one for each copy.
    void for_each_place(const Scene& scene, Id id, const std::function<void(const Place&)>& visit) const;

    /// Whether an object or a copy, or any group that it is in, is among some ids, which are in order.
    bool is_among(Id id, std::span<const Id> ids) const;

  private:
    /// Where the members of a group go.
    struct Context {
        std::uint32_t home = no_group;
        std::optional<Transform> transform;
        bool is_shown = true;
    };

    /// A group's or a copy's line, as it was last compiled.
    struct Line {
        std::uint32_t parent = no_group;
        std::uint32_t source = no_group;  ///< The group that it draws.
        std::optional<Pose> pose;         ///< None for an empty slot.
    };

    /// What a group holds, at any depth.
    struct Summary {
        std::size_t size = 0;  ///< How many objects, groups and copies it draws.
        int height = 0;
        bool has_cutters = false;           ///< Among its own members.
        bool is_clipped_away = false;       ///< One of its clips has no size, so nothing of it is left.
        bool has_fixed_patterns = false;    ///< Checks or images that would not grow with their shapes.
        bool has_terrain = false;           ///< Which cannot be tilted.
        std::vector<std::uint32_t> planes;  ///< Among its own members, in order.
    };

    struct Entry : Line, Summary {
        bool is_stale = false;  ///< Its summary must be worked out again.
        bool moves = false;     ///< It or a copy has keys, or has been moved.
        bool is_instanced = false;
        bool leaves_planes_out = false;  ///< Its own planes are flattened all the same, so that it has a box.
        Context context;
    };

    /// Keys may take a scale through numbers too small for float32 to invert.
    static bool has_no_size(const Pose& pose) { return std::min({pose.scale.x, pose.scale.y, pose.scale.z}) < 1e-12; }

    /// The groups that an edit bears on directly.
    struct Touched {
        std::set<std::uint32_t> contents;  ///< A member has changed, come or gone.
        std::set<std::uint32_t> lines;     ///< Their own line or a copy's has changed.
        std::set<std::uint32_t> moved;     ///< They are flattened, and their members go elsewhere.
    };

    struct Presence {
        MemberRole role;
        bool is_hidden;
    };

    static Presence presence_of(const Scene& scene, Id id);

    bool is_owner(Id id) const;
    void add_planes_left_out(std::uint32_t group, std::vector<Id>& owners) const;
    std::uint32_t parent_of(Id id) const;
    std::uint32_t source_of(Id id) const { return id.kind == Id::Kind::group ? id.index : copies_[id.index].source; }
    void note_element(const Scene& scene, Id id);
    Touched note_changes(const Scene& scene, std::span<const Id> changed);
    void note_keys(const Scene& scene);
    void mark_stale(const Scene& scene, std::uint32_t group, std::vector<std::uint32_t>& stale, Changes& changes);
    const Summary& summarised(const Scene& scene, std::uint32_t group);
    void add_to_summary(const Scene& scene, Id member, Summary& summary);
    bool copies_are_few() const;
    bool decide(const Scene& scene, std::uint32_t group);
    void place_groups(const Scene& scene, std::vector<std::uint32_t> groups);
    void add_members(const Scene& scene, std::set<std::uint32_t> groups, std::vector<Id>& owners);
    void sort_inner_first(std::vector<std::uint32_t>& groups) const;
    Context flattened_context(const Scene& scene, std::uint32_t group) const;
    Context context_of(const Scene& scene, Id owner) const;
    void add_items(const Scene& scene, Id id, Item item, std::vector<Item>& items) const;

    std::vector<Entry> groups_;
    std::vector<Line> copies_;
    std::vector<std::uint32_t> object_parents_;  ///< It ends after the last object that is in a group.
    bool flattens_copies_ = true;
};

}  // namespace minirt
