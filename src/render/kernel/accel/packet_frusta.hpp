#pragma once

#include "render/kernel/accel/packet_cones.hpp"

KERNEL_NAMESPACE_BEGIN

/// A frustum around each packet of a stream, and one around them all, in a tree's space. The outer one tests all of a
/// node's children at once; the sixteen inner ones then test each child that passed at once.
/// Reshetov and others, "Multi-level ray tracing algorithm", 2005.
class PacketFrusta {
  public:
    /// `offset` is where the render origin is in the tree's space.
    KERNEL PacketFrusta(const PacketBounds& bounds, const vec3& offset)
        : axis(bounds.axis), near_depth_(bounds.near_depth), length_(bounds.length) {
        const vec3 shift = axis.to_frustum(offset);
        shifts_ = {shift.x, shift.y, -shift.x, -shift.y};
        depth_shift_ = shift.z + near_depth_;
        margin_ = culling_epsilon * (std::abs(shift.x) + std::abs(shift.y) + std::abs(shift.z) + std::abs(near_depth_));
        for (int i = 0; i < packets_per_stream; i += lanes) {
#pragma GCC unroll 4
            for (int side = 0; side < 4; ++side) {
                const Float near = bounds.near[side][i];
                base_[side].set(i, base_of(near, side));
                slope_[side].set(i, (bounds.far[side][i] - near) * (1 / length_) - 2 * culling_epsilon);
            }
            start_.set(i, bounds.start[i] * (1 - culling_epsilon) - margin_);
        }
        for (int i = 0; i < packets_per_stream; i += lanes) end_.set(i, -infinity);
        set_ends(bounds.end, bounds.bounded);
    }

    /// Fits the outer frustum to these packets. `outer` needs it.
    KERNEL void enclose(PacketMask packets) {
#pragma GCC unroll 4
        for (int side = 0; side < 4; ++side) {
            Float near = infinity;
            Float far = infinity;
            for (int i = 0; i < packets_per_stream; i += lanes) {
                const Mask chosen = mask_of(packets >> i);
                near = select(chosen, min(near, base_[side][i]), near);
                far = select(chosen, min(far, base_[side][i] + slope_[side][i] * length_), far);
            }
            near = broadcast_min(near);
            outer_.base[side] = near - margin_;
            outer_.slope[side] = (broadcast_min(far) - near) * (1 / length_) - culling_epsilon;
        }
        outer_.start = -margin_;
        outer_.sign = axis.sign;
        outer_.shift = depth_shift_;
    }

    const Frustum& outer() const { return outer_; }

    /// Those of the packets from i on, one to a lane.
    KERNEL Frustum operator[](int i) const {
        return frustum([i](const PerPacket& column) KERNEL_LAMBDA { return column[i]; });
    }

    /// The frustum of one packet, in every lane.
    KERNEL Frustum broadcast(int packet) const {
        return frustum([packet](const PerPacket& column) KERNEL_LAMBDA { return Float(column.values[packet]); });
    }

    /// Tests one box against all the packets at once.
    KERNEL PacketMask overlapping(const Boxes& box) const {
        return test_each<packets_per_stream>([&](int i) { return (*this)[i].overlaps(box); });
    }

    /// The packets whose half perimeter is more than this somewhere in a box.
    KERNEL PacketMask ever_wider_than(float size, const Aabb& box) const {
        const float depth = std::max(box.low[axis.depth] * axis.sign, box.high[axis.depth] * axis.sign) - depth_shift_;
        return test_each<packets_per_stream>([&](int i) {
            return max((*this)[i].half_perimeter(0), (*this)[i].half_perimeter(min(end_[i], depth))) > size;
        });
    }

    /// The packets whose half perimeter, where their rays start, is more than this.
    KERNEL PacketMask start_wider_than(float size) const {
        return test_each<packets_per_stream>([&](int i) { return (*this)[i].half_perimeter(start_[i]) > size; });
    }

