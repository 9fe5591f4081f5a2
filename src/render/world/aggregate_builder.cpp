#include "render/world/aggregate_builder.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "render/world/parallel.hpp"

namespace minirt {
namespace {

/// Calls `use(item, bounds)` for a few hundred items that have boxes, spread evenly through the list.
template <class Use>
void sample_items(const ItemCompiler& compiler, const ItemList& items, const Use& use) {
    for (std::size_t n = 0; n < items.size; n += items.size / 255 + 1) {
        const std::optional<Item> item = items.item(n);
        if (!item || compiler.is_empty(*item)) continue;
        if (const std::optional<Bounds> bounds = compiler.bounds_of(*item)) use(*item, *bounds);
    }
}

/// The median, which one object far from the rest cannot drag away.
dvec3 median_position(const ItemCompiler& compiler, const ItemList& items) {
    std::vector<dvec3> places;
    sample_items(compiler, items, [&](const Item& /*item*/, const Bounds& box) { places.push_back(box.centre()); });
    dvec3 middle{};
    for (int axis = 0; axis < 3 && !places.empty(); ++axis) {
        std::ranges::sort(places, {}, [axis](const dvec3& place) { return place[axis]; });
        middle[axis] = places[places.size() / 2][axis];
    }
    return middle;
}

/// Decides which `tr` lines are packed in float32. The others keep double precision, which is worth its cost in a
/// scene with few of them, and for those that are huge or far from the rest.
class TrianglePacking {
  public:
    TrianglePacking(const ItemCompiler& compiler, const ItemList& items) {
        std::vector<double> sizes;
        sample_items(compiler, items, [&](const Item& item, const Bounds& box) {
            if (compiler.is_plain_triangle(item)) sizes.push_back(length(box.size()));
        });
        std::ranges::sort(sizes);
        if (sizes.size() >= least_count) max_size_ = std::min(max_relative_size * sizes[sizes.size() / 2], 1e10);
    }

    bool suits(const Aabb& box) const {
        const float size = box.longest_side();
        return size > 1e-10F && size < max_size_ && box.max_distance_from({}) < max_relative_distance * size;
    }

  private:
    static constexpr std::size_t least_count = 64;
    static constexpr double max_relative_size = 64;
    static constexpr float max_relative_distance = 1 << 14;
    double max_size_ = 0;
};

Bounds overlap_of(const Bounds& a, const Bounds& b) { return {max(a.low, b.low), min(a.high, b.high)}; }
bool is_inverted(const Bounds& bounds) { return any(greaterThan(bounds.low, bounds.high)); }

/// The box around the parts, within those of the clips. It has a margin, so that faces flush with it are inside.
std::optional<Bounds> bounds_after_cuts(const ItemCompiler& compiler, const ItemList& items) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    constexpr Bounds all{dvec3(-endless), dvec3(endless)};
    constexpr Bounds none{all.high, all.low};
    Bounds parts = none;
    Bounds clips = all;
    for (std::uint32_t n = 0; n < items.size; ++n) {
        const std::optional<Item> item = items.item(n);
        if (!item || item->role == MemberRole::cut) continue;
        const Bounds bounds = compiler.is_empty(*item) ? none : compiler.bounds_of(*item).value_or(all);
        if (item->role == MemberRole::part) parts = joined(parts, bounds);
        if (item->role == MemberRole::clip) clips = overlap_of(clips, bounds);
    }
    const Bounds left = overlap_of(parts, clips);
    if (is_inverted(left)) return none;
    const double margin = 1e-3 * length(left.size());
    return margin < endless ? std::optional(Bounds{left.low - margin, left.high + margin}) : std::nullopt;
}

/// Until the tree gives the order, a slot's primitive has only its tag. Items with no box, and those that are left out,
/// are marked by their reference's `leaf_group`.
constexpr int has_no_box = -1;
constexpr int left_out = -2;

LargeVector<PrimRef> references_to(const ItemCompiler& compiler, const ItemList& items, std::uint32_t home,
                                   const Aggregate& aggregate) {
    const TrianglePacking packing(compiler, items);
    LargeVector<PrimRef> references(items.size);
    parallel_for_each_index(items.size, [&](std::uint32_t n) {
        references[n] = PrimRef::of({}, n, left_out);
        const std::optional<Item> item = items.item(n);
        if (!item || compiler.is_empty(*item)) return;
        std::optional<Bounds> bounds = compiler.bounds_of(*item);
        if (aggregate.cut_bounds) {
            const Bounds within = overlap_of(bounds.value_or(*aggregate.cut_bounds), *aggregate.cut_bounds);
            if (is_inverted(within)) return;
            if (bounds) bounds = within;
        }
        const Aabb box = Aabb::around(bounds.value_or(Bounds{}), aggregate.bvh_origin);
        const bool packs = compiler.is_plain_triangle(*item) && packing.suits(box);
        const Primitive primitive = Primitive::of(packs ? Primitive::triangles_tag : compiler.tag_of(*item), 0);
        (items.slot(n) = {.primitive = primitive, .home = home, .is_present = true}).set_box(box);
        references[n] = PrimRef::of(box, n, !bounds ? has_no_box : primitive.is_packed() ? int(primitive.tag()) : 0);
    });
    return references;
}

void start_afresh(const ItemCompiler& compiler, const ItemList& items, Aggregate& aggregate) {
    Aggregate fresh(aggregate.triangles.width());
    fresh.bvh_origin = aggregate.bvh.empty() ? median_position(compiler, items) : aggregate.bvh_origin;
    fresh.is_group = aggregate.is_group;
    fresh.has_cutters = aggregate.has_cutters;
    if (fresh.has_cutters) fresh.cut_bounds = bounds_after_cuts(compiler, items);
    if (!fresh.is_group) fresh.features = aggregate.features;
    aggregate = std::move(fresh);
}

/// The primitives are in the tree's order, so each item's is a cache miss, which starts a few items ahead.
void store_items(const ItemCompiler& compiler, const ItemList& items, std::uint32_t home, Aggregate& aggregate) {
    constexpr std::uint32_t lead = 6;
    const auto is_placed = [&](const ItemSlot& slot) { return slot.is_present && slot.home == home; };
    parallel_for_each_index(items.size, [&](std::uint32_t n) {
        const ItemSlot& later = items.slot(std::min<std::size_t>(n + lead, items.size - 1));
        if (is_placed(later)) aggregate.prefetch(later.primitive);
        const std::optional<Item> item = items.item(n);
        if (const ItemSlot& slot = items.slot(n); item && slot.is_present)
            compiler.store(*item, slot.primitive, aggregate);
    });
}

}  // namespace

