#include <algorithm>
#include <limits>

#include "render/bvh/bvh.hpp"

namespace minirt {

// As in an R-tree, a node that overflows splits in two, so that the tree grows at the root and stays shallow.
// Guttman, "R-trees: a dynamic index structure for spatial searching", 1984.
void Bvh::insert(NodeRef leaf, const Aabb& leaf_box) {
    if (const std::optional<Child> sibling = insert_below(root(), {leaf_box, leaf})) {
        const NodeRef old_root = new_node();
        for (int n = 0; n < nodes_.width(); ++n) set_child(old_root + n, box(root() + n), child(root() + n));
        clear(root());
        set_child(root(), refit(old_root), old_root);
        set_child(root() + 1, sibling->box, sibling->ref);
    }
    bounds_ = refit(root());
}

void Bvh::remove(NodeRef leaf, const Float4& inside) { bounds_ = remove_below(root(), leaf, inside).value_or(bounds_); }

/// The node below this one to which a new box adds the least area for rays to hit. None if there is no node, or if
/// there is room here and even that one would double.
std::optional<std::uint32_t> Bvh::cheapest_slot(NodeRef node, const Aabb& new_box) const {
    const int count = child_count(node);
    std::optional<std::uint32_t> best;
    float least = std::numeric_limits<float>::infinity();
    for (std::uint32_t slot = node; slot < node + count; ++slot) {
        if (is_leaf(child(slot))) continue;
        Aabb grown = box(slot);
        const float before = grown.half_area();
        grown.grow(new_box);
        const float cost = grown.half_area() - before;
        if (cost >= least || (count < nodes_.width() && cost > before)) continue;
        least = cost;
        best = slot;
    }
    return best;
}

std::optional<Bvh::Child> Bvh::insert_below(NodeRef node, const Child& leaf) {
    const std::optional<std::uint32_t> slot = cheapest_slot(node, leaf.box);
    if (!slot) return add_child(node, leaf);
    const NodeRef below = child(*slot);
    const std::optional<Child> sibling = insert_below(below, leaf);
    set_child(*slot, refit(below), below);
    return sibling ? add_child(node, *sibling) : std::nullopt;
}

std::optional<Bvh::Child> Bvh::add_child(NodeRef node, const Child& added) {
    const int count = child_count(node);
    if (count < nodes_.width()) {
        set_child(node + count, added.box, added.ref);
        return std::nullopt;
    }
    std::vector<Child> children{added};
    for (int n = 0; n < count; ++n) children.push_back({box(node + n), child(node + n)});
    Aabb centres;
    for (const Child& each : children) centres.grow({each.box.centre(), each.box.centre()});
    int axis = 0;
    while (centres.high[axis] - centres.low[axis] < centres.longest_side()) ++axis;
    std::ranges::sort(children, {}, [axis](const Child& each) { return each.box.centre()[axis]; });

    const NodeRef sibling = new_node();
    const int kept = count / 2;
    clear(node);
    for (int n = 0; n <= count; ++n)
        set_child(n < kept ? node + n : sibling + n - kept, children[n].box, children[n].ref);
    return Child{refit(sibling), sibling};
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
