#pragma once

// Tests shapes against vectors of rays. The pairs of a shape and a vector are listed first, so that one loop with no
// branch to mispredict runs through them all.

#include <new>

#include "render/kernel/accel/filter.hpp"

KERNEL_NAMESPACE_BEGIN

/// Up to `capacity` entries of a list of single primitives.
struct ShapeBatch {
    static constexpr int capacity = 32;
    const NodeRef* refs;
    const std::uint32_t* rays;
    int size;
    bool by_packet;            ///< `rays` holds a `PacketMask`, and otherwise `VectorLanes`.
    const PacketCones* cones;  ///< Of the packets, if they are coherent.

    Bits all() const { return ~Bits{0} >> (capacity - size); }

    /// The entries with this tag.
    KERNEL Bits like(Primitive primitive) const {
        const Int tag = primitive.ref >> Primitive::index_bits;
        return all() & test_each<capacity>([&](int i) { return (load(refs + i) >> Primitive::index_bits) == tag; });
    }
};

/// A shape in render space, with all that a hit on it needs.
template <class Data>
struct PlacedShape {
    Data shape;
    Candidate candidate;
    float t_min_weight;  ///< 1 for glass, and 0 for what does not heed `t_min`.
    vec3 transmittance;
};

template <class S>
using PlacedOf = PlacedShape<decltype(shape_of<S>(std::declval<Space>(), {}))>;

enum class ShapePath : std::uint8_t { ignored, direct, filtered };

/// Fills `placed` if the shape takes the direct path. `by_packet` promises that no ray is tested against it twice.
template <class S, class Query>
KERNEL ShapePath place_shape(const Traversal<Query>& traversal, Primitive primitive, bool by_packet,
                             PlacedOf<S>& placed) {
    const PrimitiveAttributes attributes =
        traversal.space.applied_to(record_of<S>(traversal.space, primitive).attributes);
    placed.shape = shape_of<S>(traversal.space, primitive);
    hide_if_through(placed.shape, traversal.query.rays.apex);
    placed.candidate = {primitive, attributes.object, hit_epsilon};
    placed.t_min_weight = 0;
    placed.transmittance = {};
    uint features = 0;
    if ((traversal.space.features & traversal_features) != 0) {
        const MaterialData& material = traversal.render().world.materials[attributes.material];
        features = material.features;
        placed.t_min_weight = material.transmission > 0 ? 1 : 0;
        placed.transmittance = attributes.colour * material.transmission;
    }
    if (traversal.query.ignores(attributes.object, features)) return ShapePath::ignored;
    const bool is_plain_glass = by_packet && (features & feature_pattern) == 0;
    const bool is_filtered = (features & Query::filtered_features) != 0 && !is_plain_glass;
    return is_filtered || is_marched(placed.shape, traversal.render()) ? ShapePath::filtered : ShapePath::direct;
}

template <class Query, class Data>
KERNEL void intersect_placed(const Query& query, const PlacedShape<Data>& placed, int i, Ray ray) {
    ray.t_min = Query::is_occlusion || ray.starts_at_zero ? Float(0.0F) : ray.t_min * placed.t_min_weight;
    const Float t = intersect(placed.shape, ray);
    if constexpr (Query::is_occlusion) {
        if (placed.t_min_weight > 0) [[unlikely]]
            return query.attenuate(i, t > 0.0F && t < ray.t_max, placed.transmittance);
    }
    query.record(i, ray, t > ray.t_min, t, placed.candidate);
}

/// Calls `work(ray_at)` as `RayStream::with_rays` does, but only once for shadow rays, which never start at the camera.
template <class Query, class Work>
KERNEL void with_rays_of(const Query& query, const Work& work) {
    if constexpr (Query::is_occlusion) return work([&](int i) KERNEL_LAMBDA { return query.rays[i]; });
    if constexpr (!Query::is_occlusion) query.rays.with_rays(work);
}

/// A kept shape or primitive, and the first ray of a packet.
struct Pair {
    int place;
    int first;

