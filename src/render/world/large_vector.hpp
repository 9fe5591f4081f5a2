#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace minirt {

/// Leaves new elements unwritten, so that threads can fill them in parallel, and asks for huge pages: rays jump about
/// in these arrays, and would otherwise miss the TLB at nearly every step.
template <class T>
struct LargeAllocator {
    using value_type = T;

    LargeAllocator() = default;
    template <class U>
    explicit LargeAllocator(const LargeAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        void* memory = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
        if (count * sizeof(T) >= huge_page) madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
#endif
        return static_cast<T*>(memory);
    }

    void deallocate(T* memory, std::size_t count) { ::operator delete(memory, alignment(count)); }

    void construct(T* place) { new (place) T; }

    bool operator==(const LargeAllocator&) const = default;

  private:
    static constexpr std::size_t huge_page = std::size_t{2} << 20;
    static constexpr std::size_t cache_line = 64;

    static std::align_val_t alignment(std::size_t count) {
        return std::align_val_t{count * sizeof(T) >= huge_page ? huge_page : cache_line};
    }
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

/// Sizes the vector with room to spare, so that the first few edits do not move it.
template <class T>
void resize_for_editing(LargeVector<T>& vector, std::size_t size) {
    vector.reserve(size + size / 64);
    vector.resize(size);
}

}  // namespace minirt