void build_aggregate(const ItemCompiler& compiler, const ItemList& items, std::uint32_t home, Aggregate& aggregate) {
    start_afresh(compiler, items, aggregate);
    LargeVector<PrimRef> references = references_to(compiler, items, home, aggregate);
    std::erase_if(references, [&](const PrimRef& reference) {
        if (reference.leaf_group() != has_no_box) return reference.leaf_group() == left_out;
        ItemSlot& slot = items.slot(reference.id());
        aggregate.planes.push_back(slot.primitive = aggregate.allocate(slot.primitive.tag(), 1));
        return true;
    });
    aggregate.bvh = Bvh(aggregate.triangles.width(), references, [&](std::span<const PrimRef> members) {
        const int group = members[0].leaf_group();
        const Primitive leaf =
            aggregate.allocate(group != 0 ? group : items.slot(members[0].id()).primitive.tag(), members.size());
        for (std::uint32_t n = 0; n < members.size(); ++n) {
            ItemSlot& slot = items.slot(members[n].id());
            slot.primitive = leaf.member(n);
            slot.shares_leaf = members.size() > 1;
        }
        return leaf.ref;
    });
    references = {};
    aggregate.commit();
    store_items(compiler, items, home, aggregate);
    for (std::uint32_t n = 0; n < items.size && aggregate.is_group; ++n) {
        const std::optional<Item> item = items.item(n);
        if (!item || !items.slot(n).is_present) continue;
        aggregate.features |= compiler.features_of(*item);
        if (item->role == MemberRole::clip) aggregate.clips.push_back(items.slot(n).primitive);
    }
}

void insert_item(const ItemCompiler& compiler, const Item& item, ItemSlot& slot, Aggregate& aggregate) {
    if (compiler.is_empty(item)) return;
    if (!slot.primitive || slot.primitive.tag() != compiler.tag_of(item)) {
        slot.primitive = aggregate.allocate(compiler.tag_of(item), 1);
        aggregate.commit();
    }
    slot.is_present = true;
    compiler.store(item, slot.primitive, aggregate);
    aggregate.features |= compiler.features_of(item);
    const std::optional<Bounds> bounds = compiler.bounds_of(item);
    if (!bounds) return aggregate.planes.push_back(slot.primitive);
    const Aabb box = Aabb::around(*bounds, aggregate.bvh_origin);
    slot.set_box(box);
    aggregate.bvh.insert(slot.primitive.ref, box);
}

void remove_item(ItemSlot& slot, Aggregate& aggregate) {
    if (!slot.is_present) return;
    slot.is_present = false;
    if (slot.shares_leaf) {
        aggregate.erase(slot.primitive);
        slot = {};
    } else if (slot.primitive.is_packed() || std::erase(aggregate.planes, slot.primitive) == 0) {
        aggregate.bvh.remove(slot.primitive.ref, to_float4(slot.inside_box));
    }
}

}  // namespace minirt
