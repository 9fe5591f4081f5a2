#include <limits>

#include "render/bvh/bvh.hpp"

namespace minirt {

void Bvh::insert(NodeRef leaf, const Aabb& box) { bounds_ = insert_below(root(), leaf, box); }

void Bvh::remove(NodeRef leaf, const Float4& inside) { bounds_ = remove_below(root(), leaf, inside).value_or(bounds_); }

/// The child under which a new box adds the least area for rays to hit.
std::uint32_t Bvh::cheapest_slot(NodeRef node, const Aabb& new_box) const {
    std::uint32_t best = node;
    float least = std::numeric_limits<float>::infinity();
    for (std::uint32_t slot = node; slot < node + nodes_.width(); ++slot) {
        Aabb grown = box(slot);
        const float before = is_leaf(child(slot)) ? 0 : grown.half_area();
        grown.grow(new_box);
        if (const float cost = grown.half_area() - before; cost < least) {
            least = cost;
            best = slot;
        }
    }
    return best;
}

Aabb Bvh::insert_below(NodeRef node, NodeRef leaf, const Aabb& leaf_box) {
    if (const int count = child_count(node); count < nodes_.width()) {
        set_child(node + count, leaf_box, leaf);
        return refit(node);
    }
    const std::uint32_t slot = cheapest_slot(node, leaf_box);
    NodeRef parent = child(slot);
    if (is_leaf(parent)) {
        parent = new_node();
        set_child(parent, box(slot), child(slot));
    }
    set_child(slot, insert_below(parent, leaf, leaf_box), parent);
    return refit(node);
}

std::optional<Aabb> Bvh::remove_below(NodeRef node, NodeRef leaf, const Float4& inside) {
    for (std::uint32_t slot = node, end = node + child_count(node); slot < end; ++slot) {
        const NodeRef ref = child(slot);
        if (ref == leaf) {
            set_child(slot, box(end - 1), child(end - 1));
            set_child(end - 1, {}, empty_node);
            return refit(node);
        }
        if (is_leaf(ref) || !box(slot).overlaps({inside, inside})) continue;
        if (const std::optional<Aabb> shrunk = remove_below(ref, leaf, inside)) {
            const bool is_needed = child_count(ref) > 1;
            set_child(slot, *shrunk, is_needed ? ref : child(ref));
            if (!is_needed) spare_nodes_.push_back(ref);
            return refit(node);
        }
    }
    return std::nullopt;
}

NodeRef Bvh::new_node() {
    if (spare_nodes_.empty()) {
        spare_nodes_.push_back(nodes_.allocate(nodes_.width()));
        nodes_.commit();
    }
    const NodeRef node = spare_nodes_.back();
    spare_nodes_.pop_back();
    clear(node);
    return node;
}

}  // namespace minirt
