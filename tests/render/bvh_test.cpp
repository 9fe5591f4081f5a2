#include "render/bvh/bvh.hpp"

#include <map>

#include "render/pictures.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

bool contains(const Aabb& outer, const Aabb& inner) {
    const auto within = (outer.low <= inner.low) & (inner.high <= outer.high);
    return (within[0] & within[1] & within[2]) != 0;
}

Aabb box_around(const dvec3& centre, const dvec3& half_size) {
    return {to_float4(centre - abs(half_size)), to_float4(centre + abs(half_size))};
}

/// A tree, and the boxes that each of its leaves should hold.
class CheckedBvh {
  public:
    /// Boxes fall into leaf groups 0, 1 and 2 in turn, or are all in group 1.
    CheckedBvh(int width, const std::vector<Aabb>& boxes, bool mixes_groups) : width_(width) {
        std::vector<PrimRef> references;
        for (std::uint32_t id = 0; id < boxes.size(); ++id)
            references.push_back(PrimRef::of(boxes[id], id, mixes_groups ? int(id % 3) : 1));
        std::vector<int> uses(boxes.size());
        std::vector<std::uint32_t> order;
        int bad_leaves = 0;
        bvh_ = Bvh(width, references, [&](std::span<const PrimRef> members) {
            const int group = members[0].leaf_group();
            bad_leaves += std::ssize(members) > (group == 0 ? 1 : width) ||
                          std::ranges::count(members, group, &PrimRef::leaf_group) != std::ssize(members);
            for (const PrimRef& member : members) {
                ++uses.at(member.id());
                order.push_back(member.id());
                leaves_[next_leaf_].grow(boxes[member.id()]);
            }
            return next_leaf_++;
        });
        CHECK(bad_leaves == 0);
        CHECK(std::ranges::count(uses, 1) == std::ssize(boxes));
        CHECK(std::ranges::equal(references, order, {}, &PrimRef::id));
    }

    std::size_t leaf_count() const { return leaves_.size(); }

    void insert(const Aabb& box) {
        leaves_[next_leaf_] = box;
        bvh_.insert(next_leaf_++, box);
    }

    void remove_one(RandomScene& random) {
        const auto leaf = std::next(leaves_.begin(), int(random.between(0, double(leaves_.size()))));
        bvh_.remove(leaf->first, leaf->second.centre());
        leaves_.erase(leaf);
    }

    /// Returns the tree's depth.
    int check() const {
        Findings found;
        visit(bvh_.root(), bvh_.bounds(), 1, found);
        CHECK(found.uncontained == 0);
        CHECK(found.misordered == 0);
        std::ranges::sort(found.leaves);
        CHECK(std::ranges::equal(found.leaves, leaves_, {}, {}, [](const auto& leaf) { return leaf.first; }));
        CHECK(bvh_.empty() == leaves_.empty());
        return found.depth;
    }

  private:
    struct Findings {
        std::vector<NodeRef> leaves;
        int uncontained = 0;
        int misordered = 0;
        int depth = 0;
    };

    Aabb box_at(std::uint32_t slot) const {
        Aabb box;
        for (int axis = 0; axis < 3; ++axis) {
            box.low[axis] = std::bit_cast<float>(bvh_.nodes().word(slot, node_row::low(axis)));
            box.high[axis] = std::bit_cast<float>(bvh_.nodes().word(slot, node_row::high(axis)));
        }
        return box;
    }

    /// Whether one of a node's lists has each child once, in the order of their centres.
    bool is_ordered(NodeRef node, int axis, bool ascending) const {
        std::vector<float> centres;
        unsigned listed = 0;
        unsigned used = 0;
        for (int n = 0; n < width_; ++n) {
            used |= bvh_.nodes().word(node + n, node_row::child) != empty_node ? 1U << n : 0;
            const std::uint32_t slot =
                bvh_.nodes().word(node + n, node_row::order) >> node_row::order_shift(axis, ascending) & 15U;
            if (bvh_.nodes().word(node + slot, node_row::child) == empty_node) continue;
            listed |= 1U << slot;
            centres.push_back(box_at(node + slot).centre()[axis] * (ascending ? 1.0F : -1.0F));
        }
        return listed == used && std::ssize(centres) == std::popcount(used) && std::ranges::is_sorted(centres);
    }

