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

SplitPlane best_plane_along(const BuildRecord& record, int axis, int leaf_size) {
    const float start = record.centres.low[axis];
    const float extent = record.centres.high[axis] - start;
    if (extent < 1e-30F) return {};

    std::array<Aabb, bin_count> boxes;
    std::array<int, bin_count> counts{};
    const float scale = 0.9999F * bin_count / extent;
    const std::size_t stride = sampling_stride(record.size());
    for (std::size_t i = 0; i < record.size(); i += stride) {
        const Aabb& box = record.primitives[i].box;
        const int bin = static_cast<int>((box.centre()[axis] - start) * scale);
        boxes[bin].grow(box);
        ++counts[bin];
    }

    const int round_up = stride == 1 ? leaf_size - 1 : 0;
    const auto cost_of = [&](const Aabb& box, int count) {
        return box.half_area() * static_cast<float>((count + round_up) & ~round_up);
    };
    std::array<float, bin_count> cost_from{};
    Aabb side;
    for (int bin = bin_count - 1, count = 0; bin > 0; --bin) {
        side.grow(boxes[bin]);
        count += counts[bin];
        cost_from[bin] = cost_of(side, count);
    }
    side = {};
    SplitPlane best;
    for (int bin = 1, count = 0; bin < bin_count; ++bin) {
        side.grow(boxes[bin - 1]);
        count += counts[bin - 1];
        const float cost = cost_of(side, count) + cost_from[bin];
        if (cost < best.cost) best = {axis, start + static_cast<float>(bin) / scale, cost};
    }
    return best;
}

/// Tries only the axes along which the record is nearly at its longest.
SplitPlane best_plane(const BuildRecord& record, int leaf_size) {
    constexpr float least_relative_extent = 0.3F;
    const Float4 extent = record.centres.high - record.centres.low;
    SplitPlane best;
    for (int axis = 0; axis < 3; ++axis) {
        if (extent[axis] < least_relative_extent * record.centres.longest_side()) continue;
        if (const SplitPlane plane = best_plane_along(record, axis, leaf_size); plane.cost < best.cost) best = plane;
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
