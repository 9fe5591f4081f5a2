#pragma once

#include <array>
#include <vector>

#include "render/bvh/bvh.hpp"
#include "render/kernel/trace/bundle.hpp"

MINIRT_KERNEL_BEGIN

/// Work that waits its turn: links, each with a number that says which rays it is for.
///
/// Following each piece of work to its end would mispredict a branch at nearly every node and leaf. So a walk keeps
/// lists, adds to them without branching, and works through many entries at a time.
struct WorkList {
    std::vector<Link> links;
    std::vector<std::uint32_t> rays;
    int size = 0;

    MINIRT_STAGE void grow(std::size_t capacity) {
        links.resize(capacity);
        rays.resize(capacity);
    }
};

/// Keeps the end of a list in registers while up to `room` entries are added. Whole vectors may be read or written
/// past the end.
class Appender {
  public:
    MINIRT_INLINE Appender(WorkList& list, int room) : list_(list), size_(list.size) {
        if (const std::size_t needed = size_ + room + 32; list.links.size() < needed) [[unlikely]]
            list.grow(2 * needed);
        links_ = list.links.data();
        rays_ = list.rays.data();
    }
    Appender(const Appender&) = delete;
    Appender& operator=(const Appender&) = delete;
    MINIRT_INLINE ~Appender() { list_.size = size_; }

    MINIRT_INLINE void add_if(bool wanted, Link link, std::uint32_t rays) {
        links_[size_] = link;
        rays_[size_] = rays;
        size_ += static_cast<int>(wanted);
    }

    /// Adds as many lanes, from the front, as the mask has set.
    MINIRT_INLINE void add_packed(Mask mask, Int links, Int rays) {
        store(links_ + size_, links);
        store(rays_ + size_, rays);
        size_ += count_of(mask);
    }

  private:
    WorkList& list_;
    Link* links_;
    std::uint32_t* rays_;
    int size_;
};

/// The last few entries of a list, taken off it.
template <int most>
struct Taken {
    std::array<Link, most + lanes> links;
    std::array<std::uint32_t, most + lanes> rays;
    int size;

    MINIRT_INLINE explicit Taken(WorkList& list, int limit = most) : size(std::min(list.size, limit)) {
        list.size -= size;
        for (int n = 0; n < size; ++n) {
            links[n] = list.links[list.size + n];
            rays[n] = list.rays[list.size + n];
        }
    }
};

MINIRT_KERNEL_END
