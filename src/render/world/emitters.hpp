#pragma once

#include <optional>
#include <vector>

#include "render/world/world.hpp"

namespace minirt {

/// The fields of a light tree's node, for each child.
namespace light_row {
inline constexpr int centre = 0;
inline constexpr int half_size = 3;
inline constexpr int power = 6;
inline constexpr int child = 7;  ///< Another node, or `leaf_bit` and an emitter's index.
inline constexpr int count = 8;
}  // namespace light_row

/// The glowing primitives that the path tracer aims at, and the light tree over them, all measured from the origin of
/// the world's tree. What is left out still lights the scene, but only when a bounce happens to hit it.
class EmitterTable {
  public:
    static constexpr std::size_t max_count = 1 << 20;

    explicit EmitterTable(const World& world);

    std::vector<EmitterData> emitters;
    Blocks nodes;
    NodeRef root = 0;
    std::vector<std::uint32_t> leaf_slots;    ///< Each emitter's place in the tree.
    std::vector<std::uint32_t> parent_slots;  ///< Each node's, in their order.

    /// The index of the emitter that is this primitive of the space with this id, if there is one.
    std::optional<std::uint32_t> find(std::uint32_t space, Primitive primitive) const;

  private:
    void build_tree(int width);
    float copy_node(const Bvh& bvh, NodeRef node);
};

}  // namespace minirt
