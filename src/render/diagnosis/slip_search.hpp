#pragma once

#include "render/diagnosis/slips.hpp"

namespace minirt {

struct Explanation {
    Slips slips;
    int gamma_curve = 0;
    std::size_t unexplained = 0;  ///< Pixels.
};

/// The slips that account best for a picture. Each of them puts right a good part of what would be wrong without it.
Explanation explain(const Framebuffer& theirs, SlipRenderer& renderer);

}  // namespace minirt
