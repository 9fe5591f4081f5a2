#pragma once

#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "render/kernel/trace/ray_queue.hpp"

MINIRT_KERNEL_BEGIN

inline constexpr int grid_side = 64;

/// Each cell's place along a Hilbert curve through a square grid. Any stretch of the curve is a compact region.
inline constexpr std::array<std::uint16_t, std::size_t{grid_side}* grid_side> hilbert_order = [] {
    std::array<std::uint16_t, std::size_t{grid_side} * grid_side> order{};
    for (int cell = 0; cell < grid_side * grid_side; ++cell) {
        for (int x = cell % grid_side, y = cell / grid_side, half = grid_side / 2; half > 0; half /= 2) {
            const int right = (x & half) != 0 ? 1 : 0;
            const int up = (y & half) != 0 ? 1 : 0;
            order[cell] += half * half * ((3 * right) ^ up);
            const int flip = right != 0 && up == 0 ? grid_side - 1 : 0;
            const int old_x = x;
            x = up == 0 ? y ^ flip : x;
            y = up == 0 ? old_x ^ flip : y;
        }
    }
    return order;
}();

/// Orders a queue's rays so that those that run side by side come together.
class Regrouper {
  public:
    /// `locate(ray)` gives a point whose x and y are close for rays that belong together.
    template <class Locate>
    std::span<const std::uint32_t> order(const RayQueue& queue, const Locate& locate) {
        const int count = queue.size();
        if (cells_.size() < static_cast<std::size_t>(count) + block_size) {
            for (auto* list : {&cells_, &order_}) list->resize(count + block_size);
            for (auto* list : {&xs_, &ys_}) list->resize(count + block_size);
        }
        Vec3 low(far_away);
        Vec3 high(-far_away);
        for (int i = 0; i < count; i += lanes) {
            const Mask real = lane_numbers() < static_cast<std::uint32_t>(count - i);
            const Vec3 point = locate(queue[i]);
            store(&xs_[i], point.x);
            store(&ys_[i], point.y);
            low = select(real, min(low, point), low);
            high = select(real, max(high, point), high);
        }
        const float left = lowest(low.x);
        const float top = lowest(low.y);
        const float scale = grid_side / std::max({highest(high.x) - left, highest(high.y) - top, 1e-30F});
        for (int i = 0; i < count; i += lanes) {
            const auto cell = [&](Float offset) {
                return to_int(clamp(offset * scale, 0, grid_side - 1)) & (grid_side - 1U);
            };
            store(&cells_[i], cell(load(&ys_[i]) - top) * std::uint32_t{grid_side} + cell(load(&xs_[i]) - left));
        }
        return sort_by_cell(count);
    }

  private:
    std::span<const std::uint32_t> sort_by_cell(int count) {
        // A short queue sorts by larger cells, which are longer stretches of the same curve.
        const int shift =
            std::max(0, std::countr_zero(hilbert_order.size()) - static_cast<int>(std::bit_width(2U * count)));
        next_.assign(hilbert_order.size() >> shift, 0);
        for (int i = 0; i < count; ++i) ++next_[cells_[i] = hilbert_order[cells_[i]] >> shift];
        std::exclusive_scan(next_.begin(), next_.end(), next_.begin(), 0U);
        for (int i = 0; i < count; ++i) order_[next_[cells_[i]]++] = i;
        std::fill_n(order_.begin() + count, block_size, 0);
        return std::span(order_).first(count);
    }

    std::vector<float> xs_;
    std::vector<float> ys_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> order_;
};

MINIRT_KERNEL_END
