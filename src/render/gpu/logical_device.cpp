#include "render/gpu/logical_device.hpp"

namespace minirt {
namespace {

Owned<VkDevice> open_device(const PhysicalDevice& physical) {
    const float priority = 0;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = physical.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceScalarBlockLayoutFeaturesEXT scalar_layout{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES_EXT, .scalarBlockLayout = VK_TRUE};
    const char* const extension = VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME;
    const VkPhysicalDeviceFeatures features{.robustBufferAccess = VK_TRUE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &scalar_layout,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension,
                                  .pEnabledFeatures = &features};
    VkDevice device = nullptr;
    check(vk().CreateDevice(physical.handle, &info, nullptr, &device));
    return {device, [](VkDevice old) { vk().DestroyDevice(old, nullptr); }};
}

/// The first of the allowed types that has the `needed` properties and, if any does, the `wanted` ones too.
std::uint32_t memory_type(const PhysicalDevice& physical, std::uint32_t allowed, VkMemoryPropertyFlags needed,
                          VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties memory;
    vk().GetPhysicalDeviceMemoryProperties(physical.handle, &memory);
    for (const VkMemoryPropertyFlags flags : {needed | wanted, needed}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((allowed >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & flags) == flags) return type;
        }
    }
    throw_out_of_gpu_memory();
}

}  // namespace

LogicalDevice::LogicalDevice(const PhysicalDevice& physical) : physical_(physical), device_(open_device(physical)) {
    vk().GetDeviceQueue(handle(), physical.queue_family, 0, &queue_);
    pool_ = make<VkCommandPool>(vk().CreateCommandPool, vk().DestroyCommandPool,
                                VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                        .queueFamilyIndex = physical.queue_family});
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
    check(vk().AllocateCommandBuffers(handle(), &info, &commands_));
}

void LogicalDevice::submit(const std::function<void(VkCommandBuffer)>& record) {
    check(vk().ResetCommandPool(handle(), pool_.get(), 0));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vk().BeginCommandBuffer(commands_, &begin));
    record(commands_);
    add_barrier(commands_);
    check(vk().EndCommandBuffer(commands_));
    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    VkResult result = vk().QueueSubmit(queue_, 1, &work, nullptr);
    if (result == VK_SUCCESS) result = vk().QueueWaitIdle(queue_);
    if (result == VK_ERROR_DEVICE_LOST) is_lost_ = true;
    check(result);
}

void add_barrier(VkCommandBuffer commands) {
    constexpr VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    constexpr VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    constexpr VkAccessFlags reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                                    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT |
                                    VK_ACCESS_HOST_READ_BIT;
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = writes, .dstAccessMask = reads | writes};
    vk().CmdPipelineBarrier(commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                            nullptr);
}

Buffer::Buffer(const LogicalDevice& device, std::size_t bytes, Place place) : size_(bytes) {
    if (bytes > device.physical().properties.limits.maxStorageBufferRange) throw_out_of_gpu_memory();
    constexpr VkBufferUsageFlags any_use = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    buffer_ = device.make<VkBuffer>(
        vk().CreateBuffer, vk().DestroyBuffer,
        VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = any_use});
    VkMemoryRequirements needs;
    vk().GetBufferMemoryRequirements(device.handle(), handle(), &needs);
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const std::uint32_t type =
        place == Place::host
            ? memory_type(device.physical(), needs.memoryTypeBits, mappable, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
            : memory_type(device.physical(), needs.memoryTypeBits, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    memory_ = device.make<VkDeviceMemory>(
        vk().AllocateMemory, vk().FreeMemory,
        VkMemoryAllocateInfo{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type});
    check(vk().BindBufferMemory(device.handle(), handle(), memory_.get(), 0));
    if (place == Place::host) check(vk().MapMemory(device.handle(), memory_.get(), 0, VK_WHOLE_SIZE, 0, &data_));
}

}  // namespace minirt
