#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace minirt {

/// The parts of a GLB file of version 2.
struct GlbChunks {
    std::string_view json;
    std::string_view binary;  ///< It may be empty.
};

/// Nothing for version 1. Throws `std::runtime_error` with the reason.
std::optional<GlbChunks> chunks_of(std::string_view glb);

std::string glb_of(const GlbChunks& chunks);

}  // namespace minirt
