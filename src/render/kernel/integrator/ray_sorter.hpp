#pragma once

#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "render/kernel/accel/blocks.hpp"
#include "render/kernel/integrator/path_queue.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int hilbert_side = 64;

/// Each cell's place along a Hilbert curve through a square grid. Any stretch of the curve is a compact region.
inline constexpr auto hilbert_order = [] {
    std::array<std::uint16_t, std::size_t{hilbert_side} * hilbert_side> order{};
    for (int cell = 0; cell < hilbert_side * hilbert_side; ++cell) {
        for (int x = cell % hilbert_side, y = cell / hilbert_side, half = hilbert_side / 2; half > 0; half /= 2) {
            const int right = (x & half) != 0 ? 1 : 0;
            const int up = (y & half) != 0 ? 1 : 0;
            order[cell] += half * half * ((3 * right) ^ up);
            const int flip = right != 0 && up == 0 ? hilbert_side - 1 : 0;
            const int old_x = x;
            x = up == 0 ? y ^ flip : x;
            y = up == 0 ? old_x ^ flip : y;
        }
    }
    return order;
}();

/// Orders a queue's rays so that those that run side by side come together.
class RaySorter {
  public:
    /// `project(ray)` gives a point whose x and y are close for rays that belong together.
    template <class Project>
    std::span<const std::uint32_t> order(const PathQueue& queue, const Project& project) {
        const int count = queue.size();
        if (cells_.size() < static_cast<std::size_t>(count) + packet_size) {
            for (auto* list : {&cells_, &order_}) list->resize(count + packet_size);
            for (auto* list : {&xs_, &ys_}) list->resize(count + packet_size);
        }
        Boxes around = Boxes::empty();
        for (int i = 0; i < count; i += lanes) {
            const Vec3 point = project(queue.peek(i / stream_size).rays[i % stream_size]);
            store(&xs_[i], point.x);
            store(&ys_[i], point.y);
            around = around.grown(first_lanes(count - i), point);
        }
        const float left = min_of_lanes(around.low.x);
        const float top = min_of_lanes(around.low.y);
        const float scale =
            hilbert_side / std::max({max_of_lanes(around.high.x) - left, max_of_lanes(around.high.y) - top, 1e-30F});
        for (int i = 0; i < count; i += lanes) {
            const auto cell = [&](Float offset) {
                return to_int(clamp(offset * scale, 0, hilbert_side - 1)) & (hilbert_side - 1U);
            };
            store(&cells_[i], cell(load(&ys_[i]) - top) * std::uint32_t{hilbert_side} + cell(load(&xs_[i]) - left));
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
        std::fill_n(order_.begin() + count, packet_size, 0);
        return std::span(order_).first(count);
    }

    std::vector<float> xs_;
    std::vector<float> ys_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> order_;
};

KERNEL_NAMESPACE_END
