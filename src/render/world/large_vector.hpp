#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "minirt/image/aligned_allocator.hpp"

namespace minirt {

/// Leaves new elements unwritten, so that threads can fill them in parallel.
template <class T>
struct LargeAllocator : AlignedAllocator<T> {
    using AlignedAllocator<T>::AlignedAllocator;

    void construct(T* place) { new (place) T; }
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
