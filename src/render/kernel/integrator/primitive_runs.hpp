#pragma once

#include <span>

#include "render/kernel/accel/queries.hpp"
#include "render/kernel/accel/work_list.hpp"

KERNEL_NAMESPACE_BEGIN

/// The lanes of the vector at `i` that hit one primitive, or none. All packed triangles count as one.
struct PrimitiveRun {
    Primitive primitive;
    int i;
    Mask mask;
};

/// A stream's hits as a list of runs, so that each can be shaded with its primitive's data in every lane.
class PrimitiveRuns {
  public:
    PrimitiveRuns() = default;

    KERNEL PrimitiveRuns(const IntColumn& primitives, int rays) {
        split(primitives, rays / lanes, [](std::size_t n) {
            return VectorLanes{static_cast<int>(n) * lanes, all_lanes};
        });
    }

    /// Splits some runs further. None may be empty.
    KERNEL PrimitiveRuns(const IntColumn& primitives, std::span<const std::uint32_t> runs) {
        split(primitives, runs.size(), [&](std::size_t n) { return VectorLanes::from_word(runs[n]); });
    }

    int size() const { return size_; }
    void clear() { size_ = 0; }

    KERNEL PrimitiveRun operator[](int n) const { return {{refs_[n]}, lanes_of(n).i, mask_of(lanes_of(n).bits)}; }

    KERNEL VectorLanes lanes_of(std::size_t n) const { return VectorLanes::from_word(lanes_[n]); }

    int ray_count() const {
        int count = 0;
        for (int n = 0; n < size_; ++n) count += std::popcount(lanes_of(n).bits);
        return count;
    }

    /// Moves out the runs that have the same tag as the first.
    KERNEL void take_one_kind(PrimitiveRuns& taken) {
        const Int tag = refs_[0] >> Primitive::index_bits;
        int kept = 0;
        int moved = 0;
        for (int n = 0, size = size_; n < size; n += lanes) {
            const Int refs = load(&refs_[n]);
            const Int run_lanes = load(&lanes_[n]);
            const Mask real = first_lanes(size - n);
            const Mask same = (refs >> Primitive::index_bits) == tag;
            moved += taken.put(moved, real && same, refs, run_lanes);
            kept += put(kept, real && !same, refs, run_lanes);
        }
        size_ = kept;
        taken.size_ = moved;
    }

  private:
    /// Each turn takes one run out of some lanes, and sends the others to the back of the list.
    template <class LanesAt>
    KERNEL void split(const IntColumn& primitives, std::size_t count, const LanesAt& lanes_at) {
        std::size_t size = count;
        const auto take_run = [&](std::size_t n, VectorLanes left) KERNEL_LAMBDA {
            const NodeRef ref = primitives.values[left.i + lowest_bit(left.bits)];
            const Bits same = bits_of(primitives[left.i] == ref) & left.bits;
            refs_[n] = ref;
            lanes_[n] = VectorLanes{left.i, same}.word();
            lanes_[size] = VectorLanes{left.i, left.bits ^ same}.word();
            size += left.bits != same ? 1 : 0;
        };
        for (std::size_t n = 0; n < count; ++n) take_run(n, lanes_at(n));
        for (std::size_t n = count; n < size; ++n) take_run(n, lanes_of(n));
        size_ = static_cast<int>(size);
    }

    KERNEL int put(int at, Mask mask, Int refs, Int run_lanes) {
        const Compressor compress(mask);
        store(&refs_[at], compress(refs));
        store(&lanes_[at], compress(run_lanes));
        return compress.count();
    }

    alignas(64) std::array<NodeRef, stream_size + packet_size> refs_;
    alignas(64) std::array<std::uint32_t, stream_size + packet_size> lanes_;  ///< As `VectorLanes::word`.
    int size_ = 0;
};

KERNEL_NAMESPACE_END
