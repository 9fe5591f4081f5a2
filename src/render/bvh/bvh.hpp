#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "render/bvh/aabb.hpp"
#include "render/world/large_vector.hpp"

namespace minirt {

/// A child of a node: another node's index or, with `leaf_bit` set, a number that only the tree's owner understands.
using Link = std::uint32_t;
inline constexpr Link leaf_bit = 0x80000000;

inline bool is_leaf(Link link) { return (link & leaf_bit) != 0; }

/// The children's boxes lie side by side, so that one vector operation tests many.
struct alignas(64) Node {
    static constexpr int width = 16;
    template <class T>
    using Each = std::array<T, width>;

    std::array<Each<float>, 6> faces;         ///< The low x, y and z, and then the high.
    Each<Link> links;                         ///< Zero from `count` on.
    std::array<Each<std::uint8_t>, 3> order;  ///< The slots sorted along each axis, to visit near children first.
    int count;

    Aabb box(int slot) const {
        return {Float4{faces[0][slot], faces[1][slot], faces[2][slot], 0},
                Float4{faces[3][slot], faces[4][slot], faces[5][slot], 0}};
    }

    void clear();
    void set(int slot, const Aabb& box, Link link);

    /// Brings `order` up to date after `set`, and returns the box around the children.
    Aabb finish();
};

/// A bounding volume hierarchy with one thing in each leaf. It knows boxes, not shapes.
class Bvh {
  public:
    struct Item {
        Aabb box;
        std::uint32_t label;
    };

    /// Turns a label into a leaf. It is called once for each item, neighbours in space one after the other.
    using MakeLeaf = std::function<Link(std::uint32_t label)>;

    Bvh();
    Bvh(std::span<Item> items, const MakeLeaf& make_leaf);

    /// The root comes first.
    const Node* nodes() const { return nodes_.data(); }
    const Aabb& bounds() const { return bounds_; }
    bool empty() const { return nodes_[0].count == 0; }
    std::size_t node_count() const { return nodes_.size(); }

    /// The median size of the leaves that the tree was built with.
    float grain() const { return grain_; }

    void insert(Link leaf, const Aabb& box);

    /// `inside` is any point of the box that the leaf was given.
    void remove(Link leaf, const Float4& inside);

  private:
    Aabb insert_below(Link node, Link leaf, const Aabb& box);
    std::optional<Aabb> remove_below(Link node, Link leaf, const Float4& inside);
    Link new_node();

    LargeVector<Node> nodes_;
    std::vector<Link> spare_nodes_;
    Aabb bounds_;
    float grain_ = 0;
};

}  // namespace minirt
