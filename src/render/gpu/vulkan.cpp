#include "render/gpu/vulkan.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "render/gpu/wave_records.hpp"

namespace minirt {
namespace {

/// The best first.
constexpr std::array<std::pair<VkPhysicalDeviceType, std::string_view>, 5> gpu_kinds{
    {{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "discrete"},
     {VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "integrated"},
     {VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "virtual"},
     {VK_PHYSICAL_DEVICE_TYPE_OTHER, "other"},
     {VK_PHYSICAL_DEVICE_TYPE_CPU, "software"}}};

std::size_t rank_of(const PhysicalDevice& device) {
    std::size_t rank = 0;
    while (rank + 1 < gpu_kinds.size() && gpu_kinds[rank].first != device.properties.deviceType) ++rank;
    return rank;
}

/// Vulkan gives a list in two calls: the first for its length.
template <class Item, class Function, class... Arguments>
std::vector<Item> list_from(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    items.resize(std::min<std::size_t>(count, items.size()));
    return items;
}

std::string problem_of(const Vulkan& vulkan, const PhysicalDevice& device) {
    if (device.properties.apiVersion < VK_API_VERSION_1_1) return "its driver lacks Vulkan 1.1";
    const auto extensions =
        list_from<VkExtensionProperties>(vulkan.EnumerateDeviceExtensionProperties, device.handle, nullptr);
    if (std::ranges::none_of(extensions, [](const VkExtensionProperties& extension) {
            return std::string_view(extension.extensionName) == VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME;
        }))
        return "its driver lacks " VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME;
    if (device.properties.limits.maxPerStageDescriptorStorageBuffers < binding_count)
        return "it can bind too few buffers";
    return device.queue_family == no_index ? "it runs no compute shaders" : "";
}

PhysicalDevice describe_device(const Vulkan& vulkan, VkPhysicalDevice handle) {
    PhysicalDevice device{.handle = handle, .queue_family = no_index};
    vulkan.GetPhysicalDeviceProperties(handle, &device.properties);
    VkPhysicalDeviceMemoryProperties memory;
    vulkan.GetPhysicalDeviceMemoryProperties(handle, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
            device.memory_bytes = std::max(device.memory_bytes, heap.size);
    }
    const auto families = list_from<VkQueueFamilyProperties>(vulkan.GetPhysicalDeviceQueueFamilyProperties, handle);
    // A queue that cannot draw is not the one that the desktop waits on.
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        const VkQueueFlags flags = families[index].queueFlags;
        if ((flags & VK_QUEUE_COMPUTE_BIT) == 0) continue;
        if (device.queue_family == no_index || (flags & VK_QUEUE_GRAPHICS_BIT) == 0) device.queue_family = index;
    }
    device.info = {device.properties.deviceName, std::string(gpu_kinds[rank_of(device)].second),
                   problem_of(vulkan, device)};
    return device;
}

Vulkan load_vulkan() {
    void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr)
        throw GpuError("there is no GPU to use: Vulkan's library, libvulkan.so.1, is not installed");
    const auto address_of = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vkGetInstanceProcAddr"));
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(address_of(nullptr, "vkCreateInstance"));
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "minirt", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance = nullptr;
    Vulkan vulkan{};
    if (create(&info, nullptr, &instance) == VK_SUCCESS) {
#define MINIRT_LOAD(name) vulkan.name = reinterpret_cast<PFN_vk##name>(address_of(instance, "vk" #name));
        MINIRT_VULKAN_FUNCTIONS(MINIRT_LOAD)
#undef MINIRT_LOAD
        for (VkPhysicalDevice handle : list_from<VkPhysicalDevice>(vulkan.EnumeratePhysicalDevices, instance))
            vulkan.devices.push_back(describe_device(vulkan, handle));
    }
    if (vulkan.devices.empty()) throw GpuError("there is no GPU to use: Vulkan finds no driver that has a device");
    return vulkan;
}

}  // namespace

// It is never destroyed, because a driver's own destructors may have run by then.
Vulkan& vk() {
    static Vulkan& vulkan = *new Vulkan(load_vulkan());
    return vulkan;
}

void throw_out_of_gpu_memory() { throw GpuError("the GPU has too little memory for this scene"); }

void check(VkResult result) {
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) throw_out_of_gpu_memory();
    if (result == VK_ERROR_DEVICE_LOST) throw GpuError("the GPU was lost: its driver has reset it, or it was removed");
    if (result < 0) throw GpuError(fmt::format("the GPU's driver failed, with Vulkan's error {}", int{result}));
}

std::vector<GpuInfo> list_gpus() {
    std::vector<GpuInfo> list;
    for (const PhysicalDevice& device : vk().devices) list.push_back(device.info);
    return list;
}

int gpu_index_of(const Device& device) {
    const std::vector<PhysicalDevice>& all = vk().devices;
    const auto best = std::ranges::min_element(
        all, {}, [](const PhysicalDevice& each) { return std::pair(!each.info.problem.empty(), rank_of(each)); });
    const int index = device.index.value_or(best - all.begin());
    if (index >= std::ssize(all))
        throw GpuError(fmt::format("there is no gpu:{}; --device list names those that there are", index));
    const GpuInfo& info = all[index].info;
    if (!info.problem.empty()) throw GpuError(fmt::format("{} cannot be used: {}", info.name, info.problem));
    return index;
}

}  // namespace minirt
