#pragma once

#include <vector>

#include "minirt/image/texture_image.hpp"

namespace minirt {

/// An image and its halvings down to one texel. Williams, "Pyramidal parametrics", 1983.
/// Colours are averaged with alpha as their weight, so that those of transparent texels do not bleed into the rest.
class Mipmap {
  public:
    /// `image` is level 0. It is not copied, and must outlive this.
    explicit Mipmap(const TextureImage& image);

    int level_count() const { return static_cast<int>(halvings_.size()) + 1; }
    const TextureImage& level(int index) const { return index == 0 ? *image_ : halvings_[index - 1]; }

  private:
    const TextureImage* image_;
    std::vector<TextureImage> halvings_;
};

}  // namespace minirt
