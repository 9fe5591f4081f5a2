#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>

#include "render/bvh/large_vector.hpp"

namespace minirt {

/// The most lanes that a vector has, and so the most slots in a block.
inline constexpr int max_block_width = 16;

/// An array of records of 32-bit fields, laid out for vector loads ("AoSoA"). Each record has a slot. The slots are
/// in blocks of `width`, and a block holds one row of `width` values for each field.
class Blocks {
  public:
    Blocks() = default;
    Blocks(int width, int rows) : width_(width), rows_(rows) {}

    int width() const { return static_cast<int>(width_); }
    std::uint32_t slot_count() const { return slot_count_; }
    const float* data() const { return values_.data(); }

    /// Reserves `count` slots in a row within one block, and returns the first. They have no memory until `commit`.
    std::uint32_t allocate(int count) {
        if (slot_count_ % width_ + count > width_) slot_count_ = (slot_count_ | (width_ - 1)) + 1;
        slot_count_ += count;
        return slot_count_ - count;
    }

    /// Gives memory, full of zeros, to the slots that were allocated.
    void commit() { commit(slot_count_); }

    /// Calls `fill(first, end)` on all threads, for each run of new slots while its zeros are still in the cache.
    using Fill = std::function<void(std::uint32_t first, std::uint32_t end)>;
    void commit(std::uint32_t slot_count, const Fill& fill = {});

    float& at(std::uint32_t slot, int row) { return values_[index(slot, row)]; }
    const float& at(std::uint32_t slot, int row) const { return values_[index(slot, row)]; }

    std::uint32_t word(std::uint32_t slot, int row) const { return std::bit_cast<std::uint32_t>(at(slot, row)); }
    void set_word(std::uint32_t slot, int row, std::uint32_t value) { at(slot, row) = std::bit_cast<float>(value); }

    /// A vector takes three rows.
    glm::vec3 vec3_at(std::uint32_t slot, int first_row) const {
        return {at(slot, first_row), at(slot, first_row + 1), at(slot, first_row + 2)};
    }
    void set_vec3(std::uint32_t slot, int first_row, const glm::vec3& value) {
        for (int axis = 0; axis < 3; ++axis) at(slot, first_row + axis) = value[axis];
    }

    /// Starts to fetch a slot that is soon to be written.
    [[gnu::always_inline]] void prefetch(std::uint32_t slot) const {
        for (std::uint32_t row = 0; row < rows_; ++row) __builtin_prefetch(&at(slot, int(row)), 1);
    }

  private:
    std::size_t index(std::uint32_t slot, int row) const {
        const std::uint32_t lane = slot & (width_ - 1);
        return std::size_t{slot - lane} * rows_ + row * width_ + lane;
    }

    std::uint32_t width_ = 1;
    std::uint32_t rows_ = 0;
    std::uint32_t slot_count_ = 0;
    LargeVector<float> values_;
};

}  // namespace minirt
