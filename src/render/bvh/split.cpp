#include "render/bvh/split.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace minirt {
namespace {

constexpr int bin_count = 16;

/// A few hundred primitives choose as good a plane as a million do.
std::size_t sampling_stride(std::size_t size) { return (size / 256) | 1; }

struct SplitPlane {
    int axis = 0;
    float position = 0;
    float cost = std::numeric_limits<float>::infinity();
};

/// Some primitives for each of the three axes: those in one bin, or on one side of a plane.
struct Bin {
    std::array<Aabb, 3> boxes;
    Int4 counts{};

    void add(const Bin& other) {
        for (int axis = 0; axis < 3; ++axis) boxes[axis].grow(other.boxes[axis]);
        counts += other.counts;
    }

    /// An axis to a lane. The counts are rounded up to a multiple of `round_up + 1`.
    Float4 costs(int round_up) const {
        const auto size = [&](int axis) { return boxes[axis].high - boxes[axis].low; };
        const auto along = [&](int n) { return Float4{size(0)[n], size(1)[n], size(2)[n], size(2)[n]}; };
        const Float4 half_areas = along(0) * along(1) + along(1) * along(2) + along(2) * along(0);
        return half_areas * __builtin_convertvector((counts + round_up) & ~round_up, Float4);
    }
};

using Bins = std::array<Bin, bin_count>;

/// `scale` turns a centre's distance from the lowest into a bin.
Bins binned(const BuildRecord& record, Float4 scale) {
    Bins bins;
    const Float4 start = record.centres.low;
    for (std::size_t i = 0, stride = sampling_stride(record.size()); i < record.size(); i += stride) {
        const Aabb box = record.primitives[i].box;
        const Int4 places = __builtin_convertvector((box.centre() - start) * scale, Int4);
        for (int axis = 0; axis < 3; ++axis) {
            bins[places[axis]].boxes[axis].grow(box);
            ++bins[places[axis]].counts[axis];
        }
    }
    return bins;
}

/// Takes only an axis along which the record is nearly at its longest.
SplitPlane best_plane(const BuildRecord& record, int leaf_size) {
    constexpr float least_relative_extent = 0.3F;
    const Float4 extent = record.centres.high - record.centres.low;
    const float least_extent = std::max(least_relative_extent * record.centres.longest_side(), 1e-30F);
    const Int4 is_tried = (extent >= least_extent) & Int4{-1, -1, -1, 0};
    const Float4 scale = is_tried ? 0.9999F * bin_count / extent : Float4{};
    const Bins bins = binned(record, scale);

    const int round_up = sampling_stride(record.size()) == 1 ? leaf_size - 1 : 0;
    std::array<Float4, bin_count> costs_from;
    Bin side;
    for (int bin = bin_count - 1; bin > 0; --bin) {
        side.add(bins[bin]);
        costs_from[bin] = side.costs(round_up);
    }
    side = {};
    Float4 least = Float4{} + SplitPlane().cost;
    Float4 best_bins{};
    for (int bin = 1; bin < bin_count; ++bin) {
        side.add(bins[bin - 1]);
        const Float4 costs = side.costs(round_up) + costs_from[bin];
        best_bins = costs < least ? Float4{} + static_cast<float>(bin) : best_bins;
        least = costs < least ? costs : least;
    }
    SplitPlane best;
    for (int axis = 0; axis < 3; ++axis) {
        if (is_tried[axis] != 0 && least[axis] < best.cost)
            best = {axis, record.centres.low[axis] + best_bins[axis] / scale[axis], least[axis]};
    }
    return best;
}

/// As `std::partition`, but with no branch to mispredict at every other primitive.
std::size_t partition(std::span<PrimRef> primitives, const SplitPlane& plane) {
    std::size_t lower = 0;
    for (PrimRef& primitive : primitives) {
        const bool is_lower = primitive.box.low[plane.axis] + primitive.box.high[plane.axis] < 2 * plane.position;
        std::swap(primitive, primitives[lower]);
        lower += is_lower ? 1 : 0;
    }
    return lower;
}

}  // namespace

BuildRecord::BuildRecord(std::span<PrimRef> members) : primitives(members) {
    Aabb all;
    Aabb all_centres;
    for (std::size_t i = 0, stride = sampling_stride(size()); i < size(); i += stride) {
        const Float4 centre = primitives[i].box.centre();
        all.grow(primitives[i].box);
        all_centres.grow({centre, centre});
    }
    box = all;
    centres = all_centres;
}

std::pair<BuildRecord, BuildRecord> split(const BuildRecord& record, int leaf_size) {
    SplitPlane plane = best_plane(record, leaf_size);
    if (plane.cost == 0) plane.position = record.centres.centre()[plane.axis];  // Boxes with no area, along a line.
    std::size_t lower = partition(record.primitives, plane);
    if (lower == 0 || lower == record.size()) lower = record.size() / 2;
    return {BuildRecord(record.primitives.first(lower)), BuildRecord(record.primitives.subspan(lower))};
}

}  // namespace minirt
