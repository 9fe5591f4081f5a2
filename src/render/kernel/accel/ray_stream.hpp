#pragma once

// Rays are traced in streams of 16 packets of 16 rays: from the camera, a square of 4x4 squares of 4x4 pixels. Each
// stage runs over a whole stream, a vector at a time.

#include <array>
#include <utility>

#include "render/kernel/core/ray.hpp"

KERNEL_NAMESPACE_BEGIN

inline constexpr int packet_size = 16;
inline constexpr int packets_per_stream = 16;
inline constexpr int squares_per_side =
    4;  ///< Of a camera's rays in a packet, packets in a stream, and streams in a tile.
inline constexpr int stream_size = packet_size * packets_per_stream;

/// A bit for each packet of a stream.
using PacketMask = Bits;
inline constexpr PacketMask all_packets = 0xFFFF;

/// The bit of the packet that holds the vector at ray i, if any of its lanes is in the mask.
KERNEL PacketMask packet_if_any(Mask mask, unsigned i) { return Bits{any(mask)} << (i / packet_size); }

/// One number for each ray. `column[i]` is the vector that starts at ray i. A whole vector may be stored at any ray.
template <class Scalar, class Vector, int size = stream_size + packet_size>
struct Column {
    alignas(64) std::array<Scalar, size> values;

    KERNEL Vector operator[](int i) const { return load(&values[i]); }
    KERNEL void set(int i, Vector vector) { store(&values[i], vector); }
    KERNEL void set(int i, Mask mask, Vector vector) { store(&values[i], mask, vector); }
};

using FloatColumn = Column<float, Float>;
using IntColumn = Column<std::uint32_t, Int>;

/// One number for each packet.
using PerPacket = Column<float, Float, packets_per_stream>;

template <class Component>
struct Vec3Of {
    std::array<Component, 3> axis;

    KERNEL Vec3 operator[](int i) const { return {axis[0][i], axis[1][i], axis[2][i]}; }
    KERNEL vec3 at(int i) const { return {axis[0].values[i], axis[1].values[i], axis[2].values[i]}; }

    KERNEL void set_at(int i, const vec3& v) {
        for (int n = 0; n < 3; ++n) axis[n].values[i] = v[n];
    }

    /// The value at i, in every lane.
    KERNEL Vec3 broadcast(int i) const { return {axis[0].values[i], axis[1].values[i], axis[2].values[i]}; }

    KERNEL void set(int i, const Vec3& v) {
        axis[0].set(i, v.x);
        axis[1].set(i, v.y);
        axis[2].set(i, v.z);
    }
    KERNEL void set(int i, Mask mask, const Vec3& v) {
        axis[0].set(i, mask, v.x);
        axis[1].set(i, mask, v.y);
        axis[2].set(i, mask, v.z);
    }
};

using Vec3Column = Vec3Of<FloatColumn>;

/// A bit for each ray of a stream.
struct RayMask {
    std::array<std::uint16_t, packets_per_stream> packets{};

    static RayMask of(PacketMask chosen) {
        RayMask mask;
        for (int n = 0; n < packets_per_stream; ++n) mask.packets[n] = (chosen >> n & 1) * 0xFFFF;
        return mask;
    }

    /// For the vector that starts at ray i.
    KERNEL Bits bits(unsigned i) const { return packets[i / packet_size] >> (i % packet_size) & all_lanes; }
    KERNEL Mask operator[](int i) const { return mask_of(bits(i)); }
    KERNEL void add(unsigned i, Bits more) { packets[i / packet_size] |= more << (i % packet_size); }

    PacketMask occupied_packets() const {
        PacketMask occupied = 0;
        for (int n = 0; n < packets_per_stream; ++n) occupied |= Bits{packets[n] != 0} << n;
        return occupied;
    }
};

/// The light that a stream's rays go to, or the camera that they come from. No flat shape through it blocks them.
struct Apex {
    enum class Kind : std::uint8_t {
        none,
        wide,   ///< It has a size, as a lens or a soft light does.
        start,  ///< Every ray starts there, and it is the origin of render space.
        end,    ///< Every ray ends there.
    };

    Kind kind = Kind::none;
    vec3 point{};
};

struct RayStream {
    Vec3Column origin;
    Vec3Column direction;

    /// Only glass heeds it. A refracted ray starts just before the surface that it crosses, so that it finds a floor on
    /// which the glass lies; this takes it past the glass itself.
    FloatColumn t_min;
    FloatColumn t_max;
    FloatColumn path_length;
    int size = stream_size;  ///< Whole packets. Lanes that hold no ray are `inactive`.
    bool has_t_min = false;  ///< If false, the world has no glass to heed it.
    Apex apex;

    KERNEL Ray operator[](int i) const { return {origin[i], direction[i], t_min[i], t_max[i], path_length[i], false}; }

    /// Ray i, in every lane.
    KERNEL Ray broadcast(int i) const {
        return {origin.broadcast(i), direction.broadcast(i), t_min.values[i],
                t_max.values[i],     path_length.values[i],  false};
    }

    /// Calls `work(ray_at)`, where `ray_at(i)` is the vector at i. It is compiled twice, once for a pinhole camera.
    template <class Work>
    KERNEL void with_rays(const Work& work) const {
        if (apex.kind != Apex::Kind::start) return work([this](int i) { return (*this)[i]; });
        work([this](int i) { return Ray{Vec3(0.0F), direction[i], 0, t_max[i], 0, true}; });
    }

    KERNEL void set(int i, const Ray& ray) {
        origin.set(i, ray.origin);
        direction.set(i, ray.direction);
        t_min.set(i, ray.t_min);
        t_max.set(i, ray.t_max);
        path_length.set(i, ray.path_length);
    }

    PacketMask packets() const { return (1U << (size / packet_size)) - 1; }
    KERNEL Mask is_active(int i) const { return t_max[i] > 0.0F; }

    KERNEL PacketMask active_packets() const {
        PacketMask active = 0;
        for (int i = 0; i < size; i += lanes) active |= packet_if_any(is_active(i), i);
        return active;
    }
};

/// Calls `work(i)` for each vector of some packets.
template <class Work>
KERNEL void for_each_vector(PacketMask packets, const Work& work) {
    for (const int packet : EachBit{packets}) {
#pragma GCC unroll 2
        for (int i = 0; i < packet_size; i += lanes) work(packet * packet_size + i);
    }
}

KERNEL_NAMESPACE_END
