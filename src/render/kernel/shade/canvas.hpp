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
    MINIRT_STAGE void add(const Batch& batch, const Vectors& colours) {
        for (int i = 0; i < batch.rays.size; i += lanes) {
            const Mask live = batch.rays.limit[i] > 0.0F;
            const std::uint32_t first = batch.pixel.values[i];
            const auto ray = static_cast<int>(first % bundle_size);
            if (ray + lanes <= bundle_size && all(live & (batch.pixel[i] == lane_numbers() + first))) {
                Vectors& target = colours_of(first);
                target.set(ray, target[ray] + colours[i]);
                continue;
            }
            for (const int lane : EachBit{bits_of(live)}) add_one(batch.pixel.values[i + lane], colours.one(i + lane));
        }
    }

  private:
    Vectors& colours_of(std::uint32_t pixel) { return colours_[slots_[pixel / bundle_size]]; }

    MINIRT_INLINE void add_one(std::uint32_t pixel, const glm::vec3& colour) {
        auto& [red, green, blue] = colours_of(pixel).axis;
        red.values[pixel % bundle_size] += colour.r;
        green.values[pixel % bundle_size] += colour.g;
        blue.values[pixel % bundle_size] += colour.b;
    }
    std::array<Vectors, bundles_in_tile> colours_;
    std::array<int, bundles_in_tile> bundles_;
    std::array<int, bundles_in_tile> slots_;
    int kept_ = 0;
};

MINIRT_KERNEL_END
