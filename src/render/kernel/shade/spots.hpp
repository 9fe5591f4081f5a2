#pragma once

#include <array>

#include "render/kernel/trace/goals.hpp"

MINIRT_KERNEL_BEGIN

/// The lanes of the vector at `i` that landed on one primitive, or on none.
struct Spot {
    Primitive primitive;
    int i;
    Mask mask;
};

/// A bundle's hits as a list of spots, so that each can be described with its primitive's data in every lane, and
/// nothing is gathered.
class Spots {
  public:
    Spots() = default;

    /// Each turn takes one primitive out of a vector, and sends the other lanes to the back of the list.
    MINIRT_INLINE Spots(const Hits& hits, int rays) {
        const std::size_t vectors = rays / lanes;
        std::size_t size = vectors;
        const auto split = [&](std::size_t n, std::uint32_t i, Bits left) {
            const Link link = hits.primitive.values[i + *EachBit{left}];
            const Bits same = bits_of(hits.primitive[static_cast<int>(i)] == link);
            links_[n] = link;
            places_[n] = i << 16 | same;
            places_[size] = i << 16 | (left ^ same);
            size += left != same ? 1 : 0;
        };
        for (std::size_t n = 0; n < vectors; ++n) split(n, n * lanes, all_lanes);
        for (std::size_t n = vectors; n < size; ++n) split(n, places_[n] >> 16, places_[n] & all_lanes);
        size_ = static_cast<int>(size);
    }

    int size() const { return size_; }

    MINIRT_INLINE Spot operator[](int n) const {
        return {{links_[n]}, static_cast<int>(places_[n] >> 16), mask_of(places_[n])};
    }

    MINIRT_INLINE void add(const Spots& from, int n) {
        links_[size_] = from.links_[n];
        places_[size_++] = from.places_[n];
    }

    /// Moves out those on the same kind of shape as the first.
    MINIRT_INLINE void take_one_kind(Spots& taken) {
        const Int kind = links_[0] >> Primitive::index_bits;
        int kept = 0;
        int moved = 0;
        for (int n = 0, size = size_; n < size; n += lanes) {
            const Int link = load(&links_[n]);
            const Int place = load(&places_[n]);
            const Mask real = lane_numbers() < static_cast<std::uint32_t>(size - n);
            const Mask same = (link >> Primitive::index_bits) == kind;
            moved += taken.put(moved, real & same, link, place);
            kept += put(kept, real & ~same, link, place);
        }
        size_ = kept;
        taken.size_ = moved;
    }

  private:
    MINIRT_INLINE int put(int at, Mask mask, Int link, Int place) {
        store(&links_[at], packed(mask, link));
        store(&places_[at], packed(mask, place));
        return count_of(mask);
    }

    alignas(64) std::array<Link, bundle_size + block_size> links_;
    alignas(64) std::array<std::uint32_t, bundle_size + block_size> places_;  ///< `i`, above a bit for each lane.
    int size_ = 0;
};

MINIRT_KERNEL_END