    KERNEL static Pair from_word(std::uint32_t word) { return {static_cast<int>(word & 0xFFFF), static_cast<int>(word >> 16)}; }
    KERNEL std::uint32_t word() const { return static_cast<std::uint32_t>(place | first << 16); }

    /// The words of one place with the packets from `packet` on.
    KERNEL static Int words_by_packet(int place, int packet) { return (lane_numbers() << 20) + Pair{place, packet * packet_size}.word(); }
};

/// Runs through a list of pairs, which has room for a few more. `test(place, ray)` gives a distance or, for shadow rays,
/// whether they are blocked. `candidate_at(place)` says what was hit.
///
/// A test is one long chain of arithmetic, so two are started together. Neighbouring pairs are often for one packet, and
/// would wait for each other's `t_max`, so the list is read from several places in turn.
template <class Query, class Test, class CandidateAt>
KERNEL void test_pairs(const Query query, std::uint32_t* pairs, int count, const Test& test, const CandidateAt& candidate_at) {
    constexpr unsigned parts = 4;
    constexpr unsigned vectors_per_pair = packet_size / lanes;
    if (count == 0) return;
    const unsigned part_size = (count + parts - 1) / parts;
    std::fill_n(pairs + count, parts, pairs[count - 1]);  // Testing it again does no harm.
    with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for (unsigned vector = 0; vector < part_size * parts * vectors_per_pair; vector += 2) {
            const auto pair_of = [&](unsigned v) KERNEL_LAMBDA {
                const unsigned n = vectors_per_pair == 1 ? vector + v : vector / vectors_per_pair;
                const Pair pair = Pair::from_word(pairs[n / parts + n % parts * part_size]);
                return Pair{pair.place, pair.first + static_cast<int>((vector % vectors_per_pair & ~1U) + v % vectors_per_pair) * lanes};
            };
            const auto record = [&](Pair pair, const auto& result) KERNEL_LAMBDA {
                if constexpr (Query::is_occlusion) query.block(pair.first, ray_at(pair.first), result);
                if constexpr (!Query::is_occlusion) query.record(pair.first, ray_at(pair.first), result > 0.0F, result, candidate_at(pair.place));
            };
            const Pair a = pair_of(0);
            const Pair b = pair_of(1);
            const auto result_a = test(a.place, ray_at(a.first));
            const auto result_b = test(b.place, ray_at(b.first));
            record(a, result_a);
            record(b, result_b);
        }
    });
}

/// Most spheres and cylinders are like this. Their loop needs no branches, and has a quicker test for shadow rays.
template <class Data>
KERNEL bool is_common(const Data& shape) {
    if constexpr (std::is_same_v<Data, SphereData>) return !shape.is_near_origin;
    if constexpr (std::is_same_v<Data, CylinderData>) return !shape.circle.is_near_origin && shape.has_caps;
    return false;
}

template <class Query, class Data>
KERNEL auto test_common(const PlacedShape<Data>& placed, Ray ray) {
    Data shape = placed.shape;
    if constexpr (std::is_same_v<Data, SphereData>) shape.is_near_origin = false;
    if constexpr (std::is_same_v<Data, CylinderData>) shape.circle.is_near_origin = false, shape.has_caps = true;
    if constexpr (Query::is_occlusion) {
        return occludes(shape, ray);
    } else {
        if (ray.starts_at_zero) return intersect(shape, ray);
        ray.t_min *= placed.t_min_weight;
        const Float t = intersect(shape, ray);
        return select(t > ray.t_min, t, no_hit);
    }
}

template <class Query>
KERNEL void intersect_filtered(const Traversal<Query>& traversal, const ShapeBatch& batch, int n) {
    if (batch.by_packet) return intersect_filtered(traversal, {batch.refs[n]}, PacketMask{batch.rays[n]});
    intersect_filtered(traversal, {batch.refs[n]}, VectorLanes::from_word(batch.rays[n]));
}

