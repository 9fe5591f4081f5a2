#pragma once

// Tests single shapes against packets, or against vectors of rays.

#include "render/kernel/accel/filter.hpp"
#include "render/kernel/accel/pairs.hpp"
#include "render/kernel/accel/placed_shape.hpp"

KERNEL_NAMESPACE_BEGIN

/// Up to `capacity` entries of a list of single primitives.
struct ShapeBatch {
    static constexpr int capacity = 32;
    const NodeRef* refs;
    const std::uint32_t* masks;
    int size;
    bool by_packet;            ///< `masks` holds a `PacketMask`, and otherwise `VectorLanes`.
    const PacketCones* cones;  ///< Of the packets, if they are coherent.

    Bits all() const { return ~Bits{0} >> (capacity - size); }

    /// The entries with this tag.
    KERNEL Bits like(Primitive primitive) const {
        const Int tag = primitive.ref >> Primitive::index_bits;
        return all() & test_each<capacity>([&](int i) { return (load(refs + i) >> Primitive::index_bits) == tag; });
    }
};

template <class Query>
KERNEL void intersect_filtered(const Traversal<Query>& traversal, const ShapeBatch& batch, int n) {
    if (batch.by_packet) return intersect_filtered(traversal, {batch.refs[n]}, PacketMask{batch.masks[n]});
    intersect_filtered(traversal, {batch.refs[n]}, VectorLanes::from_word(batch.masks[n]));
}

/// For the chosen entries, which are all of shape S. A whole vector is tested where any of its rays might hit.
/// Returns the entries that are left because they are rounded: their call would cost the others' loop its registers.
template <class S, bool takes_rounded = false, class Query>
KERNEL_NOINLINE Bits intersect_shapes(const Traversal<Query>& traversal, const ShapeBatch& batch, Bits chosen) {
    std::array<PlacedOf<S>, ShapeBatch::capacity> placed;
    std::array<std::uint32_t, ShapeBatch::capacity * packets_per_stream + packet_size> pairs;
    int count = 0;
    bool all_branchless = batch.by_packet && !takes_rounded;
    Bits left = 0;
    for (const int n : EachBit{chosen}) {
        if (!takes_rounded && is_rounded<S>(traversal.space, {batch.refs[n]})) [[unlikely]] {
            left |= Bits{1} << n;
            continue;
        }
        const ShapePath path = place_shape<S>(traversal, {batch.refs[n]}, batch.by_packet, placed[n]);
        all_branchless &= has_branchless_test(placed[n].shape) && !(Query::is_occlusion && placed[n].t_min_weight > 0);
        if (path != ShapePath::direct) [[unlikely]] {
            if (path == ShapePath::filtered) intersect_filtered(traversal, batch, n);
        } else if (!batch.by_packet) {
            pairs[count++] = Pair{n, VectorLanes::from_word(batch.masks[n]).i}.word();
        } else {
#pragma GCC unroll 2
            for (int i = 0; i < packets_per_stream; i += lanes) {
                Mask packets = mask_of(batch.masks[n] >> i & all_lanes);
                if constexpr (requires { may_intersect(placed[n].shape, (*batch.cones)[i]); }) {
                    if (batch.cones != nullptr) packets = packets && may_intersect(placed[n].shape, (*batch.cones)[i]);
                }
                const Compressor compress(packets);
                store(&pairs[count], compress(Pair::words_by_packet(n, i)));
                count += compress.count();
            }
        }
    }
    const Query query = traversal.query;
    if constexpr (std::is_same_v<S, Sphere> || std::is_same_v<S, Cylinder>) {
        if (all_branchless) {
            test_pairs(
                query, pairs.data(), count,
                [&](int n, const Ray& ray) KERNEL_LAMBDA { return test_branchless<Query>(placed[n], ray); },
                [&](int n) KERNEL_LAMBDA { return placed[n].candidate; });
            return left;
        }
    }
    const int rays_per_pair = batch.by_packet ? packet_size : lanes;
    with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for (int n = 0; n < count; ++n) {
            const auto [place, first] = Pair::from_word(pairs[n]);
            const PlacedOf<S>& shape = placed[place];
            int i = first;
            do intersect_placed<takes_rounded>(query, shape, i, ray_at(i));
            while (lanes < packet_size && (i += lanes) < first + rays_per_pair);
        }
    });
    return left;
}

