#pragma once

#include <unordered_map>

#include "render/gpu/device_array.hpp"
#include "render/world/world.hpp"

namespace minirt {

/// A world's mipmaps on a GPU. Each is uploaded when it is first asked for.
class DeviceImages {
  public:
    /// Call it after each edit, before another image can take the address of one that has gone.
    void drop_missing(const World& world);

    /// The shaders' `Texture`.
    std::uint32_t texture_of(Heap& heap, const Mipmap& mipmap);

  private:
    struct Image {
        DeviceArray levels;
        std::vector<DeviceArray> texels;
    };

    std::unordered_map<const TextureImage*, Image> images_;
};

}  // namespace minirt
