#include "minirt/render/heat_map.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace minirt {

Pixel heat_colour(double steps) {
    static const std::array<glm::dvec3, 7> stops{
        {{0, 0, 0}, {30, 60, 190}, {20, 170, 200}, {70, 200, 90}, {240, 225, 50}, {245, 135, 25}, {200, 25, 20}}};
    const double place = std::clamp(steps / hottest_steps, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const glm::uvec3 colour = round(mix(stops[below], stops[below + 1], place - static_cast<double>(below)));
    return colour.r << 16 | colour.g << 8 | colour.b;
}

}  // namespace minirt
