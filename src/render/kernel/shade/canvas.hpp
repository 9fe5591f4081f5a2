#pragma once

#include <array>

#include "render/kernel/trace/ray_queue.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr int bundles_in_tile = 16;

/// The colours of one pass over a tile, to which queued rays add when their turn comes.
/// Pixel p of the tile is ray p % 256 of bundle p / 256.
class Canvas {
  public:
    void clear() { kept_ = 0; }

    /// The colours of a bundle that is about to be drawn. They reuse the last bundle's memory, which is still in the
    /// nearest cache, unless that was kept.
    Vectors& begin(int bundle) {
        bundles_[kept_] = bundle;
        slots_[bundle] = kept_;
        return colours_[kept_];
    }

    /// The bundle last begun has rays in a queue.
    void keep() { ++kept_; }

    template <class Use>
    MINIRT_INLINE void for_each_kept(const Use& use) const {
        for (int slot = 0; slot < kept_; ++slot) use(bundles_[slot], colours_[slot]);
    }

    /// Adds the colours of a batch's unspent rays to their pixels.
    void add(const Batch& batch, const Vectors& colours) {
        for (int first = 0; first < batch.rays.size; first += lanes) {
            for (const int lane : EachBit{bits_of(batch.rays.limit[first] > 0.0F)}) {
                const std::uint32_t pixel = batch.pixel.values[first + lane];
                Vectors& target = colours_[slots_[pixel / bundle_size]];
                for (int c = 0; c < 3; ++c)
                    target.axis[c].values[pixel % bundle_size] += colours.axis[c].values[first + lane];
            }
        }
    }

  private:
    std::array<Vectors, bundles_in_tile> colours_;
    std::array<int, bundles_in_tile> bundles_;
    std::array<int, bundles_in_tile> slots_;
    int kept_ = 0;
};

MINIRT_KERNEL_END
