#pragma once

#include <cstddef>
#include <string_view>

#include "minirt/image/texture_image.hpp"

namespace minirt {

/// What Exif data starts with in a JPEG, before its TIFF structure.
inline constexpr std::string_view exif_signature{"Exif\0\0", 6};

/// Where a file's pixels belong once it is turned upright as its Exif data asks. Decoders put each pixel straight
/// there, so that no second copy of the image is needed.
class Orientation {
  public:
    /// `width` and `height` are as stored. `exif` is the TIFF structure; an empty or damaged one turns nothing.
    Orientation(int width, int height, std::string_view exif);

    TextureImage blank_image(TextureImage::Depth depth) const {
        return transposed_ ? TextureImage(height_, width_, depth) : TextureImage(width_, height_, depth);
    }

    /// The index in that image of the stored pixel (x, y).
    std::size_t index(std::size_t x, std::size_t y) const {
        if (mirrored_x_) x = width_ - 1 - x;
        if (mirrored_y_) y = height_ - 1 - y;
        return transposed_ ? x * height_ + y : y * width_ + x;
    }

  private:
    int width_;
    int height_;
    bool mirrored_x_;
    bool mirrored_y_;
    bool transposed_;  ///< After the mirroring.
};

}  // namespace minirt
