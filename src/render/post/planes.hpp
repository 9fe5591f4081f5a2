#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "minirt/image/float_image.hpp"

namespace minirt {

/// Working memory for filters: several images of one size, with one number for each pixel. Each row is a whole number
/// of vectors, and a vector can be loaded from up to `margin` pixels past either end of any row.
class Planes {
  public:
    static constexpr int margin = 32;

    /// The pixels are unset.
    Planes(int width, int height, int count)
        : stride_((width + widest_vector - 1) / widest_vector * widest_vector),
          plane_size_(offset(0, height) + margin),
          values_(margin + plane_size_ * count) {
        for (int n = 0; n <= count; ++n) std::fill_n(&values_[plane_size_ * n], margin, 0.0F);
    }

    std::ptrdiff_t stride() const { return stride_; }
    std::ptrdiff_t offset(int x, int y) const { return y * stride_ + x; }

    /// Hands out the next unused plane.
    float* take() { return &values_[margin + plane_size_ * taken_++]; }
    std::array<float*, 3> take3() { return {take(), take(), take()}; }

  private:
    static constexpr int widest_vector = 16;

    std::ptrdiff_t stride_;
    std::ptrdiff_t plane_size_;
    Channel values_;  ///< One block, which the allocator can reuse for the next frame.
    int taken_ = 0;
};

}  // namespace minirt
