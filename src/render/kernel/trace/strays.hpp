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

    /// Takes over rays at the root.
    void take(Selection selection) {
        Appender visits(visits_, bundle_size);
        selection.for_each_vector([&](int i, Mask mask) {
            prepare(i);
            visits.add_packed(mask, 0U, packed(mask, lane_numbers() + static_cast<std::uint32_t>(i)));
        });
    }

    /// Joins the entries of a list that are for one leaf and one block, which a single test serves. It may miss some.
    MINIRT_STAGE static void join_neighbours(WorkList& leaves) {
        std::array<std::uint16_t, 256> places{};
        Link* links = leaves.links.data();
        std::uint32_t* selections = leaves.rays.data();
        std::uint32_t kept = 0;
        for (int n = 0, size = leaves.size; n < size; ++n) {
            const Link link = links[n];
            const std::uint32_t selection = selections[n];
            std::uint16_t& place = places[(link + (selection & all_sixteen) * 0x10001U) * 0x9E3779B9U >> 24];
            const std::uint32_t other = selections[place];
            const Bits same =
                -Bits(((links[place] ^ link) | ((other ^ selection) & all_sixteen) | Bits(place >= kept)) == 0);
            place = static_cast<std::uint16_t>((place & same) | (kept & ~same));
            links[place] = link;
            selections[place] = selection | (other & same);
            kept += 1 + same;
        }
        leaves.size = static_cast<int>(kept);
    }

    /// Visits some nodes, and lists the leaves that they lead to.
    MINIRT_STAGE void advance(WorkList& leaf_list) {
        const Taken<128> taken(visits_);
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
