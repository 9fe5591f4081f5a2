#include "minirt/image/aligned_allocator.hpp"

#include "minirt/platform/system.hpp"

namespace minirt {

void* allocate_aligned(std::size_t bytes) {
    void* memory = ::operator new(bytes, cache_line);
    prefer_huge_pages(memory, bytes);
    return memory;
}

}  // namespace minirt
