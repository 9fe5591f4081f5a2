#pragma once

#include <cstdint>

namespace minirt {

/// A child of a node: another node's first slot or, with `leaf_bit` set, a number that only the tree's owner
/// understands.
using NodeRef = std::uint32_t;
inline constexpr NodeRef leaf_bit = 0x80000000;

/// The first node of every tree has no children. Unused slots refer to it, and have an empty box.
inline constexpr NodeRef empty_node = 0;

inline bool is_leaf(NodeRef ref) { return (ref & leaf_bit) != 0; }

/// A node is one block of `Blocks`, with a slot for each child, so that one vector operation tests them all.
namespace node_row {

constexpr int low(int axis) { return 2 * axis; }
constexpr int high(int axis) { return 2 * axis + 1; }
inline constexpr int child = 6;

/// Six lists of the slots, sorted by their centres along -x, +x, -y, +y, -z and +z. Each has four bits of each word.
inline constexpr int order = 7;
constexpr int order_shift(int axis, bool ascending) { return 8 * axis + (ascending ? 4 : 0); }

inline constexpr int count = 8;

}  // namespace node_row
}  // namespace minirt
