#pragma once

#include <array>
#include <new>

#include "render/kernel/trace/beams.hpp"
#include "render/kernel/trace/work_list.hpp"

MINIRT_KERNEL_BEGIN

/// Some leaves, each with the `Selection::as_number` of the rays that might meet it.
struct Leaves {
    static constexpr int most = 32;
    const Link* links;
    const std::uint32_t* selections;
    int size;
    const Beams* beams;  ///< Of the blocks, unless the rays are strays.

    Bits all() const { return ~Bits{0} >> (most - size); }

    /// Those whose link has these bits above its lowest `shift`.
    MINIRT_INLINE Bits with_top_bits(Link top, int shift) const {
        Bits chosen = 0;
        for (int i = 0; i < most; i += lanes) chosen |= bits_of((load(links + i) >> shift) == top) << i;
        return chosen & all();
    }
};

/// Calls `place(link)` once for each chosen leaf, and `test(placed, i, mask, ray)` for each vector of the leaf's rays
/// that might meet the result's `shape`. The pairs are listed first, so that one loop runs through them all.
template <bool for_shadows, class Place, class Test>
MINIRT_INLINE void hit_leaves(const Leaves& leaves, const Bundle& rays, Bits chosen, const Place& place,
                              const Test& test) {
    using Placed = decltype(place(Link{}));
    union Room {
        Placed placed;
        Room() {}  // NOLINT(modernize-use-equals-default): that would delete it.
    };
    std::array<Room, Leaves::most> rooms;
    std::array<std::uint32_t, Leaves::most * bundle_blocks + lanes> pairs;
    int count = 0;
    for (const int n : EachBit{chosen}) {
        const Placed& placed = *new (&rooms[n].placed) Placed(place(leaves.links[n]));
        const Selection selection = Selection::from_number(leaves.selections[n]);
        for (int i = 0; i < bundle_blocks; i += lanes) {
            Mask blocks = mask_of(selection.blocks >> i & all_lanes);
            if constexpr (for_shadows) blocks = blocks & ~(rays.homes[i] == leaves.links[n]);
            if constexpr (requires { &decltype(Placed::shape)::might_meet; }) {
                if (leaves.beams != nullptr) blocks = blocks & placed.shape.might_meet((*leaves.beams)[i / lanes]);
            }
            store(&pairs[count], packed(blocks, lane_numbers() + (selection.rays << 16 | n << 8 | i)));
            count += count_of(blocks);
        }
    }
    const auto test_pairs = [&](const auto& ray_at) MINIRT_INLINE_LAMBDA {
        for (int n = 0; n < count; ++n) {
            const std::uint32_t pair = pairs[n];
            const Placed& placed = rooms[pair >> 8 & 255].placed;
            for_each_vector_of(static_cast<int>(pair & 255), pair >> 16,
                               [&](int i, Mask mask) MINIRT_INLINE_LAMBDA { test(placed, i, mask, ray_at(i)); });
        }
    };
    if constexpr (for_shadows) {
        test_pairs([&](int i) { return rays[i]; });
    } else {
        rays.with_rays(test_pairs);
    }
}

MINIRT_KERNEL_END
