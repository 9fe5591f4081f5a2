#pragma once

#include <functional>

#include "render/world/items.hpp"

namespace minirt {

/// Where an item has been put.
struct ItemSlot {
    static constexpr std::uint32_t root = (1U << 30) - 1;

    Primitive primitive;
    glm::vec3 inside_box;     ///< Leads the tree to its leaf.
    std::uint32_t home : 30;  ///< A group's index, or `root`.
    bool is_present : 1;
    bool shares_leaf : 1;

    void set_box(const Aabb& box) { inside_box = {box.centre()[0], box.centre()[1], box.centre()[2]}; }
};

/// Items by number, for an aggregate that may have millions. A number may have no item.
struct ItemList {
    std::size_t size;
    std::function<std::optional<Item>(std::uint32_t)> item;
    std::function<ItemSlot&(std::uint32_t)> slot;
};

/// Builds an aggregate's tree and primitives afresh, and fills the slots of the items that it takes. If it had any
/// before, it keeps its origin. With cutters, it takes only the items that reach what those leave.
void build_aggregate(const ItemCompiler& compiler, const ItemList& items, std::uint32_t home, Aggregate& aggregate);

/// Adds one item. The slot's primitive is used again if it is of the right kind.
void insert_item(const ItemCompiler& compiler, const Item& item, ItemSlot& slot, Aggregate& aggregate);

/// An item that was alone in its leaf keeps its primitive, for when it comes back.
void remove_item(ItemSlot& slot, Aggregate& aggregate);

}  // namespace minirt