/// For a plane or an instance that holds one.
template <class Query>
KERNEL void intersect_unbounded_slowly(const Traversal<Query>& traversal, Primitive primitive, PacketMask packets) {
    if (primitive.is_instance()) return intersect_instance(traversal, primitive, RayMask::of(packets), {});
    intersect_filtered(traversal, primitive, packets);
}

/// Tests a whole stream against a plane. With `is_first`, nothing has been recorded yet, and this sets every lane.
template <bool is_first = false, class Query>
KERNEL_NOINLINE void intersect_unbounded(const Traversal<Query>& traversal, Primitive plane) {
    const Query query = traversal.query;
    PlacedOf<Plane> placed;
    if (plane.is_instance() || place_shape<Plane>(traversal, plane, true, placed) != ShapePath::direct) {
        if constexpr (is_first) query.hits.primitive = {};
        return intersect_unbounded_slowly(traversal, plane, query.rays.packets());
    }
    with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for (int i = 0, size = query.rays.size; i < size; i += lanes) {
            if constexpr (is_first) {
                const Ray ray = ray_at(i);
                const Float t = intersect(placed.shape, ray);
                query.record_first(i, ray, t > (ray.starts_at_zero ? ray.t_min : ray.t_min * placed.t_min_weight), t,
                                   placed.candidate);
            } else {
                intersect_placed(query, placed, i, ray_at(i));
            }
        }
    });
}

/// Takes the rays of every chosen entry for one instance through it together.
template <class Query>
KERNEL void intersect_instances(const Traversal<Query>& traversal, WorkList& list, int first, bool by_packet,
                                Coherence coherence) {
    const Primitive instance{list.refs[first]};
    RayMask selected = RayMask::of(by_packet ? list.masks[first] : 0);
    for (int n = first; n < list.size && !by_packet; ++n) {
        if (list.refs[n] != instance.ref) continue;
        const VectorLanes rays = VectorLanes::from_word(std::exchange(list.masks[n], 0));
        selected.add(rays.i, rays.bits);
    }
    intersect_instance(traversal, instance, selected, coherence);
}

/// Empties a list of single primitives, one kind of shape at a time.
template <class Query>
KERNEL_NOINLINE void intersect_shape_list(const Traversal<Query>& traversal, WorkList& list, bool by_packet,
                                          const PacketCones* cones, const CameraHint* camera = nullptr) {
    for (int first = 0; first < list.size; first += ShapeBatch::capacity) {
        const ShapeBatch batch{&list.refs[first], &list.masks[first], std::min(list.size - first, ShapeBatch::capacity),
                               by_packet, cones};
        for (Bits left = batch.all(); left != 0;) {
            const Primitive primitive{batch.refs[lowest_bit(left)]};
            const Bits chosen = batch.like(primitive);
            left &= ~chosen;
            if (primitive.is_instance()) {
                for (const int n : EachBit{chosen}) {
                    if (batch.masks[n] != 0)
                        intersect_instances(traversal, list, first + n, by_packet, {by_packet, camera});
                }
                continue;
            }
            with_shape(primitive, [&]<class S>() {
                if constexpr (can_be_rounded<S>) {
                    if (const Bits rounded = intersect_shapes<S>(traversal, batch, chosen); rounded != 0)
                        intersect_shapes<S, true>(traversal, batch, rounded);
                } else if constexpr (is_analytic<S> && !std::is_same_v<S, Plane>) {
                    intersect_shapes<S>(traversal, batch, chosen);
                } else {
                    for (const int n : EachBit{chosen}) intersect_filtered(traversal, batch, n);
                }
            });
        }
    }
    list.size = 0;
}

KERNEL_NAMESPACE_END
