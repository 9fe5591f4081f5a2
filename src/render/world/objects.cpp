#include "render/world/objects.hpp"

#include <algorithm>
#include <utility>

#include "render/world/glass_overlap.hpp"
#include "render/world/parallel.hpp"

namespace minirt {
namespace {

constexpr std::uint32_t no_aggregate = ~0U;

std::uint32_t slot_home(std::uint32_t home) { return home == no_group ? ItemSlot::root : home; }
std::uint32_t home_in(const ItemSlot& slot) { return slot.home == ItemSlot::root ? no_group : slot.home; }

/// Whether building an aggregate afresh is quicker than so many changes to it.
bool is_worth_rebuilding(const Aggregate& aggregate, std::size_t changes) {
    constexpr std::size_t least_changes = 256;
    constexpr std::size_t cost_of_change = 8;
    return changes > least_changes && cost_of_change * changes > aggregate.primitive_count;
}

}  // namespace

void ObjectTable::build(const Target& target) {
    resize_for_editing(object_slots_, std::max(object_slots_.size(), target.scene.objects.size()));
    make_room(target.scene);
    const std::vector<std::uint32_t> instanced = groups_.build(target.scene);
    for (std::uint32_t group = 0; group < aggregate_indices_.size(); ++group) {
        if (aggregate_indices_[group] != no_aggregate && !groups_.is_instanced(group))
            (aggregate_of(target, group) = Aggregate(target.root.triangles.width())).is_group = true;
    }
    for (const std::uint32_t group : instanced) rebuild(target, group);
    rebuild(target, no_group);
    find_overlapping_glass(target, {}, true);
}

void ObjectTable::update(const Target& target, std::span<const Id> changed) {
    GroupTable::Changes changes = groups_.update(target.scene, changed);
    if (changes.is_everything) return build(target);
    make_room(target.scene);
    std::ranges::sort(changes.owners);
    changes.owners.erase(std::unique(changes.owners.begin(), changes.owners.end()), changes.owners.end());

    std::map<std::uint32_t, std::vector<Id>> owners_by_home;
    for (const Id owner : changes.owners) owners_by_home[groups_.home_of(target.scene, owner)].push_back(owner);
    std::set<std::uint32_t> rebuilt;
    changes.groups.push_back(no_group);
    for (const std::uint32_t home : changes.groups) {
        const Aggregate& aggregate = aggregate_of(target, home);
        if (groups_.has_cutters(home) || aggregate.has_cutters || (home != no_group && aggregate.bvh.empty()) ||
            is_worth_rebuilding(aggregate, owners_by_home[home].size()))
            rebuilt.insert(home);
    }
    for (const auto& [home, owners] : owners_by_home) {
        for (const Id owner : owners) remove(target, owner, home, rebuilt);
    }
    for (const std::uint32_t home : changes.groups) {
        if (rebuilt.contains(home)) {
            rebuild(target, home);
            continue;
        }
        for (const Id owner : owners_by_home[home]) insert(target, owner, home);
    }
    find_overlapping_glass(target, changes.owners, false);
}

ItemCompiler ObjectTable::compiler_for(const Target& target) const {
    return {target.scene, target.materials, target.models, aggregate_indices_};
}

Aggregate& ObjectTable::aggregate_of(const Target& target, std::uint32_t home) {
    if (home == no_group) return target.root;
    std::vector<Aggregate>& aggregates = target.models.aggregates;
    if (aggregate_indices_[home] == no_aggregate) {
        aggregate_indices_[home] = aggregates.size();
        aggregates.emplace_back(target.root.triangles.width()).is_group = true;
    }
    return aggregates[aggregate_indices_[home]];
}

void ObjectTable::make_room(const Scene& scene) {
    while (object_slots_.size() < scene.objects.size()) object_slots_.push_back({});
    group_slots_.resize(std::max(group_slots_.size(), scene.groups.size()));
    copy_slots_.resize(std::max(copy_slots_.size(), scene.copies.size()));
    aggregate_indices_.resize(std::max(aggregate_indices_.size(), scene.groups.size()), no_aggregate);
}

std::vector<ItemSlot>& ObjectTable::slot_list_of(Id owner) {
    return (owner.kind == Id::Kind::group ? group_slots_ : copy_slots_)[owner.index];
}

std::span<ItemSlot> ObjectTable::slots_of(Id owner) {
    if (owner.kind != Id::Kind::object) return slot_list_of(owner);
    return owner.index < object_slots_.size() ? std::span(&object_slots_[owner.index], 1) : std::span<ItemSlot>();
}

void ObjectTable::remove(const Target& target, Id owner, std::uint32_t new_home,
                         const std::set<std::uint32_t>& rebuilt) {
    for (ItemSlot& slot : slots_of(owner)) {
        if (!slot.primitive) continue;
        const std::uint32_t home = home_in(slot);
        if (!rebuilt.contains(home)) remove_item(slot, aggregate_of(target, home));
        if (rebuilt.contains(home) || home != new_home) slot = {};
    }
}

void ObjectTable::insert(const Target& target, Id owner, std::uint32_t home) {
    Aggregate& aggregate = aggregate_of(target, home);
    const auto place = [&](const Item& item, ItemSlot& slot) {
        slot.home = slot_home(home);
        insert_item(compiler_for(target), item, slot, aggregate);
    };
    if (owner.kind == Id::Kind::object) {
        if (const std::optional<Item> item = groups_.item_of(target.scene, owner.index))
            place(*item, object_slots_[owner.index]);
        return;
    }
    const std::vector<Item> items = groups_.items_of(target.scene, owner);
    std::vector<ItemSlot>& slots = slot_list_of(owner);
    slots.resize(items.size());
    for (std::size_t n = 0; n < items.size(); ++n) place(items[n], slots[n]);
}

void ObjectTable::rebuild(const Target& target, std::uint32_t home) {
    const Scene& scene = target.scene;
    const bool is_root = home == no_group;
    std::vector<std::uint32_t> objects;  // The root goes through all of the scene's, and needs no list.
    std::vector<std::pair<Item, ItemSlot*>> others;
    for (const Id owner : groups_.owners_in(scene, home)) {
        if (owner.kind == Id::Kind::object) {
            objects.push_back(owner.index);
            continue;
        }
        const std::vector<Item> items = groups_.items_of(scene, owner);
        std::vector<ItemSlot>& slots = slot_list_of(owner);
        slots.assign(items.size(), {});
        for (std::size_t n = 0; n < items.size(); ++n) others.emplace_back(items[n], &slots[n]);
    }
    const std::size_t count = is_root ? scene.objects.size() : objects.size();
    const auto object_at = [&](std::uint32_t n) { return is_root ? n : objects[n]; };
    const auto is_here = [&](std::uint32_t n) {
        return !is_root || groups_.empty() || groups_.home_of(scene, {Id::Kind::object, n}) == no_group;
    };
    parallel_for_each_index(count, [&](std::uint32_t n) {
        if (is_here(n)) object_slots_[object_at(n)] = {};
    });
    const ItemList items{count + others.size(),
                         [&](std::uint32_t n) {
                             if (n >= count) return std::optional(others[n - count].first);
                             return is_here(n) ? groups_.item_of(scene, object_at(n)) : std::nullopt;
                         },
                         [&](std::uint32_t n) -> ItemSlot& {
                             return n < count ? object_slots_[object_at(n)] : *others[n - count].second;
                         }};
    Aggregate& aggregate = aggregate_of(target, home);
    aggregate.has_cutters = groups_.has_cutters(home);
    build_aggregate(compiler_for(target), items, slot_home(home), aggregate);
}

/// A film's frames must not depend on those before, so the answer may also change back.
void ObjectTable::find_overlapping_glass(const Target& target, std::span<const Id> changed, bool is_everything) {
    if ((target.root.features & feature_transmission) == 0) return;
    const auto overlaps = [&](Id owner) {
        return has_overlapping_glass(target, owner) && (overlapping_glass_ = owner);
    };
    if (const std::optional<Id> known = std::exchange(overlapping_glass_, {})) {
        if (overlaps(*known)) return;
        is_everything = true;
    }
    if (std::ranges::any_of(changed, overlaps) || !is_everything) return;
    for (const Id::Kind kind : {Id::Kind::object, Id::Kind::group, Id::Kind::copy}) {
        for (std::uint32_t index = 0, count = slot_count(target.scene, kind); index < count; ++index) {
            if (overlaps({kind, index})) return;
        }
    }
}

bool ObjectTable::has_overlapping_glass(const Target& target, Id owner) {
    const ItemCompiler compiler = compiler_for(target);
    const auto overlaps = [&](const Item& item, const ItemSlot& slot) {
        if (!slot.is_present || (compiler.features_of(item) & feature_transmission) == 0) return false;
        const Aggregate& aggregate = aggregate_of(target, home_in(slot));
        const std::optional<Bounds> bounds = compiler.bounds_of(item);
        return bounds ? overlaps_other_glass(compiler, aggregate, slot.primitive, *bounds)
                      : slot.primitive.is_instance() || aggregate.has_cutters;
    };
    if (owner.kind == Id::Kind::object) {
        const std::optional<Item> item = groups_.item_of(target.scene, owner.index);
        return item && overlaps(*item, object_slots_[owner.index]);
    }
    const std::vector<Item> items = groups_.items_of(target.scene, owner);
    for (std::size_t n = 0; n < items.size(); ++n) {
        if (overlaps(items[n], slot_list_of(owner)[n])) return true;
    }
    return false;
}

}  // namespace minirt
