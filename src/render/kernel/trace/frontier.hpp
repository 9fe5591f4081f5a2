#pragma once

#include <algorithm>

#include "render/kernel/trace/candidates.hpp"
#include "render/kernel/trace/in_the_way.hpp"
#include "render/kernel/trace/pixel_grid.hpp"

MINIRT_KERNEL_BEGIN

/// The parts of the tree that a tile has in view. Its sixteen bundles would all take the same first steps from the
/// root, so the tile takes them once, with a shaft for each bundle.
class Frontier {
  public:
    MINIRT_STAGE void find(const Frame& frame, const PixelGrid& tile) {
        Shafts shafts(tile.outline(), frame.eye_in_tree);
        shafts.enclose(all_sixteen);
        shafts.fit_beams(beams_);
        node_sieve_ = shafts.node_sieve();
        bundle_sieve_ = shafts.block_sieve();
        found_.size = 0;
        busy_ = 0;
        descend(frame, shafts, 0, all_sixteen);
        std::reverse(found_.links.begin(), found_.links.begin() + found_.size);
        std::reverse(found_.rays.begin(), found_.rays.begin() + found_.size);
    }

    /// The bundles that might see some leaf.
    Bits busy() const { return busy_; }

    /// The places of children, each with the bundles that might meet it. The nearest is last.
    const WorkList& children() const { return found_; }

  private:
    /// Past so many children, the rest are probably hidden, and are left whole.
    static constexpr int enough = 48;

    MINIRT_STAGE void descend(const Frame& frame, const Shafts& shafts, Link from, Bits bundles) {
        const Node& node = frame.world.solids.tree.nodes()[from];
        std::array<std::uint32_t, Node::width + lanes> met;
        for (int left = list_far_to_near(node, shafts.heading, node_sieve_.meets(node), 0, met.data()); left > 0;
             --left) {
            const std::uint32_t slot = met[left - 1];
            const Link link = node.links[slot];
            const Boxes box = BoxReader(shafts.heading).child(node, slot);
            Bits near = bundles & bundle_sieve_.meets(box);
            if (near == 0) continue;
            if (is_leaf(link)) {
                Bits beams = 0;
                for (int i = 0; i < bundle_blocks; i += lanes)
                    beams |= might_meet(frame, {link}, beams_[i / lanes]) << i;
                near &= beams;
            } else if (found_.size < enough && (near & shafts.too_wide_for(box)) == 0) {
                descend(frame, shafts, link, near);
                continue;
            }
            Appender(found_, 1).add_if(near != 0, from * Node::width + slot, near);
            busy_ |= near;
        }
    }

    NodeSieve node_sieve_;
    BlockSieve bundle_sieve_;
    Beams beams_;
    WorkList found_;
    Bits busy_ = 0;
};

MINIRT_KERNEL_END
