#pragma once

#include <cmath>
#include <glm/vec3.hpp>

// The transfer function of IEC 61966-2-1. White is 1 on both sides.

namespace minirt {

inline float linear_from_srgb(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

inline float srgb_from_linear(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

inline glm::vec3 linear_from_srgb(const glm::vec3& srgb) {
    return {linear_from_srgb(srgb.r), linear_from_srgb(srgb.g), linear_from_srgb(srgb.b)};
}

/// Of a linear colour.
inline float luminance(const glm::vec3& colour) { return 0.2126F * colour.r + 0.7152F * colour.g + 0.0722F * colour.b; }

}  // namespace minirt
