#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "render/bvh/bvh.hpp"
#include "render/bvh/split.hpp"

namespace minirt {
namespace {

/// Below this many primitives, a subtree is not worth sharing between threads.
constexpr std::size_t least_parallel_size = 2048;

template <class Work>
void for_each_child(int count, std::size_t primitives, const Work& work) {
    if (primitives >= least_parallel_size) return tbb::parallel_for(0, count, work);
    for (int n = 0; n < count; ++n) work(n);
}

float median_size(std::span<const PrimRef> primitives) {
    std::vector<float> sizes;
    for (std::size_t i = 0; i < primitives.size(); i += primitives.size() / 255 + 1)
        sizes.push_back(primitives[i].box.longest_side());
    std::ranges::sort(sizes);
    return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

bool can_share_leaves(std::span<const PrimRef> primitives) {
    const int group = primitives[0].leaf_group();
    const auto in_group = [group](const PrimRef& primitive) { return primitive.leaf_group() == group; };
    return group != 0 && std::ranges::all_of(primitives, in_group);
}

}  // namespace

/// Builds from the top down in three steps: `plan` sorts the primitives into a tree of drafts, the owner makes the
/// leaves, and `write` gives the nodes their boxes.
class Bvh::Builder {
  public:
    Builder(Bvh& bvh, int leaf_size, std::span<PrimRef> primitives, const MakeLeaf& make_leaf)
        : bvh_(bvh),
          width_(bvh.nodes_.width()),
          leaf_size_(leaf_size),
          primitives_(primitives),
          leaf_sizes_(primitives.size()) {
        plan(BuildRecord(primitives));
        leaves_.resize(primitives.size());
        for (std::size_t first = 0; first < primitives.size(); first += leaf_sizes_[first])
            leaves_[first] = make_leaf(leaf_at(first));
        bvh.nodes_.commit(node_of(drafts_.size()));
        bvh.clear(empty_node);
        bvh.bounds_ = write(0);
    }

  private:
    using Records = std::array<BuildRecord, max_block_width>;

    /// A node before it has boxes. A child is another draft's index, or `leaf_bit` and a leaf's first primitive.
    struct Draft {
        std::array<std::uint32_t, max_block_width> children{};
        std::size_t child_count = 0;
        std::size_t primitive_count = 0;
    };

    NodeRef node_of(std::size_t draft) const { return (draft + 1) * width_; }
    std::span<const PrimRef> leaf_at(std::size_t first) const { return primitives_.subspan(first, leaf_sizes_[first]); }

    /// Splits the record that rays will hit most, again and again, while there is one too large for a leaf.
    std::span<BuildRecord> divide(const BuildRecord& whole, Records& records) const {
        const auto priority = [&](const BuildRecord& record) {
            return record.size() > leaf_size_ ? record.box.half_area() : -1;
        };
        records[0] = whole;
        std::size_t count = whole.size() > 0 ? 1 : 0;
        for (; count > 0 && count < width_; ++count) {
            BuildRecord& chosen = *std::ranges::max_element(std::span(records).first(count), {}, priority);
            if (chosen.size() <= leaf_size_) break;
            const bool shares = can_share_leaves(chosen.primitives.first(leaf_size_));
            std::tie(chosen, records[count]) = split(chosen, shares ? static_cast<int>(leaf_size_) : 1);
        }
        return std::span(records).first(count);
    }

    std::uint32_t plan(const BuildRecord& whole) {
        const auto place = drafts_.push_back({.primitive_count = whole.size()});
        Draft& draft = *place;
        Records all;
        const std::span<BuildRecord> records = divide(whole, all);
        std::ranges::sort(records, {}, &BuildRecord::size);
        std::size_t spare_slots = width_ - records.size();
        int subtrees = 0;
        for (const BuildRecord& record : records) {
            if (record.size() <= leaf_size_ && can_share_leaves(record.primitives)) {
                add_leaf(draft, record.primitives);
            } else if (record.size() <= spare_slots + 1) {
                spare_slots -= record.size() - 1;
                for (const PrimRef& primitive : record.primitives) add_leaf(draft, {&primitive, 1});
            } else {
                records[subtrees++] = record;
            }
        }
        for_each_child(subtrees, whole.size(),
                       [&](int n) { draft.children[draft.child_count + n] = plan(records[n]); });
        draft.child_count += subtrees;
        return static_cast<std::uint32_t>(place - drafts_.begin());
    }

    void add_leaf(Draft& draft, std::span<const PrimRef> members) {
        const auto first = static_cast<std::uint32_t>(members.data() - primitives_.data());
        leaf_sizes_[first] = static_cast<std::uint8_t>(members.size());
        draft.children[draft.child_count++] = leaf_bit | first;
    }

    Aabb write(std::uint32_t index) const {
        const Draft& draft = drafts_[index];
        const NodeRef node = node_of(index);
        bvh_.clear(node);
        for_each_child(static_cast<int>(draft.child_count), draft.primitive_count, [&](int n) {
            const std::uint32_t child = draft.children[n];
            if (!is_leaf(child)) return bvh_.set_child(node + n, write(child), node_of(child));
            Aabb box;
            for (const PrimRef& primitive : leaf_at(child & ~leaf_bit)) box.grow(primitive.box);
            bvh_.set_child(node + n, box, leaves_[child & ~leaf_bit]);
        });
        return bvh_.refit(node);
    }

    Bvh& bvh_;
    std::size_t width_;
    std::size_t leaf_size_;
    std::span<PrimRef> primitives_;
    tbb::concurrent_vector<Draft> drafts_;
    LargeVector<std::uint8_t> leaf_sizes_;  ///< At the place of each leaf's first primitive, as is `leaves_`.
    LargeVector<NodeRef> leaves_;
};

Bvh::Bvh(int width, int leaf_size, std::span<PrimRef> primitives, const MakeLeaf& make_leaf)
    : nodes_(width, node_row::count), primitive_size_(median_size(primitives)) {
    const Builder builder(*this, leaf_size, primitives, make_leaf);
}

}  // namespace minirt
