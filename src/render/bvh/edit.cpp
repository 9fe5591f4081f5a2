#include <limits>

#include "render/bvh/bvh.hpp"

namespace minirt {
namespace {

/// The child under which a new box adds the least area for rays to meet.
int cheapest_slot(const Node& node, const Aabb& box) {
    int best = 0;
    float least = std::numeric_limits<float>::infinity();
    for (int slot = 0; slot < node.count; ++slot) {
        const float before = is_leaf(node.links[slot]) ? 0 : node.box(slot).area();
        const float cost = joined(node.box(slot), box).area() - before;
        if (cost < least) {
            least = cost;
            best = slot;
        }
    }
    return best;
}

}  // namespace

void Bvh::insert(Link leaf, const Aabb& box) { bounds_ = insert_below(0, leaf, box); }

void Bvh::remove(Link leaf, const Float4& inside) { bounds_ = remove_below(0, leaf, inside).value_or(bounds_); }

Aabb Bvh::insert_below(Link node, Link leaf, const Aabb& box) {
    if (nodes_[node].count < Node::width) {
        nodes_[node].set(nodes_[node].count++, box, leaf);
        return nodes_[node].finish();
    }
    const int slot = cheapest_slot(nodes_[node], box);
    Link child = nodes_[node].links[slot];
    if (is_leaf(child)) {
        const Link pair = new_node();
        insert_below(pair, child, nodes_[node].box(slot));
        child = pair;
    }
    const Aabb grown = insert_below(child, leaf, box);
    nodes_[node].set(slot, grown, child);
    return nodes_[node].finish();
}

std::optional<Aabb> Bvh::remove_below(Link node, Link leaf, const Float4& inside) {
    Node& parent = nodes_[node];
    for (int slot = 0; slot < parent.count; ++slot) {
        const Link link = parent.links[slot];
        if (link == leaf) {
            --parent.count;
            parent.set(slot, parent.box(parent.count), parent.links[parent.count]);
            parent.links[parent.count] = 0;
            return parent.finish();
        }
        if (is_leaf(link) || !parent.box(slot).contains(inside)) continue;
        if (const std::optional<Aabb> shrunk = remove_below(link, leaf, inside)) {
            const bool lone_child = nodes_[link].count == 1;
            parent.set(slot, *shrunk, lone_child ? nodes_[link].links[0] : link);
            if (lone_child) spare_nodes_.push_back(link);
            return parent.finish();
        }
    }
    return std::nullopt;
}

Link Bvh::new_node() {
    if (spare_nodes_.empty()) {
        spare_nodes_.push_back(static_cast<Link>(nodes_.size()));
        nodes_.emplace_back();
    }
    const Link node = spare_nodes_.back();
    spare_nodes_.pop_back();
    nodes_[node].clear();
    return node;
}

}  // namespace minirt
