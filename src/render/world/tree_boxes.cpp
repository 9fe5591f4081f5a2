#include "render/world/tree_boxes.hpp"

namespace minirt {
namespace {

/// An aggregate, whose point p lies at `position + linear * p` in the scene.
struct PlacedTree {
    const Aggregate& aggregate;
    glm::dmat3 linear{1};
    dvec3 position{};
};

struct BoxCollector {
    const World& world;
    std::size_t most;
    std::vector<TreeBox> boxes;

    /// Collects the boxes that are `levels` under this one.
    void visit(const PlacedTree& tree, NodeRef ref, const Aabb& box, int levels) {
        const Bvh& bvh = tree.aggregate.bvh;
        const bool is_instance = is_leaf(ref) && Primitive{ref}.is_instance();
        if (ref == empty_node || boxes.size() == most) return;
        if (levels == 0) return add(tree, box.bounds(), is_leaf(ref) && !is_instance);
        if (is_instance) {
            const InstanceRecord& instance = tree.aggregate.instances[Primitive{ref}.index()];
            const Aggregate& child = world.models.aggregates[instance.aggregate];
            visit({child, tree.linear * instance.to_parent, tree.position + tree.linear * instance.position},
                  child.bvh.root(), {}, levels);
        } else if (!is_leaf(ref)) {
            for (std::uint32_t slot = ref; slot < ref + bvh.nodes().width(); ++slot)
                visit(tree, bvh.child(slot), bvh.box(slot), levels - 1);
        }
    }

    void add(const PlacedTree& tree, const Bounds& bounds, bool holds_primitives) {
        const dvec3 half = bounds.size() / 2.0;
        boxes.push_back({tree.position + tree.linear * (tree.aggregate.bvh_origin + bounds.centre()),
                         {tree.linear[0] * half.x, tree.linear[1] * half.y, tree.linear[2] * half.z},
                         holds_primitives});
    }
};

}  // namespace

std::vector<TreeBox> tree_boxes_of(const World& world, int level, std::size_t most) {
    BoxCollector collector{world, most};
    if (const Bvh& bvh = world.root.bvh; !bvh.empty()) collector.visit({world.root}, bvh.root(), bvh.bounds(), level);
    return std::move(collector.boxes);
}

}  // namespace minirt
