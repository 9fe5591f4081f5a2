#pragma once

#include <glm/mat3x3.hpp>
#include <vector>

#include "minirt/render/render_passes.hpp"
#include "render/post/planes.hpp"

namespace minirt {

/// A compressed colour, and how many frames are blended in it. Each operation on it is one instruction.
using HistoryPixel [[gnu::vector_size(16)]] = float;

/// A frame as the next one needs it.
struct HistoryFrame {
    int width = 0;
    int height = 0;
    std::vector<HistoryPixel, UninitializedAllocator<HistoryPixel>> pixels;
    Channel inverse_depth;  ///< Zero for the sky.
};

/// Where the points of a frame were in the one before.
struct Reprojection {
    glm::mat3 to_direction;  ///< From (column, row, 1) to a direction from the eye, along the scene's axes.
    glm::vec3 eye_motion;    ///< From the earlier eye to this one.
    glm::mat3 to_earlier;    ///< From an offset from the earlier eye to a multiple of (column, row, 1) in its frame.
};

/// What the two stages of blending a frame with its history share.
struct FrameBlend {
    const RenderPasses& passes;
    FloatImage& picture;          ///< Filtered on the way in, and blended on the way out.
    const HistoryFrame& earlier;  ///< Not empty.
    HistoryFrame& next;
    Reprojection reprojection;

    Planes planes{passes.width, passes.height, 5};
    std::array<float*, 3> colour = planes.take3();  ///< The picture's, compressed.
    float* noise = planes.take();                   ///< How far the filter moved that.
    float* inverse_depth = planes.take();
};

}  // namespace minirt
