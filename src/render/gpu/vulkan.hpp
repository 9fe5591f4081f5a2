#pragma once

// Vulkan's library, loaded on first use, and the devices that it finds.

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <vector>

#include "minirt/render/device.hpp"

namespace minirt {

// clang-format off
#define MINIRT_VULKAN_FUNCTIONS(F) \
    F(EnumeratePhysicalDevices) F(EnumerateDeviceExtensionProperties) F(GetPhysicalDeviceProperties) \
    F(GetPhysicalDeviceMemoryProperties) F(GetPhysicalDeviceQueueFamilyProperties) \
    F(CreateDevice) F(DestroyDevice) F(GetDeviceQueue) F(QueueSubmit) F(QueueWaitIdle) \
    F(CreateBuffer) F(DestroyBuffer) F(GetBufferMemoryRequirements) F(BindBufferMemory) \
    F(AllocateMemory) F(FreeMemory) F(MapMemory) \
    F(CreateDescriptorSetLayout) F(DestroyDescriptorSetLayout) F(CreateDescriptorPool) F(DestroyDescriptorPool) \
    F(AllocateDescriptorSets) F(UpdateDescriptorSets) F(CreatePipelineLayout) F(DestroyPipelineLayout) \
    F(CreateShaderModule) F(DestroyShaderModule) F(CreateComputePipelines) F(DestroyPipeline) \
    F(CreateCommandPool) F(DestroyCommandPool) F(ResetCommandPool) F(AllocateCommandBuffers) \
    F(BeginCommandBuffer) F(EndCommandBuffer) F(CmdPipelineBarrier) F(CmdCopyBuffer) F(CmdFillBuffer) \
    F(CmdUpdateBuffer) F(CmdBindPipeline) F(CmdBindDescriptorSets) F(CmdPushConstants) F(CmdDispatch) \
    F(CmdDispatchIndirect)
// clang-format on

struct PhysicalDevice {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    std::uint32_t queue_family;  ///< One that can compute.
    VkDeviceSize memory_bytes;   ///< Of its largest heap of its own.
    GpuInfo info;
};

/// The functions, less their "vk".
struct Vulkan {
#define MINIRT_DECLARE(name) PFN_vk##name name;
    MINIRT_VULKAN_FUNCTIONS(MINIRT_DECLARE)
#undef MINIRT_DECLARE

    std::vector<PhysicalDevice> devices;  ///< Never empty.
};

/// Throws `GpuError` if there is no library or no device. It lasts as long as the process.
Vulkan& vk();

/// Throws `GpuError` for a failure.
void check(VkResult result);

[[noreturn]] void throw_out_of_gpu_memory();

}  // namespace minirt