    void visit(NodeRef node, const Aabb& bounds, int depth, Findings& found) const {
        found.depth = std::max(found.depth, depth);
        for (int list = 0; list < 6; ++list) found.misordered += !is_ordered(node, list / 2, list % 2 == 0);
        for (std::uint32_t slot = node; slot < node + width_; ++slot) {
            const NodeRef child = bvh_.nodes().word(slot, node_row::child);
            if (child == empty_node) continue;
            found.uncontained += !contains(bounds, box_at(slot));
            if (is_leaf(child)) {
                found.leaves.push_back(child);
                found.uncontained += leaves_.contains(child) && !contains(box_at(slot), leaves_.at(child));
            } else {
                visit(child, box_at(slot), depth + 1, found);
            }
        }
    }

    int width_;
    Bvh bvh_;
    std::map<NodeRef, Aabb> leaves_;
    NodeRef next_leaf_ = leaf_bit;
};

template <class BoxAt>
std::vector<Aabb> boxes_of(int count, BoxAt box_at) {
    std::vector<Aabb> boxes(count);
    for (int i = 0; i < count; ++i) boxes[i] = box_at(i);
    return boxes;
}

Aabb random_box(RandomScene& random) {
    const dvec3 centre = 10.0 * random.vector();
    return box_around(centre, 0.3 * random.vector());
}

}  // namespace

TEST_CASE("a tree has every primitive in one leaf, inside the boxes above it") {
    const int width = GENERATE(4, 8, 16);
    RandomScene random(width);
    for (const int count : {0, 1, 2, width, width + 1, width * width + 1, 1000, 10000 * effort}) {
        const std::vector<Aabb> boxes = boxes_of(count, [&](int) { return random_box(random); });
        for (const bool mixes_groups : {false, true}) {
            CAPTURE(width, count, mixes_groups);
            CHECK(CheckedBvh(width, boxes, mixes_groups).check() <= 16);
        }
    }
}

TEST_CASE("a tree of degenerate boxes is sound and shallow") {
    const int width = GENERATE(4, 8, 16);
    const std::map<std::string, std::function<Aabb(int)>> kinds{
        {"one box",
         [](int) {
             return box_around({1, 2, 3}, {1, 1, 1});
         }},
        {"one point", [](int) { return box_around({}, {}); }},
        {"two points",
         [](int i) {
             return box_around({i % 2, 0, 0}, {});
         }},
        {"points on a line",
         [](int i) {
             return box_around({0, i, 0}, {});
         }},
        {"concentric", [](int i) { return box_around({}, dvec3(i)); }},
        {"one far away",
         [](int i) {
             return box_around({i == 0 ? 1e15 : i, 0, 0}, dvec3(1));
         }},
        {"ever farther apart",
         [](int i) {
             return box_around({std::pow(1.03, i - 1000), 0, 0}, dvec3(1e-14));
         }},
        {"tiny",
         [](int i) {
             return box_around({i * 1e-42, 0, 0}, dvec3(1e-42));
         }},
        {"huge", [](int i) {
             return box_around({i * 1e25, i % 7 * 1e27, 0}, dvec3(1e27));
         }}};
    for (const auto& [kind, box_at] : kinds) {
        for (const bool mixes_groups : {false, true}) {
            CAPTURE(width, kind, mixes_groups);
            CHECK(CheckedBvh(width, boxes_of(2000, box_at), mixes_groups).check() <= 32);
        }
    }
}

TEST_CASE("a tree stays sound as leaves come and go") {
    const int width = GENERATE(4, 8, 16);
    const int initial = GENERATE(0, 300);
    CAPTURE(width, initial);
    RandomScene random(width);
    CheckedBvh bvh(width, boxes_of(initial, [&](int) { return random_box(random); }), true);
    for (const double insertions : {0.9, 0.5, 0.0, 0.7}) {
        for (int step = 0; step < 600; ++step) {
            if (random.between(0, 1) < insertions) {
                bvh.insert(step % 10 == 0 ? box_around({}, {}) : random_box(random));
            } else if (bvh.leaf_count() > 0) {
                bvh.remove_one(random);
            }
            if (step % 100 == 99) bvh.check();
        }
    }
    while (bvh.leaf_count() > 0) bvh.remove_one(random);
    bvh.check();
}

TEST_CASE("a tree stays shallow when leaves are added in a row, or all in one place") {
    const int width = GENERATE(4, 8, 16);
    for (const double spacing : {1.0, 0.0}) {
        CheckedBvh bvh(width, {}, false);
        for (int i = 0; i < 1000; ++i) bvh.insert(box_around({spacing * i, 0, 0}, dvec3(0.4)));
        CAPTURE(width, spacing);
        CHECK(bvh.check() <= 32);
    }
}
