#pragma once

#include <mutex>
#include <optional>

#include "render/world/mipmap.hpp"

namespace minirt {

/// A float panorama's texels at some brightness. Scaling the image's own would turn all that is over white to one flat
/// grey, or show bands where it is dark. The path tracer reads the floats, so these are made when they are first used.
class ExposedPanorama {
  public:
    /// `source` has floats, and must outlive this.
    ExposedPanorama(const TextureImage& source, double brightness) : source_(source), brightness_(brightness) {}

    bool is_of(const TextureImage& source, double brightness) const {
        return &source == &source_ && brightness == brightness_;
    }

    /// Safe to call on several threads at once.
    const Mipmap& mipmap() const;

  private:
    void expose() const;

    const TextureImage& source_;
    double brightness_;
    mutable std::once_flag once_;
    mutable TextureImage image_;
    mutable std::optional<Mipmap> mipmap_;
};

}  // namespace minirt
