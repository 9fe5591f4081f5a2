#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "render/gpu/vulkan.hpp"

namespace minirt {

/// Owns one of Vulkan's objects.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

/// An open GPU, with one queue. The host waits for each submission, so nothing is ever in use between them.
class LogicalDevice {
  public:
    explicit LogicalDevice(const PhysicalDevice& physical);

    VkDevice handle() const { return device_.get(); }
    const PhysicalDevice& physical() const { return physical_; }

    /// For a pair of functions such as `CreateBuffer` and `DestroyBuffer`.
    template <class Handle, class Create, class Destroy, class Info>
    Owned<Handle> make(Create create, Destroy destroy, const Info& info) const {
        Handle made = nullptr;
        check(create(handle(), &info, nullptr, &made));
        return own(made, destroy);
    }

    template <class Handle, class Destroy>
    Owned<Handle> own(Handle made, Destroy destroy) const {
        return {made, [destroy, device = handle()](Handle old) { destroy(device, old, nullptr); }};
    }

    /// Runs the commands that `record` gives. They see all that was written before, and the host sees all they write.
    void submit(const std::function<void(VkCommandBuffer)>& record);

    bool is_lost() const { return is_lost_; }

  private:
    PhysicalDevice physical_;
    Owned<VkDevice> device_;
    VkQueue queue_ = nullptr;
    Owned<VkCommandPool> pool_;
    VkCommandBuffer commands_ = nullptr;
    std::atomic<bool> is_lost_ = false;
};

/// Makes the commands that follow wait for those before, and see what they wrote.
void add_barrier(VkCommandBuffer commands);

class Buffer {
  public:
    enum class Place : std::uint8_t { device, host };

    Buffer() = default;

    /// Throws `GpuError` if there is no room, or it is more than a shader can address.
    Buffer(const LogicalDevice& device, std::size_t bytes, Place place);

    VkBuffer handle() const { return buffer_.get(); }
    std::size_t size() const { return size_; }

    /// Of one that is on the host.
    void* data() const { return data_; }

  private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    std::size_t size_ = 0;
    void* data_ = nullptr;
};

}  // namespace minirt
