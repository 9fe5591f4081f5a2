#pragma once

#include <vector>

#include "render/kernel/accel/slab_ray.hpp"
#include "render/kernel/accel/work_list.hpp"

KERNEL_NAMESPACE_BEGIN

/// Rays, each with the node or leaf that it visits next.
struct RayList {
    IntColumn rays;
    IntColumn refs;
    int size = 0;

    KERNEL void add(Mask mask, Int more_rays, Int more_refs) {
        const Compressor compress(mask);
        rays.set(size, compress(more_rays));
        refs.set(size, compress(more_refs));
        size += compress.count();
    }
};

/// For each ray of a stream, the nodes and leaves that it has yet to visit, with the distance at which it enters each.
/// Every queue is empty between traversals.
class RayQueues {
  public:
    /// What popping gives a ray that is finished.
    static constexpr NodeRef finished = ~NodeRef{0};

    RayQueues() { grow(); }

    /// Makes some packets ready for `push` and `visit_nodes`.
    KERNEL void prepare(const RayStream& rays, PacketMask packets, const vec3& bvh_offset) {
        for_each_vector(packets, [&](int i) {
            const SlabRay ray = SlabRay::of(rays.origin[i], rays.direction[i], bvh_offset);
            inverse_.set(i, ray.inverse);
            to_near_.set(i, ray.to_near);
            to_far_.set(i, ray.to_far);
            for (int axis = 0; axis < 3; ++axis) {
                const Int row =
                    (as_int(inverse_.axis[axis][i]) >> 31) + static_cast<std::uint32_t>(node_row::low(axis));
                near_row_[axis].set(i, row * std::uint32_t{bvh_width});
            }
        });
    }

    /// Queues a node for those rays of some packets that hit its box, and returns how many do.
    KERNEL_NOINLINE int push(const RayStream& rays, PacketMask packets, const Boxes& box, NodeRef node) {
        FloatColumn entries;
        IntColumn hit_rays;
        int count = 0;
        for_each_vector(packets, [&](int i) {
            const Interval inside = SlabRay{inverse_[i], to_near_[i], to_far_[i]}.interval(box, rays.t_max[i]);
            const Compressor compress(is_hit(inside));
            entries.set(count, compress(inside.enter));
            hit_rays.set(count, compress(lane_numbers() + static_cast<std::uint32_t>(i)));
            count += compress.count();
        });
        std::uint32_t longest = 0;
        for (int n = 0; n < count; ++n) {
            const std::uint32_t ray = hit_rays.values[n];
            const std::size_t end = start_of(ray) + sizes_.values[ray];
            distances_[end] = entries.values[n];
            refs_[end] = node;
            longest = std::max(longest, ++sizes_.values[ray]);
        }
        make_room(longest);
        return count;
    }

    /// The rays whose queues are not empty.
    KERNEL void list_waiting(RayList& list) const {
        list.size = 0;
        for (int i = 0; i < stream_size; i += lanes)
            list.add(sizes_[i] != 0U, lane_numbers() + static_cast<std::uint32_t>(i), 0U);
    }

    /// Tests each ray against all the children of its node at once, and queues those that it hits.
    template <bool keeps_distances>
    KERNEL_NOINLINE void visit_nodes(const RayList& list, const NodeReader nodes, const FloatColumn& t_max) {
        float* const distances = distances_.data() + bvh_width;
        NodeRef* const refs = refs_.data() + bvh_width;
        const std::size_t stride = stride_;
        std::uint32_t longest = 0;
        for (int n = 0, count = list.size; n < count; ++n) {
            const std::size_t ray = list.rays.values[n];
            const SlabRay slab_ray{inverse_.broadcast(ray), to_near_.broadcast(ray), to_far_.broadcast(ray)};
            const std::size_t x = near_row_[0].values[ray];
            const std::size_t y = near_row_[1].values[ray];
            const std::size_t z = near_row_[2].values[ray];
            std::uint32_t size = sizes_.values[ray];
            for (int slot = 0; slot < bvh_width; slot += lanes) {
                const BlockRows node = nodes.block(list.refs.values[n]).from_lane(slot);
                const auto faces = [&](std::size_t flip) KERNEL_LAMBDA {
                    return Vec3(load(node.data() + (x ^ flip)), load(node.data() + (y ^ flip)),
                                load(node.data() + (z ^ flip)));
                };
                const Interval inside = slab_ray.interval(faces(0), faces(bvh_width), t_max.values[ray]);
                const Compressor compress(is_hit(inside));
                if constexpr (keeps_distances) store(distances + ray * stride + size, compress(inside.enter));
                store(refs + ray * stride + size, compress(node.words(node_row::child)));
                size += compress.count();
            }
            sizes_.values[ray] = size;
            longest = std::max(longest, size);
        }
        make_room(longest);
    }

