#include <array>

#include "render/bvh/bvh.hpp"

namespace minirt {

Aabb Bvh::box(std::uint32_t slot) const {
    const auto corner = [&](int (*row)(int)) {
        return Float4{nodes_.at(slot, row(0)), nodes_.at(slot, row(1)), nodes_.at(slot, row(2)), 0};
    };
    return {corner(node_row::low), corner(node_row::high)};
}

int Bvh::child_count(NodeRef node) const {
    int count = 0;
    while (count < nodes_.width() && child(node + count) != empty_node) ++count;
    return count;
}

void Bvh::set_child(std::uint32_t slot, const Aabb& box, NodeRef child) {
    for (int axis = 0; axis < 3; ++axis) {
        nodes_.at(slot, node_row::low(axis)) = box.low[axis];
        nodes_.at(slot, node_row::high(axis)) = box.high[axis];
    }
    nodes_.set_word(slot, node_row::child, child);
}

void Bvh::clear(NodeRef node) {
    for (int n = 0; n < nodes_.width(); ++n) set_child(node + n, {}, empty_node);
}

Aabb Bvh::refit(NodeRef node) {
    const int width = nodes_.width();
    std::array<std::uint32_t, max_block_width> order{};
    for (int axis = 0; axis < 3; ++axis) {
        std::array<float, max_block_width> key{};
        for (int n = 0; n < width; ++n)
            key[n] = nodes_.at(node + n, node_row::low(axis)) + nodes_.at(node + n, node_row::high(axis));
        // Counting the smaller keys sorts without a branch.
        std::array<int, max_block_width> rank{};
        for (int other = 0; other < width; ++other) {
            for (int n = 0; n < max_block_width; ++n)
                rank[n] += int(key[other] < key[n]) | (int(key[other] == key[n]) & int(other < n));
        }
        for (int n = 0; n < width; ++n) {
            order[rank[n]] |= n << node_row::order_shift(axis, true);
            order[width - 1 - rank[n]] |= n << node_row::order_shift(axis, false);
        }
    }
    Aabb all;
    for (int n = 0; n < width; ++n) {
        nodes_.set_word(node + n, node_row::order, order[n]);
        all.grow(box(node + n));
    }
    return all;
}

void Bvh::walk_below(NodeRef node, const std::function<bool(NodeRef, const Aabb&)>& visit) const {
    for (std::uint32_t slot = node, end = node + child_count(node); slot < end; ++slot) {
        if (visit(child(slot), box(slot)) && !is_leaf(child(slot))) walk_below(child(slot), visit);
    }
}

}  // namespace minirt
