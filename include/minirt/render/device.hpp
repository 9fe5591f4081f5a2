#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// What draws a picture: the CPU, or a GPU through Vulkan. The library is loaded only when a GPU is first asked for.

namespace minirt {

struct Device {
    bool is_gpu = false;
    std::optional<int> index;  ///< Into `list_gpus`. With none, the best is taken: real hardware before software.
    bool operator==(const Device&) const = default;
};

/// There is no such GPU, it has too little memory, or it has been lost. The CPU can still draw.
struct GpuError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct GpuInfo {
    std::string name;
    std::string kind;     ///< "discrete", "integrated", "virtual", "software" or "other".
    std::string problem;  ///< Why it cannot be used. Empty if it can.
};

/// Throws `GpuError` if there is none.
std::vector<GpuInfo> list_gpus();

/// The index of the one that a GPU device stands for. Throws `GpuError` unless it can be used.
int gpu_index_of(const Device& device);

}  // namespace minirt