    /// Gives each ray the nearest of the last `bvh_width` entries of its queue. If even that is past the ray's closest
    /// hit, they are all dropped, and the ray spends its turn on the empty node.
    KERNEL_NOINLINE void pop_nearest(RayList& list, const FloatColumn& t_max) {
        FloatColumn nearest;
        find_nearest(list, nearest);
        float* const all_distances = distances_.data();
        NodeRef* const all_refs = refs_.data();
        const std::size_t stride = stride_;
        for (int n = 0, count = list.size; n < count; ++n) {
            const std::size_t ray = list.rays.values[n];
            const int size = static_cast<int>(sizes_.values[ray]);
            float* const distances = all_distances + ray * stride + size;
            NodeRef* const refs = all_refs + ray * stride + size;
            // Positive floats compare as their bits do.
            const auto key = std::bit_cast<std::int32_t>(nearest.values[n]);
            const Bits is_needed = -Bits{key <= std::bit_cast<std::int32_t>(t_max.values[ray]) + ulps_of_slack};
            const std::size_t place = key & (bvh_width - 1);
            const NodeRef ref = refs[place];
            distances[place] = distances[bvh_width - 1];
            refs[place] = refs[bvh_width - 1];
            const int left = size - bvh_width + static_cast<int>(is_needed & (bvh_width - 1));
            const int below_zero = left >> 31;
            list.refs.values[n] = (ref & is_needed) | (~is_needed & ((left - 1) >> 31));
            sizes_.values[ray] = left & ~below_zero;
        }
    }

    /// Gives each ray the last entry of its queue. Any hit ends a shadow ray, so the order does not matter.
    KERNEL_NOINLINE void pop_last(RayList& list, const FloatColumn& t_max) {
        const NodeRef* const refs = refs_.data() + bvh_width - 1;
        const std::size_t stride = stride_;
        for (int n = 0, count = list.size; n < count; ++n) {
            const std::size_t ray = list.rays.values[n];
            const int size = static_cast<int>(sizes_.values[ray] & -Bits{t_max.values[ray] > 0});
            list.refs.values[n] = refs[ray * stride + size];
            sizes_.values[ray] = std::max(size - 1, 0);
        }
    }

  private:
    /// An entry counts as before a hit if it is within this many floats of it, which is more than `past_ties`.
    static constexpr int ulps_of_slack = 128;

    /// The least of each ray's last `bvh_width` distances, with its place among them in its lowest bits.
    KERNEL void find_nearest(RayList& list, FloatColumn& nearest) const {
        const float* const distances = distances_.data();
        const std::size_t stride = stride_;
        list.rays.set(list.size, 0U);
        for (int n = 0, count = list.size; n < count; n += lanes) {
            const auto keys = [&](int lane) KERNEL_LAMBDA {
                const std::size_t ray = list.rays.values[n + lane];
                const float* window = distances + ray * stride + sizes_.values[ray];
                const auto key_at = [&](std::uint32_t i) KERNEL_LAMBDA {
                    return as_float((as_int(load(window + i)) & ~(bvh_width - 1U)) | (lane_numbers() + i));
                };
                Float least = key_at(0);
                for (int i = lanes; i < bvh_width; i += lanes) least = min(least, key_at(i));
                return least;
            };
            nearest.set(n, min_of_each(keys));
        }
    }

    /// Each queue follows `bvh_width` entries that are finished and infinitely far, so that a short one needs no mask.
    std::size_t start_of(std::size_t ray) const { return ray * stride_ + bvh_width; }

    /// Keeps room in every queue for one more node's children.
    KERNEL void make_room(std::size_t longest) {
        if (longest + std::size_t{2} * bvh_width > stride_) [[unlikely]]
            grow();
    }

    KERNEL_NOINLINE void grow() {
        // An odd number of cache lines spreads the queues over all of the cache's sets.
        const std::size_t stride = stride_ == 0 ? 80 : 2 * stride_ + 16;
        LargeVector<float> distances(stream_size * stride, 4 * infinity);
        LargeVector<NodeRef> refs(stream_size * stride, finished);
        for (std::size_t ray = 0; ray < stream_size && stride_ > 0; ++ray) {
            std::copy_n(&distances_[ray * stride_], stride_, &distances[ray * stride]);
            std::copy_n(&refs_[ray * stride_], stride_, &refs[ray * stride]);
        }
        distances_.swap(distances);
        refs_.swap(refs);
        stride_ = stride;
    }

    Vec3Column inverse_;  ///< With the next two, each ray's `SlabRay`.
    Vec3Column to_near_;
    Vec3Column to_far_;
    std::array<IntColumn, 3> near_row_;  ///< Where a node keeps the faces that the ray comes to first.
    IntColumn sizes_{};
    LargeVector<float> distances_;
    LargeVector<NodeRef> refs_;
    std::size_t stride_ = 0;
};

KERNEL_NAMESPACE_END
