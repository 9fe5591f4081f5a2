#pragma once

#include <map>
#include <span>

#include "render/world/aggregate_builder.hpp"

namespace minirt {

/// Keeps the root and the groups' aggregates in step with a scene's objects, groups and copies.
class ObjectTable {
  public:
    /// The rest of the world. Every mesh must have been prepared in `models`.
    struct Target {
        const Scene& scene;
        std::span<const MaterialData> materials;
        Models& models;
        Aggregate& root;
    };

    void build(const Target& target);

    /// Follows changes to some elements, or their coming or going.
    void update(const Target& target, std::span<const Id> changed);

    const GroupTable& groups() const { return groups_; }

    /// Of an instanced group, into `Models::aggregates`.
    std::uint32_t aggregate_index(std::uint32_t group) const { return aggregate_indices_[group]; }

    bool has_overlapping_glass() const { return overlapping_glass_.has_value(); }

  private:
    ItemCompiler compiler_for(const Target& target) const;
    Aggregate& aggregate_of(const Target& target, std::uint32_t home);
    void make_room(const Scene& scene);
    std::span<ItemSlot> slots_of(Id owner);
    std::vector<ItemSlot>& slot_list_of(Id owner);
    void remove(const Target& target, Id owner, std::uint32_t new_home, const std::set<std::uint32_t>& rebuilt);
    void insert(const Target& target, Id owner, std::uint32_t home);
    void rebuild(const Target& target, std::uint32_t home);
    void find_overlapping_glass(const Target& target, std::span<const Id> changed, bool is_everything);
    bool has_overlapping_glass(const Target& target, Id owner);

    GroupTable groups_;
    LargeVector<ItemSlot> object_slots_;
    std::vector<std::vector<ItemSlot>> group_slots_;
    std::vector<std::vector<ItemSlot>> copy_slots_;
    std::vector<std::uint32_t> aggregate_indices_;
    std::optional<Id> overlapping_glass_;  ///< One owner whose glass overlaps other glass.
};

}  // namespace minirt
