#pragma once

#include <array>
#include <cstddef>
#include <glm/vec3.hpp>
#include <vector>

#include "minirt/image/aligned_allocator.hpp"

namespace minirt {

/// One number for each pixel: top row first, with no padding between rows.
using Channel = std::vector<float, UninitializedAllocator<float>>;

/// Red, green and blue, or x, y and z.
struct Channels3 {
    std::array<Channel, 3> channel;

    void resize(std::size_t pixels) {
        for (Channel& each : channel) each.resize(pixels);
    }
    bool empty() const { return channel[0].empty(); }
    glm::vec3 operator[](std::size_t pixel) const { return {channel[0][pixel], channel[1][pixel], channel[2][pixel]}; }
    void set(std::size_t pixel, const glm::vec3& value) {
        for (int n = 0; n < 3; ++n) channel[n][pixel] = value[n];
    }
    bool operator==(const Channels3&) const = default;
};

/// A picture in linear RGB. Any channel but the colour may be empty.
struct FloatImage {
    int width = 0;
    int height = 0;
    Channels3 colour;  ///< Premultiplied by `alpha`.
    Channel alpha;
    Channels3 albedo;
    Channels3 normal;  ///< Along the scene's axes.
    Channel depth;     ///< The distance from the eye, or zero where there is only sky.

    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }
    std::size_t pixel_count() const { return index(0, height); }
    bool operator==(const FloatImage&) const = default;
};

}  // namespace minirt
