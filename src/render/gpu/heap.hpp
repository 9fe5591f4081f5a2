#pragma once

#include <map>
#include <span>

#include "render/gpu/logical_device.hpp"

namespace minirt {

/// The buffer that holds a world on a GPU. It grows as it fills. Places and sizes are in words of 32 bits.
class Heap {
  public:
    explicit Heap(LogicalDevice& device) : device_(device) {}

    const Buffer& buffer() const { return buffer_; }
    std::size_t uploaded_bytes() const { return uploaded_bytes_; }

    /// Never returns zero.
    std::size_t allocate(std::size_t size);
    void release(std::size_t place, std::size_t size);

    /// At most a page of a `DeviceArray`. The words reach the device at the latest in `flush`. No place may be written
    /// twice between flushes.
    void write(std::size_t place, std::span<const std::uint32_t> words);
    void flush();

  private:
    void grow(std::size_t size);

    LogicalDevice& device_;
    Buffer buffer_;
    std::size_t end_ = 1;                      ///< Nothing from here on is in use.
    std::map<std::size_t, std::size_t> gaps_;  ///< The sizes of the free ranges before that, by place.
    Buffer staging_;
    std::vector<VkBufferCopy> copies_;
    std::size_t staged_bytes_ = 0;
    std::size_t uploaded_bytes_ = 0;
};

}  // namespace minirt
