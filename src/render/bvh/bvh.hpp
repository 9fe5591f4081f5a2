#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "render/bvh/aabb.hpp"
#include "render/bvh/blocks.hpp"
#include "render/bvh/node.hpp"

namespace minirt {

/// A bounding volume hierarchy. It knows boxes, not shapes. A node has up to `width` children, and a leaf up to
/// `width` primitives.
class Bvh {
  public:
    /// Turns some primitives into a leaf. It is called on one thread, neighbours in space one after the other.
    using MakeLeaf = std::function<NodeRef(std::span<const PrimRef> primitives)>;

    Bvh() = default;

    /// Leaves `primitives` in the order of the leaves. A leaf has at most `leaf_size` of them: a power of two up to
    /// `width`.
    Bvh(int width, int leaf_size, std::span<PrimRef> primitives, const MakeLeaf& make_leaf);
    Bvh(int width, std::span<PrimRef> primitives, const MakeLeaf& make_leaf)
        : Bvh(width, width, primitives, make_leaf) {}

    const Blocks& nodes() const { return nodes_; }
    NodeRef root() const { return nodes_.width(); }
    std::size_t node_count() const { return nodes_.slot_count() / nodes_.width() - 1; }
    bool empty() const { return child(root()) == empty_node; }
    const Aabb& bounds() const { return bounds_; }
    NodeRef child(std::uint32_t slot) const { return nodes_.word(slot, node_row::child); }
    Aabb box(std::uint32_t slot) const;

    /// The median size of the primitives that the tree was built with.
    float primitive_size() const { return primitive_size_; }

    void insert(NodeRef leaf, const Aabb& leaf_box);

    /// `inside` is any point of the box that the leaf was given.
    void remove(NodeRef leaf, const Float4& inside);

    /// Calls `visit(ref, box)` for each child of the root, and goes on below each node for which it returns true.
    void walk(const std::function<bool(NodeRef, const Aabb&)>& visit) const { walk_below(root(), visit); }

  private:
    class Builder;

    struct Child {
        Aabb box;
        NodeRef ref;
    };

    int child_count(NodeRef node) const;
    void set_child(std::uint32_t slot, const Aabb& box, NodeRef child);
    void clear(NodeRef node);

    /// Sorts a node's children again after `set_child`, and returns the box around them.
    Aabb refit(NodeRef node);

    void walk_below(NodeRef node, const std::function<bool(NodeRef, const Aabb&)>& visit) const;
    std::optional<std::uint32_t> cheapest_slot(NodeRef node, const Aabb& new_box) const;

    /// These two return the node's new sibling if it had to split. The node itself then needs `refit`.
    std::optional<Child> insert_below(NodeRef node, const Child& leaf);
    std::optional<Child> add_child(NodeRef node, const Child& added);

    std::optional<Aabb> remove_below(NodeRef node, NodeRef leaf, const Float4& inside);
    NodeRef new_node();

    Blocks nodes_;
    std::vector<NodeRef> spare_nodes_;
    Aabb bounds_;
    float primitive_size_ = 0;
};

}  // namespace minirt
