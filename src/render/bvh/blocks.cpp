#include "render/bvh/blocks.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace minirt {

void Blocks::commit(std::uint32_t slot_count) {
    constexpr std::size_t values_per_task = 1 << 18;
    slot_count_ = slot_count;
    const std::size_t old_size = values_.size();
    resize_for_editing(values_, (std::size_t{slot_count} + width_ - 1) / width_ * width_ * rows_);
    tbb::parallel_for(tbb::blocked_range(old_size, values_.size(), values_per_task),
                      [&](const tbb::blocked_range<std::size_t>& range) {
                          std::fill_n(&values_[range.begin()], range.size(), 0.0F);
                      });
}

}  // namespace minirt