/// For the chosen entries, which are all of shape S. A whole vector is tested where any of its rays might hit.
template <class S, class Query>
KERNEL_NOINLINE void intersect_shapes(const Traversal<Query>& traversal, const ShapeBatch& batch, Bits chosen) {
    std::array<PlacedOf<S>, ShapeBatch::capacity> placed;
    std::array<std::uint32_t, ShapeBatch::capacity * packets_per_stream + packet_size> pairs;
    int count = 0;
    bool all_common = batch.by_packet;
    for (const int n : EachBit{chosen}) {
        const ShapePath path = place_shape<S>(traversal, {batch.refs[n]}, batch.by_packet, placed[n]);
        all_common &= is_common(placed[n].shape) && !(Query::is_occlusion && placed[n].t_min_weight > 0);
        if (path != ShapePath::direct) [[unlikely]] {
            if (path == ShapePath::filtered) intersect_filtered(traversal, batch, n);
        } else if (!batch.by_packet) {
            pairs[count++] = Pair{n, VectorLanes::from_word(batch.rays[n]).i}.word();
        } else {
#pragma GCC unroll 2
            for (int i = 0; i < packets_per_stream; i += lanes) {
                Mask packets = mask_of(batch.rays[n] >> i & all_lanes);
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
        if (all_common) {
            return test_pairs(query, pairs.data(), count, [&](int n, const Ray& ray) KERNEL_LAMBDA { return test_common<Query>(placed[n], ray); },
                              [&](int n) KERNEL_LAMBDA { return placed[n].candidate; });
        }
    }
    const int rays_per_pair = batch.by_packet ? packet_size : lanes;
    with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for (int n = 0; n < count; ++n) {
            const auto [place, first] = Pair::from_word(pairs[n]);
            const PlacedOf<S>& shape = placed[place];
            int i = first;
            do intersect_placed(query, shape, i, ray_at(i));
            while (lanes < packet_size && (i += lanes) < first + rays_per_pair);
        }
    });
}

/// Tests a whole stream against a plane. With `is_first`, nothing has been recorded yet, and this sets every lane.
template <bool is_first = false, class Query>
KERNEL_NOINLINE void intersect_unbounded(const Traversal<Query>& traversal, Primitive plane) {
    const Query query = traversal.query;
    PlacedOf<Plane> placed;
    if (place_shape<Plane>(traversal, plane, true, placed) != ShapePath::direct) {
        if constexpr (is_first) query.hits.primitive = {};
        return intersect_filtered(traversal, plane, query.rays.packets());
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
    RayMask selected = RayMask::of(by_packet ? list.rays[first] : 0);
    for (int n = first; n < list.size && !by_packet; ++n) {
        if (list.refs[n] != instance.ref) continue;
        const VectorLanes rays = VectorLanes::from_word(std::exchange(list.rays[n], 0));
        selected.add(rays.i, rays.bits);
    }
    intersect_instance(traversal, instance, selected, coherence);
}

/// Empties a list of single primitives, one kind of shape at a time.
template <class Query>
KERNEL_NOINLINE void intersect_shape_list(const Traversal<Query>& traversal, WorkList& list, bool by_packet,
                                          const PacketCones* cones, const CameraHint* camera = nullptr) {
    for (int first = 0; first < list.size; first += ShapeBatch::capacity) {
        const ShapeBatch batch{&list.refs[first], &list.rays[first], std::min(list.size - first, ShapeBatch::capacity),
                               by_packet, cones};
        for (Bits left = batch.all(); left != 0;) {
            const Primitive primitive{batch.refs[lowest_bit(left)]};
            const Bits chosen = batch.like(primitive);
            left &= ~chosen;
            if (primitive.is_instance()) {
                for (const int n : EachBit{chosen}) {
                    if (batch.rays[n] != 0)
                        intersect_instances(traversal, list, first + n, by_packet, {by_packet, camera});
                }
                continue;
            }
            with_shape(primitive, [&]<class S>() {
                if constexpr (is_analytic<S> && !std::is_same_v<S, Plane>)
                    return intersect_shapes<S>(traversal, batch, chosen);
                for (const int n : EachBit{chosen}) intersect_filtered(traversal, batch, n);
            });
        }
    }
    list.size = 0;
}

KERNEL_NAMESPACE_END
