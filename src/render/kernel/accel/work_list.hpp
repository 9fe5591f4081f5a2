#pragma once

#include <vector>

#include "render/kernel/accel/ray_stream.hpp"
#include "render/world/primitive.hpp"

KERNEL_NAMESPACE_BEGIN

/// Work that waits its turn: nodes or leaves, each with a number that says which rays it is for.
///
/// Following each piece of work to its end would mispredict a branch at nearly every node and leaf. So traversal keeps
/// lists, adds to them without branching, and works through many entries at a time.
struct WorkList {
    std::vector<NodeRef> refs;
    std::vector<std::uint32_t> masks;  ///< A bit for each packet or stream, or `VectorLanes::word`.
    int size = 0;

    KERNEL_NOINLINE void grow(std::size_t capacity) {
        refs.resize(capacity);
        masks.resize(capacity);
    }
};

/// Some lanes of the vector that starts at ray `i`, as one number for a list.
struct VectorLanes {
    int i;
    Bits bits;

    KERNEL static VectorLanes from_word(std::uint32_t word) { return {static_cast<int>(word >> 16), word & 0xFFFF}; }
    KERNEL static VectorLanes of_ray(std::uint32_t ray) {
        return {static_cast<int>(ray / lanes * lanes), 1U << (ray % lanes)};
    }
    KERNEL std::uint32_t word() const { return static_cast<std::uint32_t>(i) << 16 | bits; }
};

/// Keeps the end of a list in registers while up to `room` entries are added. Whole vectors may be read or written
/// past the end.
class Appender {
  public:
    KERNEL Appender(WorkList& list, int room) : list_(list), size_(list.size) {
        constexpr int overrun = 32;
        if (const std::size_t needed = size_ + room + overrun; list.refs.size() < needed) [[unlikely]]
            list.grow(2 * needed);
        refs_ = list.refs.data();
        masks_ = list.masks.data();
    }
    Appender(const Appender&) = delete;
    Appender& operator=(const Appender&) = delete;
    KERNEL ~Appender() { list_.size = size_; }

    KERNEL void add_if(bool wanted, NodeRef ref, std::uint32_t masks) {
        refs_[size_] = ref;
        masks_[size_] = masks;
        size_ += static_cast<int>(wanted);
    }

    KERNEL void add(Mask mask, Int refs, Int masks) {
        const Compressor compress(mask);
        store(refs_ + size_, compress(refs));
        store(masks_ + size_, compress(masks));
        size_ += compress.count();
    }

  private:
    WorkList& list_;
    NodeRef* refs_;
    std::uint32_t* masks_;
    int size_;
};

/// The broad kinds of entry, by a ref's top three bits. See `Primitive`.
enum class RefKind : std::uint32_t { node = 0, shape = 4, spheres = 5, triangles = 6, none = 7 };

static_assert(RefKind{Primitive::of(0, 0).ref >> 29} == RefKind::shape &&
              RefKind{Primitive::of(Primitive::spheres_tag, 0).ref >> 29} == RefKind::spheres &&
              RefKind{Primitive::of(Primitive::triangles_tag, 0).ref >> 29} == RefKind::triangles);

KERNEL Mask is_kind(Int refs, RefKind kind) { return (refs >> 29) == static_cast<std::uint32_t>(kind); }

KERNEL Mask has_tag(Int refs, std::uint32_t tag) {
    return (refs >> Primitive::index_bits) == Primitive::of(tag, 0).ref >> Primitive::index_bits;
}

KERNEL_NAMESPACE_END
