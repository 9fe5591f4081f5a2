#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "render/bvh/bvh.hpp"
#include "render/bvh/split.hpp"

namespace minirt {
namespace {

/// A node before it has boxes: each child is another draft's index, or `leaf_bit` and an item's.
struct Draft {
    Node::Each<Link> links{};
    int count = 0;
    std::size_t items = 0;
};

template <class Work>
void for_each_child(int count, std::size_t items, const Work& work) {
    if (items > 2048) return tbb::parallel_for(0, count, work);
    for (int slot = 0; slot < count; ++slot) work(slot);
}

/// Splits the group that rays will meet most, again and again, while there is one too large for a node of its own.
int divide(const Group& whole, Node::Each<Group>& groups) {
    const auto urgency = [](const Group& group) { return group.items.size() > Node::width ? group.box.area() : -1; };
    groups[0] = whole;
    int count = 1;
    for (; count < Node::width; ++count) {
        Group& chosen = *std::ranges::max_element(std::span(groups).first(count), {}, urgency);
        if (chosen.items.size() <= Node::width) break;
        std::tie(chosen, groups[count]) = split(chosen);
    }
    return count;
}

class Builder {
  public:
    explicit Builder(std::span<Bvh::Item> items) : items_(items) { plan(Group(items)); }

    std::size_t node_count() const { return drafts_.size(); }

    /// Expects each item's label to be its leaf by now.
    Aabb fill(std::span<Node> nodes, Link index) const {
        const Draft& draft = drafts_[index];
        Node& node = nodes[index];
        node = {.count = draft.count};
        for_each_child(draft.count, draft.items, [&](int slot) {
            const Link link = draft.links[slot];
            if (!is_leaf(link)) return node.set(slot, fill(nodes, link), link);
            const Bvh::Item& item = items_[link & ~leaf_bit];
            node.set(slot, item.box, item.label);
        });
        return node.finish();
    }

  private:
    Link plan(const Group& whole) {
        const auto place = drafts_.push_back({.items = whole.items.size()});
        Draft& draft = *place;
        if (whole.items.size() <= Node::width) {
            adopt_items(draft, whole);
        } else {
            plan_children(draft, whole);
        }
        return static_cast<Link>(place - drafts_.begin());
    }

    void plan_children(Draft& draft, const Group& whole) {
        Node::Each<Group> all;
        std::span<Group> groups = std::span(all).first(divide(whole, all));
        // The smallest groups need no node if their items fit in the spare slots of this one.
        std::ranges::sort(groups, {}, [](const Group& group) { return group.items.size(); });
        while (draft.count + groups[0].items.size() + groups.size() - 1 <= Node::width) {
            adopt_items(draft, groups[0]);
            groups = groups.subspan(1);
        }
        const int count = static_cast<int>(groups.size());
        for_each_child(count, draft.items, [&](int i) { draft.links[draft.count + i] = plan(groups[i]); });
        draft.count += count;
    }

    void adopt_items(Draft& draft, const Group& group) const {
        for (const Bvh::Item& item : group.items) {
            draft.links[draft.count++] = leaf_bit | static_cast<Link>(&item - items_.data());
        }
    }

    std::span<Bvh::Item> items_;
    tbb::concurrent_vector<Draft> drafts_;
};

float median_size(std::span<const Bvh::Item> items) {
    std::vector<float> sizes;
    for (std::size_t i = 0; i < items.size(); i += items.size() / 255 + 1) {
        const Float4 size = items[i].box.high - items[i].box.low;
        sizes.push_back(std::max({size[0], size[1], size[2]}));
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 0 : sizes[sizes.size() / 2];
}

}  // namespace

Bvh::Bvh() : nodes_(1) { nodes_[0].clear(); }

Bvh::Bvh(std::span<Item> items, const MakeLeaf& make_leaf) : grain_(median_size(items)) {
    const Builder builder(items);
    for (Item& item : items) item.label = make_leaf(item.label);
    resize_for_editing(nodes_, builder.node_count());
    bounds_ = builder.fill(nodes_, 0);
}

}  // namespace minirt