    /// The packets whose half perimeter, where they pass a box, is more than `ratio` times the box's own.
    KERNEL PacketMask wider_than(const Boxes& box, float ratio) const {
        const Float depth = (box.low.z + box.high.z) * (0.5F * axis.sign) - depth_shift_;
        const Float size = ratio * ((box.high.x - box.low.x) + (box.high.y - box.low.y));
        return test_each<packets_per_stream>([&](int i) { return (*this)[i].half_perimeter(depth) > size; });
    }

    /// The cones that hold the frusta, in render space.
    KERNEL void fit_cones(PacketCones& cones) const {
        for (int i = 0; i < packets_per_stream; i += lanes) {
            const Frustum packet = (*this)[i];
            const std::array<Float, 4>& base = packet.base;
            const std::array<Float, 4>& slope = packet.slope;
            const auto radius_at = [&](float depth) {
                return 0.5F * hypot(base[0] + base[2] + (slope[0] + slope[2]) * depth,
                                    base[1] + base[3] + (slope[1] + slope[3]) * depth);
            };
            const Float radius = radius_at(0);
            cones.origin.set(i, axis.from_frustum({0.5F * (base[0] - base[2]) - shifts_[0],
                                                   0.5F * (base[1] - base[3]) - shifts_[1], near_depth_}));
            cones.direction.set(
                i, axis.from_frustum(safe_normalize({0.5F * (slope[0] - slope[2]), 0.5F * (slope[1] - slope[3]), 1})));
            cones.depth_axis.set(i, axis.from_frustum({0, 0, 1}));
            cones.radius.set(i, radius + margin_);
            cones.spread.set(i, (radius_at(length_) - radius) * (1 / length_) + culling_epsilon);
        }
    }

    /// Shortens the frusta to rays whose `t_max` has come nearer.
    KERNEL_NOINLINE void shorten(const RayStream& rays, PacketMask packets) {
        set_ends(packet_ends(rays, packets, axis, near_depth_), packets);
    }

    /// Narrows the frusta to the rays that are still active, and returns the packets that have any.
    KERNEL_NOINLINE PacketMask narrow(const RayStream& rays, PacketMask packets) {
        const CrossSections near = cross_sections(rays, packets, axis, near_depth_);
        const PacketMask active = test_each<packets_per_stream>([&](int i) {
            const Mask has_rays = near[0][i] < infinity;
#pragma GCC unroll 4
            for (int side = 0; side < 4; ++side) {
                const Float base = select(has_rays, base_of(near[side][i], side), base_[side][i]);
                slope_[side].set(i, slope_[side][i] + (base_[side][i] - base) * (1 / length_));
                base_[side].set(i, base);
            }
            return has_rays;
        });
        if (active != 0) enclose(active);
        return active;
    }

    DepthAxis axis;

  private:
    KERNEL Float base_of(Float near, int side) const {
        return near + (shifts_[side] - 4 * margin_) - culling_epsilon * abs(near);
    }

    template <class Read>
    KERNEL Frustum frustum(const Read& read) const {
        return {{read(base_[0]), read(base_[1]), read(base_[2]), read(base_[3])},
                {read(slope_[0]), read(slope_[1]), read(slope_[2]), read(slope_[3])},
                read(start_),
                read(end_),
                axis.sign,
                depth_shift_};
    }

    KERNEL void set_ends(const PerPacket& ends, PacketMask packets) {
        Float farthest = -infinity;
        for (int i = 0; i < packets_per_stream; i += lanes) {
            end_.set(i, select(mask_of(packets >> i), ends[i] * (1 + 2 * culling_epsilon) + margin_, end_[i]));
            farthest = max(farthest, end_[i]);
        }
        outer_.end = max_of_lanes(farthest);
    }

    float near_depth_;
    float length_;
    std::array<float, 4> shifts_;  ///< With `depth_shift_`, from render space to the tree's.
    float depth_shift_;
    float margin_;
    Frustum outer_;
    CrossSections base_;
    CrossSections slope_;
    PerPacket start_;
    PerPacket end_;
};

/// What leaves are culled by.
struct PacketCulling {
    explicit PacketCulling(PacketFrusta& of_packets) : frusta(of_packets) {}

    PacketFrusta& frusta;
    PacketCones cones;
};

KERNEL_NAMESPACE_END
