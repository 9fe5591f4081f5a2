#include "render/bvh/blocks.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <span>

#include "minirt/platform/prefault.hpp"

namespace minirt {

void Blocks::commit(std::uint32_t slot_count, const Fill& fill) {
    constexpr std::uint32_t slots_per_task = 4096;
    slot_count_ = slot_count;
    const auto old_end = static_cast<std::uint32_t>(values_.size() / rows_);
    const std::uint32_t end = (slot_count + width_ - 1) / width_ * width_;
    resize_for_editing(values_, std::size_t{end} * rows_);
    tbb::parallel_for(old_end, end, slots_per_task, [&](std::uint32_t first) {
        const std::uint32_t count = std::min(slots_per_task, end - first);
        const std::span<float> values =
            std::span(values_).subspan(std::size_t{first} * rows_, std::size_t{count} * rows_);
        prefault(values.data(), values.size());
        std::ranges::fill(values, 0.0F);
        if (fill) fill(first, std::min(first + count, slot_count));
    });
}

}  // namespace minirt
