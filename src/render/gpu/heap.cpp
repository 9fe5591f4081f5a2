#include "render/gpu/heap.hpp"

#include <algorithm>
#include <cstring>

namespace minirt {

std::size_t Heap::allocate(std::size_t size) {
    const auto gap = std::ranges::find_if(gaps_, [&](const auto& each) { return each.second >= size; });
    if (gap == gaps_.end()) {
        grow(end_ + size);
        return std::exchange(end_, end_ + size);
    }
    const auto [place, room] = *gap;
    gaps_.erase(gap);
    if (room > size) gaps_[place + size] = room - size;
    return place;
}

void Heap::release(std::size_t place, std::size_t size) {
    if (const auto next = gaps_.extract(place + size)) size += next.mapped();
    if (auto before = gaps_.lower_bound(place); before != gaps_.begin()) {
        if (--before; before->first + before->second == place) {
            place = before->first;
            size += before->second;
            gaps_.erase(before);
        }
    }
    if (place + size == end_) {
        end_ = place;
    } else {
        gaps_[place] = size;
    }
}

void Heap::grow(std::size_t size) {
    constexpr std::size_t least_bytes = 1 << 20;
    const std::size_t bytes = size * sizeof(std::uint32_t);
    if (bytes <= buffer_.size()) return;
    const std::size_t limit = device_.physical().properties.limits.maxStorageBufferRange / 4 * std::size_t{4};
    Buffer larger(device_, std::max(bytes, std::min(least_bytes + bytes + size, limit)), Buffer::Place::device);
    if (buffer_.size() > 0) {
        device_.submit([&](VkCommandBuffer commands) {
            const VkBufferCopy all{0, 0, buffer_.size()};
            vk().CmdCopyBuffer(commands, buffer_.handle(), larger.handle(), 1, &all);
        });
    }
    std::swap(buffer_, larger);
}

void Heap::write(std::size_t place, std::span<const std::uint32_t> words) {
    constexpr std::size_t staging_bytes = 4 << 20;
    if (staging_.size() == 0) staging_ = Buffer(device_, staging_bytes, Buffer::Place::host);
    if (staged_bytes_ + words.size_bytes() > staging_bytes) flush();
    std::memcpy(static_cast<std::byte*>(staging_.data()) + staged_bytes_, words.data(), words.size_bytes());
    const std::size_t offset = place * sizeof(std::uint32_t);
    if (copies_.empty() || copies_.back().dstOffset + copies_.back().size != offset)
        copies_.push_back({staged_bytes_, offset, 0});
    copies_.back().size += words.size_bytes();
    staged_bytes_ += words.size_bytes();
}

void Heap::flush() {
    if (copies_.empty()) return;
    device_.submit([&](VkCommandBuffer commands) {
        vk().CmdCopyBuffer(commands, staging_.handle(), buffer_.handle(), copies_.size(), copies_.data());
    });
    uploaded_bytes_ += std::exchange(staged_bytes_, 0);
    copies_.clear();
}

}  // namespace minirt
