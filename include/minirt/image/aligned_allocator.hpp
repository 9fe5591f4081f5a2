#pragma once

#include <cstddef>
#include <new>

namespace minirt {

/// Starts an array on a cache line, so that a vector store fills one line and threads do not share any.
template <class T>
struct AlignedAllocator {
    using value_type = T;
    static constexpr std::align_val_t cache_line{64};

    AlignedAllocator() = default;
    template <class U>
    explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), cache_line)); }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, cache_line); }

    bool operator==(const AlignedAllocator&) const = default;
};

/// Leaves new elements unwritten, so that memory is touched only as it is filled, and by the thread that fills it.
template <class T>
struct UninitializedAllocator : AlignedAllocator<T> {
    using AlignedAllocator<T>::AlignedAllocator;

    void construct(T* place) { new (place) T; }
};

}  // namespace minirt
