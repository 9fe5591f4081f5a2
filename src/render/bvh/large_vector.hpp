#pragma once

#include <cstddef>
#include <vector>

#include "minirt/image/aligned_allocator.hpp"

namespace minirt {

template <class T>
using LargeVector = std::vector<T, UninitializedAllocator<T>>;

/// Sizes the vector with room to spare, so that the next edits do not move it.
template <class T>
void resize_for_editing(LargeVector<T>& vector, std::size_t size) {
    if (size > vector.capacity()) vector.reserve(size + size / (vector.empty() ? 64 : 4));
    vector.resize(size);
}

}  // namespace minirt
