#pragma once

#include "render/kernel/accel/packet_bounds.hpp"

KERNEL_NAMESPACE_BEGIN

/// A cone around each packet. A round shape fills little of its box, and can turn most packets away by these.
struct PacketCones {
    Vec3Of<PerPacket> origin;
    Vec3Of<PerPacket> direction;
    PerPacket radius;
    PerPacket spread;
    Vec3Of<PerPacket> depth_axis;

    /// Those of the packets from i on, one to a lane.
    KERNEL BoundingCone operator[](int i) const {
        return {origin[i], direction[i], radius[i], spread[i], depth_axis[i]};
    }

    /// That of one packet, in every lane.
    KERNEL BoundingCone broadcast(int i) const {
        return {origin.broadcast(i), direction.broadcast(i), radius.values[i], spread.values[i],
                depth_axis.broadcast(i)};
    }
};

/// Fits cones straight to the rays, whichever way they run. That is quicker than by way of frusta, but looser.
KERNEL_NOINLINE void fit_cones(const RayStream& rays, PacketMask packets, PacketCones& cones) {
    // Each axis lies between the packet's first and last active rays. The others may hold anything.
    for (int packet = 0; packet < packets_per_stream; ++packet) {
        const int start = packet * packet_size;
        const Bits active = test_each<packet_size>([&](int i) { return rays.is_active(start + i); });
        const int first = start + std::countr_zero(active) % packet_size;
        const int last = start + static_cast<int>(std::bit_width(active | 1U)) - 1;
        for (int axis = 0; axis < 3; ++axis) {
            const auto& origins = rays.origin.axis[axis].values;
            const auto& directions = rays.direction.axis[axis].values;
            cones.origin.axis[axis].values[packet] = 0.5F * (origins[first] + origins[last]);
            cones.direction.axis[axis].values[packet] = 0.5F * (directions[first] + directions[last]);
        }
    }
    for (int i = 0; i < packets_per_stream; i += lanes) cones.direction.set(i, safe_normalize(cones.direction[i]));
    const auto [origins, directions] = min_by_packet<2>(rays, packets, [&](int i, const auto& note) {
        note(0, -length_squared(rays.origin[i] - cones.origin.broadcast(i / packet_size)));
        note(1, -length_squared(rays.direction[i] - cones.direction.broadcast(i / packet_size)));
    });
    for (int i = 0; i < packets_per_stream; i += lanes) {
        // Past a chord of about 1, which is 60 degrees, the cone is made to hold everything.
        const Float squared_chord = -directions[i];
        const Mask is_open = squared_chord > 0.9F;
        const Float spread = safe_sqrt(squared_chord) / (1.0F - 0.5F * squared_chord) + culling_epsilon;
        const Float margin = culling_epsilon * max_component(abs(cones.origin[i]));
        cones.spread.set(i, select(is_open, 0, spread));
        cones.radius.set(i, select(is_open, 1e18F, safe_sqrt(-origins[i]) * (1.0F + spread) + margin));
        cones.depth_axis.set(i, cones.direction[i]);
    }
}

/// Whether frusta are worth looking for: in enough packets, the rays run nearly the same way.
KERNEL_NOINLINE bool is_coherent(const RayStream& rays, PacketMask packets) {
    constexpr float least_cosine = 0.95F;
    int coherent = 0;
    for (const int packet : EachBit{packets}) {
        const int first = packet * packet_size;
        const int last = first + packet_size - lanes;
        coherent +=
            any(rays.is_active(last) && dot(rays.direction[last], rays.direction.broadcast(first)) < least_cosine) ? 0
                                                                                                                   : 1;
    }
    return 4 * coherent >= std::popcount(packets);
}

KERNEL_NAMESPACE_END
