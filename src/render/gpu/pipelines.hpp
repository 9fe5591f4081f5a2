#pragma once

#include <array>

#include "render/gpu/logical_device.hpp"
#include "render/gpu/wave_records.hpp"

namespace minirt {

/// The programs in shaders/.
enum class Shader : std::uint8_t { intersect, surface, solids, whitted, path, film };
inline constexpr std::size_t shader_count = 6;

/// The shaders, and the one set of buffers that they all see.
class Pipelines {
  public:
    explicit Pipelines(const LogicalDevice& device);

    /// The driver may take seconds, the first time.
    void compile(Shader shader);

    /// By binding.
    void bind(const std::array<const Buffer*, binding_count>& buffers) const;

    /// Makes a shader that has been compiled the one to dispatch.
    void use(VkCommandBuffer commands, Shader shader, const WaveData& wave) const;

  private:
    const LogicalDevice& device_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = nullptr;
    std::array<Owned<VkPipeline>, shader_count> pipelines_;
};

}  // namespace minirt
