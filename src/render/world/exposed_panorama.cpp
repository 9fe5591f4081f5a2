#include "render/world/exposed_panorama.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

#include "minirt/image/srgb.hpp"
#include "render/world/parallel.hpp"

namespace minirt {

const Mipmap& ExposedPanorama::mipmap() const {
    // A thread that waits for the loops must not take up a task that comes back here.
    std::call_once(once_, [this] { tbb::this_task_arena::isolate([this] { expose(); }); });
    return *mipmap_;  // NOLINT(bugprone-unchecked-optional-access)
}

void ExposedPanorama::expose() const {
    image_ = TextureImage(source_.width, source_.height);
    parallel_for_each_index(image_.texels.size(), [&](std::size_t index) {
        const auto level = [&](std::size_t channel) {
            const double linear = std::min(source_.linear[3 * index + channel] * brightness_, 1.0);
            return static_cast<Texel>(std::lround(255 * srgb_from_linear(float(linear))));
        };
        image_.texels[index] = opaque_alpha | level(0) << 16 | level(1) << 8 | level(2);
    });
    mipmap_.emplace(image_);
}

}  // namespace minirt
