#include "render/bvh/split.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace minirt {
namespace {

constexpr int bin_count = 16;

/// A few hundred items choose as good a cut as a million do.
std::size_t sampling_stride(std::size_t size) { return (size / 256) | 1; }

struct Cut {
    int axis = 0;
    float position = 0;
    float cost = std::numeric_limits<float>::infinity();
};

Cut best_cut_along(const Group& group, int axis) {
    const float start = group.centres.low[axis];
    const float extent = group.centres.high[axis] - start;
    if (extent < 1e-30F) return {};

    std::array<Aabb, bin_count> boxes;
    std::array<int, bin_count> counts{};
    const float scale = 0.9999F * bin_count / extent;
    for (std::size_t i = 0, stride = sampling_stride(group.items.size()); i < group.items.size(); i += stride) {
        const Aabb& box = group.items[i].box;
        const int bin = static_cast<int>((box.centre()[axis] - start) * scale);
        boxes[bin].grow(box);
        ++counts[bin];
    }

    std::array<float, bin_count> cost_from{};
    Aabb side;
    for (int bin = bin_count - 1, count = 0; bin > 0; --bin) {
        side.grow(boxes[bin]);
        count += counts[bin];
        cost_from[bin] = side.area() * static_cast<float>(count);
    }
    side = {};
    Cut best;
    for (int bin = 1, count = 0; bin < bin_count; ++bin) {
        side.grow(boxes[bin - 1]);
        count += counts[bin - 1];
        const float cost = side.area() * static_cast<float>(count) + cost_from[bin];
        if (cost < best.cost) best = {axis, start + static_cast<float>(bin) / scale, cost};
    }
    return best;
}

/// Tries only the axes along which the group is nearly at its longest.
Cut best_cut(const Group& group) {
    const Float4 extent = group.centres.high - group.centres.low;
    const float longest = std::max({extent[0], extent[1], extent[2]});
    Cut best;
    for (int axis = 0; axis < 3; ++axis) {
        if (extent[axis] < (group.items.size() > 64 ? 0.3F : 0.7F) * longest) continue;
        if (const Cut cut = best_cut_along(group, axis); cut.cost < best.cost) best = cut;
    }
    return best;
}

/// As `std::partition`, but with no branch to mispredict at every other item.
std::size_t move_lower_side_first(std::span<Bvh::Item> items, const Cut& cut) {
    std::size_t lower = 0;
    for (Bvh::Item& item : items) {
        const bool is_lower = item.box.low[cut.axis] + item.box.high[cut.axis] < 2 * cut.position;
        std::swap(item, items[lower]);
        lower += is_lower ? 1 : 0;
    }
    return lower;
}

}  // namespace

Group::Group(std::span<Bvh::Item> members) : items(members) {
    for (std::size_t i = 0, stride = sampling_stride(items.size()); i < items.size(); i += stride) {
        const Float4 centre = items[i].box.centre();
        box.grow(items[i].box);
        centres.grow({centre, centre});
    }
}

std::pair<Group, Group> split(const Group& group) {
    std::size_t lower = move_lower_side_first(group.items, best_cut(group));
    if (lower == 0 || lower == group.items.size()) lower = group.items.size() / 2;
    return {Group(group.items.first(lower)), Group(group.items.subspan(lower))};
}

}  // namespace minirt
