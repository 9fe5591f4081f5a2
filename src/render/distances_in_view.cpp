#include "render/distances_in_view.hpp"

#include <algorithm>
#include <limits>

namespace minirt {

std::pair<float, float> distances_in_view(const Kernels& kernels, const RenderContext& context) {
    constexpr int side = 32;
    constexpr float least_ratio = 1.05F;
    std::vector<TestRay> rays;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const glm::vec2 pixel =
                ((glm::vec2(column, row) + 0.5F) / float{side} - 0.5F) * glm::vec2(context.width, context.height);
            const vec3 way = context.forward + context.right * pixel.x + context.down * pixel.y;
            rays.push_back({context.origin.eye + way * context.origin.eye_distance, normalize(way),
                            std::numeric_limits<float>::max()});
        }
    }
    std::vector<TestResult> results(rays.size());
    kernels.trace(context, rays, results);
    std::vector<float> distances;
    for (const TestResult& result : results) {
        if (result.is_hit) distances.push_back(result.distance + context.origin.eye_distance);
    }
    if (distances.empty()) distances.push_back(std::max(context.bvh_distance + context.origin.eye_distance, 1e-30F));
    std::ranges::sort(distances);
    return {distances.front(), std::max(distances[distances.size() * 9 / 10], least_ratio * distances.front())};
}

}  // namespace minirt
