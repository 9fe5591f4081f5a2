#pragma once

// Reading the world's blocks, a row at a time.

#include <algorithm>

#include "render/kernel/accel/ray_stream.hpp"
#include "render/kernel/shapes/triangle.hpp"
#include "render/world/aggregate.hpp"

KERNEL_NAMESPACE_BEGIN

/// A node has as many children as a vector has lanes, and a leaf as many spheres or triangles.
inline constexpr int bvh_width = std::max(lanes, 4);

/// More primitives than this do not stay in the cache, so traversal fetches them ahead.
inline constexpr std::size_t cached_primitives = 50'000;

/// One block, from any slot of it on.
class BlockRows {
  public:
    KERNEL explicit BlockRows(const float* first) : first_(first) {}

    /// A row, from this slot on.
    KERNEL Float row(std::size_t index) const { return load(first_ + index * bvh_width); }
    KERNEL Int words(std::size_t index) const { return as_int(row(index)); }
    KERNEL Vec3 vec3_row(std::size_t index) const { return {row(index), row(index + 1), row(index + 2)}; }

    /// This slot's own value.
    KERNEL float value(std::size_t index) const { return first_[index * bvh_width]; }
    KERNEL std::uint32_t word(std::size_t index) const { return std::bit_cast<std::uint32_t>(value(index)); }
    KERNEL Vec3 vec3_value(std::size_t index) const { return {value(index), value(index + 1), value(index + 2)}; }

    KERNEL BlockRows from_lane(std::size_t lane) const { return BlockRows(first_ + lane); }
    KERNEL const float* data() const { return first_; }

  private:
    const float* first_;
};

/// `Blocks` whose width and number of rows are known to the compiler.
template <int rows>
class BlockReader {
  public:
    KERNEL explicit BlockReader(const Blocks& blocks) : data_(blocks.data()) {}

    /// From the start of the block that holds a slot.
    KERNEL BlockRows block(std::size_t slot) const {
        return BlockRows(data_ + (slot & -std::size_t{bvh_width}) * rows);
    }
    KERNEL BlockRows at(std::size_t slot) const { return block(slot).from_lane(slot % bvh_width); }
    KERNEL void prefetch_block(std::size_t slot) const {
        prefetch(block(slot).data(), sizeof(float) * rows * bvh_width);
    }

    /// Some rows for a slot in each lane. Neighbouring rays mostly want the same block, so this beats a gather.
    template <int first_row, int count>
    KERNEL std::array<Float, count> gather_rows(Int slots, Mask mask) const {
        std::array<Float, count> result;
        result.fill(0.0F);
        const Int lane = slots & (lanes - 1U);
        for_each_distinct(slots - lane, mask, [&](std::uint32_t first, Mask same) KERNEL_LAMBDA {
            const BlockRows source = at(first);
#pragma GCC unroll 12
            for (int n = 0; n < count; ++n)
                result[n] = select(same, permute(source.row(first_row + n), lane), result[n]);
        });
        return result;
    }

  private:
    const float* data_;
};

using NodeReader = BlockReader<node_row::count>;
using SphereReader = BlockReader<sphere_row::count>;
using TriangleReader = BlockReader<triangle_row::count>;

/// The slots of its block that a packed leaf takes.
KERNEL Bits slots_of(Primitive leaf) { return ((1U << leaf.packed_count()) - 1) << (leaf.index() % bvh_width); }

KERNEL Int slots_of(Int leaves) {
    const Int last = (leaves >> Primitive::index_bits) & (Primitive::spheres_tag - 1);
    return ((Int(2U) << last) - 1U) << (leaves & (bvh_width - 1U));
}

/// The primitive in one slot of a packed leaf's block.
KERNEL Primitive primitive_in(Primitive leaf, std::uint32_t lane) {
    return leaf.member(lane - leaf.index() % bvh_width);
}

/// A triangle in each lane. `offset` is where the render origin is in the tree's space.
KERNEL Triangles triangles_in(BlockRows block, const Vec3& offset) {
    return {block.vec3_row(triangle_row::a) - offset, block.vec3_row(triangle_row::ab),
            block.vec3_row(triangle_row::ac), block.row(triangle_row::size)};
}

/// One triangle, in every lane.
KERNEL Triangles triangle_at(BlockRows slot, const Vec3& offset) {
    return {slot.vec3_value(triangle_row::a) - offset, slot.vec3_value(triangle_row::ab),
            slot.vec3_value(triangle_row::ac), slot.value(triangle_row::size)};
}

/// An axis-aligned box in each lane.
struct Boxes {
    Vec3 low;
    Vec3 high;

    KERNEL static Boxes empty() { return {Vec3(infinity), Vec3(-infinity)}; }
    KERNEL static Boxes of(const Aabb& box) {
        return {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
    }
    KERNEL Boxes grown(const Vec3& point) const { return {min(low, point), max(high, point)}; }
    KERNEL Boxes grown(Mask mask, const Vec3& point) const {
        return {select(mask, min(low, point), low), select(mask, max(high, point), high)};
    }
};

/// `read(row)` is `BlockRows::row` for all of a node's children, or `BlockRows::value` for one.
template <class Read>
KERNEL Boxes boxes_from(const Read& read) {
    using namespace node_row;
    return {{read(low(0)), read(low(1)), read(low(2))}, {read(high(0)), read(high(1)), read(high(2))}};
}

KERNEL Boxes child_boxes(BlockRows node) {
    return boxes_from([&](int row) KERNEL_LAMBDA { return node.row(row); });
}
KERNEL Boxes child_box(BlockRows slot) {
    return boxes_from([&](int row) KERNEL_LAMBDA { return slot.value(row); });
}

/// `leaf_bit` is the sign.
KERNEL Mask are_leaves(Int refs) { return signed_less(refs, 0U); }

KERNEL Bits used_slots(BlockRows node) {
    return test_each<bvh_width>([&](int i) { return node.from_lane(i).words(node_row::child) != empty_node; });
}

KERNEL_NAMESPACE_END
