#pragma once

// Searches of a tree for what is around some points.

#include <algorithm>

#include "render/kernel/accel/dispatch.hpp"
#include "render/kernel/accel/slab_ray.hpp"
#include "render/kernel/accel/work_list.hpp"
#include "render/kernel/shapes/csg.hpp"

KERNEL_NAMESPACE_BEGIN

/// Finds the primitives whose boxes reach some neighbourhoods. Triangles, which have no inside, are left out.
class PointSearch {
  public:
    KERNEL PointSearch(const Space& space, const Neighbourhood& around, Mask mask)
        : aggregate_(*space.aggregate),
          point_(around.point + space.bvh_offset),
          margin_(around.offset + culling_epsilon * max_component(abs(around.point) + abs(Vec3(space.bvh_offset)))),
          mask_(mask) {
        const Boxes all = Boxes::empty().grown(mask, point_ - Vec3(margin_)).grown(mask, point_ + Vec3(margin_));
        low_ = min_of_lanes(all.low);
        high_ = max_of_lanes(all.high);
    }

    /// Calls `visit(primitive, lanes)` for each, and for those that have no box.
    template <class Visit>
    KERNEL void run(const Visit& visit) const {
        for (const Primitive unbounded : aggregate_.planes) visit(unbounded, mask_);
        descend(aggregate_.bvh.root(), visit);
    }

  private:
    template <class Visit>
    [[gnu::noinline]] void descend(NodeRef from, const Visit& visit) const {
        const BlockRows node = NodeReader(aggregate_.bvh.nodes()).block(from);
        const Bits near_any = test_each<bvh_width>([&](int i) KERNEL_LAMBDA {
            const Boxes boxes = child_boxes(node.from_lane(i));
            return max_component(max(boxes.low - high_, low_ - boxes.high)) <= 0.0F;
        });
        for (const int slot : EachBit{near_any}) {
            const Boxes box = child_box(node.from_lane(slot));
            const Mask inside = mask_ && max_component(max(box.low - point_, point_ - box.high)) <= margin_;
            if (!any(inside)) continue;
            const Primitive child{node.from_lane(slot).word(node_row::child)};
            if (!is_leaf(child.ref)) {
                descend(child.ref, visit);
            } else if (!child.is_triangles()) {
                for (std::uint32_t n = 0; n < child.count(); ++n) visit(child.member(n), inside);
            }
        }
    }

    const Aggregate& aggregate_;
    Vec3 point_;  ///< In the tree's space, as is the box around all the lanes.
    Float margin_;
    Mask mask_;
    vec3 low_;
    vec3 high_;
};

/// Where one line crosses a mesh.
class MeshCrossings {
  public:
    KERNEL MeshCrossings(const Space& space, const vec3& point, const vec3& direction) : space_(space) {
        for (const float sign : {1.0F, -1.0F}) {
            const Ray ray{point, direction * sign, 0, infinity, 0, false};
            descend(space.aggregate->bvh.root(), ray, SlabRay::of(point, ray.direction, space.bvh_offset), sign);
        }
        std::sort(crossings_.begin(), crossings_.begin() + count_);
    }

    /// Whether the points at `-offset` and `offset` are inside. Where the faces are wound consistently, their winding
    /// number says, so that shells may overlap. Otherwise, and in glass, whose rays only count faces, a point must have
    /// an odd number each way. Crossings that are within `tolerance` are of one edge, and count once.
    std::pair<bool, bool> sides(float offset, float tolerance) const {
        std::array<int, 3> faces{};  // Before each of the points, and in all.
        std::array<int, 3> windings{};
        for (int n = 0; n < count_; ++n) {
            const auto [t, winding] = crossings_[n];
            if (n > 0 && winding == crossings_[n - 1].winding &&
                t - crossings_[n - 1].t <= tolerance + offset_epsilon * std::abs(t))
                continue;
            for (int place = t < -offset ? 0 : t < offset ? 1 : 2; place < 3; ++place) {
                ++faces[place];
                windings[place] += winding;
            }
        }
        if (windings[2] == 0 && (space_.features & feature_transmission) == 0)
            return {windings[0] != 0, windings[1] != 0};
        return {faces[2] % 2 == 0 && faces[0] % 2 == 1, faces[2] % 2 == 0 && faces[1] % 2 == 1};
    }

  private:
    static constexpr int max_crossings = 1024;

    struct Crossing {
        float t;
        int winding;  ///< 1 or -1, by which way the face is turned.
        bool operator<(const Crossing& other) const { return t < other.t; }
    };

    KERNEL_NOINLINE void descend(NodeRef from, const Ray& ray, const SlabRay& slab_ray, float sign) {
        const BlockRows node = NodeReader(space_.aggregate->bvh.nodes()).block(from);
        const Bits hit = test_each<bvh_width>(
            [&](int i) { return is_hit(slab_ray.interval(child_boxes(node.from_lane(i)), infinity)); });
        for (const int slot : EachBit{hit}) {
            const Primitive child{node.from_lane(slot).word(node_row::child)};
            is_leaf(child.ref) ? add_leaf(child, ray, sign) : descend(child.ref, ray, slab_ray, sign);
        }
    }

    KERNEL void add_leaf(Primitive leaf, const Ray& ray, float sign) {
        const BlockRows block = TriangleReader(space_.aggregate->triangles).block(leaf.index());
        for (int lane = 0; lane < bvh_width && count_ < max_crossings; lane += lanes) {
            const Triangles triangles = triangles_in(block.from_lane(lane), space_.bvh_offset);
            Column<float, Float, lanes> t;
            t.set(0, intersect(triangles, ray));
            const Bits fronts = bits_of(dot(normal_of(triangles), ray.direction) * sign < 0.0F);
            for (const int n : EachBit{bits_of(mask_of(slots_of(leaf) >> lane) && t[0] >= 0.0F)})
                crossings_[count_++] = {t.values[n] * sign, (fronts >> n & 1) != 0 ? 1 : -1};
        }
    }

    const Space& space_;
    std::array<Crossing, max_crossings + lanes> crossings_;
    int count_ = 0;
};

/// For the space of a mesh.
KERNEL_NOINLINE Sides inside_mesh(const Space& space, const Neighbourhood& around, Mask mask) {
    Vec3Of<Column<float, Float, lanes>> points;
    Vec3Of<Column<float, Float, lanes>> normals;
    Column<float, Float, lanes> offsets;
    points.set(0, around.point);
    normals.set(0, around.normal);
    offsets.set(0, around.offset);
    Bits behind = 0;
    Bits ahead = 0;
    for (const int lane : EachBit{bits_of(mask)}) {
        const vec3 point = points.at(lane);
        const auto [first, second] = MeshCrossings(space, point, normals.at(lane))
                                         .sides(offsets.values[lane], offset_epsilon * glm::length(point));
        behind |= Bits{first} << lane;
        ahead |= Bits{second} << lane;
    }
    return {mask_of(behind), mask_of(ahead)};
}

KERNEL_NAMESPACE_END
