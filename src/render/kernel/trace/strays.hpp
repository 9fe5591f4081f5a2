#pragma once

#include "render/kernel/trace/boxes.hpp"
#include "render/kernel/trace/work_list.hpp"

MINIRT_KERNEL_BEGIN

/// Takes rays that do not travel together through a tree, each testing a node's sixteen children at once.
class Strays {
  public:
    /// `eye` is where the eye is in the tree's space.
    MINIRT_INLINE void begin(const Node* nodes, const glm::vec3& eye, const Bundle& rays) {
        nodes_ = nodes;
        eye_ = eye;
        rays_ = &rays;
        prepared_ = 0;
    }

    int waiting() const { return visits_.size; }

    /// Takes over, at one child of a node, those rays of these blocks that meet its box.
    MINIRT_STAGE void take(const Node& node, std::size_t slot, Bits blocks) {
        Selection{blocks & ~prepared_}.for_each_vector([&](int i, Mask) { prepare(i); });
        prepared_ |= blocks;
        Appender visits(visits_, bundle_size);
        const Boxes box = BoxReader().child(node, slot);
        const Int link = node.links[slot];
        Selection{blocks}.for_each_vector([&](int i, Mask) {
            const Mask met = Sweep{to_low_[i], to_high_[i], inverse_[i]}.meets(box, rays_->limit[i]);
            visits.add_packed(met, link, packed(met, lane_numbers() + static_cast<std::uint32_t>(i)));
        });
    }

    /// Takes over one ray at the root.
    void take_one(int ray) {
        prepare(ray - ray % lanes);
        Appender(visits_, 1).add_if(true, 0, ray);
    }

    /// Visits some nodes, and lists the leaves that they lead to.
    MINIRT_STAGE void advance(WorkList& leaf_list) {
        const Taken<64> taken(visits_);
        Appender visits(visits_, taken.size * Node::width);
        Appender leaves(leaf_list, taken.size * Node::width);
        const Node* nodes = nodes_;
        const Floats& limits = rays_->limit;
        for (int n = 0; n < taken.size; ++n) {
            const Node& node = nodes[taken.links[n]];
            const int ray = static_cast<int>(taken.rays[n]);
            const Sweep sweep{to_low_.each(ray), to_high_.each(ray), inverse_.each(ray)};
            for (int slot = 0; slot < Node::width; slot += lanes) {
                const Mask met = sweep.meets(BoxReader().children(node, slot), limits.values[ray]);
                const Int link = load(&node.links[slot]);
                const Mask leaf = met & are_leaves(link);
                const Mask inner = met & are_nodes(link);
                leaves.add_packed(leaf, packed(leaf, link), Selection::one(taken.rays[n]).as_number());
                visits.add_packed(inner, packed(inner, link), taken.rays[n]);
            }
        }
    }

  private:
    MINIRT_INLINE void prepare(int i) {
        const Sweep sweep = Sweep::of(rays_->origin[i], rays_->direction[i], eye_);
        to_low_.set(i, sweep.to_low);
        to_high_.set(i, sweep.to_high);
        inverse_.set(i, sweep.inverse);
    }

    const Node* nodes_ = nullptr;
    glm::vec3 eye_{};
    const Bundle* rays_ = nullptr;
    Bits prepared_ = 0;
    Vectors to_low_;
    Vectors to_high_;
    Vectors inverse_;
    WorkList visits_;  ///< Nodes, each with one ray.
};

MINIRT_KERNEL_END
