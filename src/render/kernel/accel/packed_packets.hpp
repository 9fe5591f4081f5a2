#pragma once

#include "render/kernel/accel/cutouts.hpp"
#include "render/kernel/accel/packed_kinds.hpp"
#include "render/kernel/accel/shape_leaves.hpp"

KERNEL_NAMESPACE_BEGIN

/// Tests leaves of packed spheres or triangles against packets, a few leaves at a time. Each packet picks its
/// primitives from a whole leaf at once; then one loop runs through the pairs of a primitive and a packet.
template <class Query, class Kind>
class PackedPackets {
  public:
    /// `culling` is null for packets that are not coherent.
    KERNEL PackedPackets(const Traversal<Query>& traversal, PacketCulling* culling)
        : traversal_(traversal), reader_(Kind::blocks_of(traversal.aggregate())), culling_(culling) {}

    KERNEL_NOINLINE void intersect_all(WorkList& leaves) {
        PacketMask active = all_packets;
        if (culling_ != nullptr && leaves.size > leaves_at_once) sort_near_to_far(leaves);
        for (int n = 0; n < leaves.size;) {
            count_ = cutout_count_ = 0;
            PacketMask tested = 0;
            for (int place = 0; place < kept_primitives && n < leaves.size; ++n) {
                const PacketMask packets = leaves.masks[n] & active;
                if (packets == 0) continue;
                for (int lane = 0; lane < bvh_width; lane += lanes)
                    list_pairs({leaves.refs[n]}, lane, packets, place + lane);
                place += bvh_width;
                tested |= packets;
            }
            test_pairs(
                traversal_.query, pairs_.data(), count_,
                [&](int place, const Ray& ray)
                    KERNEL_LAMBDA { return kind_.template test<Query::is_occlusion>(place, ray); },
                [&](int place) KERNEL_LAMBDA {
                    return Candidate{{refs_.values[place]}, ids_.values[place], hit_epsilon};
                });
            if constexpr (!std::is_same_v<Kind, SphereKind>) {
                if (cutout_count_ > 0) test_cutout_pairs();
            }
            if (n < leaves.size && count_ + cutout_count_ > 0) tighten(tested, active);
        }
        leaves.size = 0;
    }

  private:
    using PairList = std::array<std::uint32_t, kept_primitives * packets_per_stream + packet_size>;
    static constexpr int leaves_at_once = kept_primitives / bvh_width;

    /// By where each leaf's first primitive is. Counting the nearer ones sorts without a branch.
    KERNEL void sort_near_to_far(WorkList& leaves) const {
        constexpr int most = 128;
        const int count = std::min(leaves.size, most);
        const DepthAxis axis = culling_->frusta.axis;
        std::array<std::uint32_t, most + lanes> keys;
        std::array<std::uint64_t, most> entries;
        for (int n = 0; n < count; ++n) {
            const auto bits = std::bit_cast<std::int32_t>(
                axis.sign * reader_.at(Primitive{leaves.refs[n]}.index()).value(axis.depth));
            keys[n] = ((bits ^ (bits >> 31 & 0x7FFFFFFF)) & -most) | n;  // In the floats' order, and all different.
            entries[n] = std::uint64_t{leaves.refs[n]} << 32 | leaves.masks[n];
        }
        store(&keys[count], Int(0x7FFFFFFFU));
        for (int n = 0; n < count; ++n) {
            int rank = 0;
            for (int other = 0; other < count; other += lanes)
                rank += count_of(signed_less(load(&keys[other]), keys[n]));
            leaves.refs[rank] = static_cast<NodeRef>(entries[n] >> 32);
            leaves.masks[rank] = static_cast<PacketMask>(entries[n]);
        }
    }

    /// Lets the hits so far cull the leaves that follow.
    KERNEL void tighten(PacketMask tested, PacketMask& active) const {
        const RayStream& rays = traversal_.query.rays;
        if constexpr (Query::is_occlusion) {
            PacketMask unblocked = 0;
            for_each_vector(tested, [&](int i) { unblocked |= packet_if_any(rays.is_active(i), i); });
            active &= ~tested | unblocked;
        } else if (culling_ != nullptr) {
            culling_->frusta.shorten(rays, tested);
        }
    }

    /// For one vector of a leaf, which starts at `lane`. Its primitives are kept from `place` on.
    KERNEL void list_pairs(Primitive leaf, int lane, PacketMask packets, int place) {
        const BlockRows block = reader_.block(leaf.index()).from_lane(lane);
        const typename Kind::Loaded loaded =
            kind_.load(block, place, traversal_.space, traversal_.query.rays.apex, culling_);
        const Mask in_leaf = mask_of(slots_of(leaf) >> lane);
        const Int ids = block.words(Kind::id_row);
        const Mask special = loaded.is_inexact || needs_slow_path(ids);
        if (any(in_leaf && special)) [[unlikely]]
            pass_on(leaf, lane, bits_of(in_leaf && special), packets, place);
        refs_.set(place, lane_numbers() + primitive_in(leaf, lane).ref);
        ids_.set(place, ids & ~traversal_features);
        Mask direct = in_leaf && !special;
        if constexpr (std::is_same_v<Kind, SphereKind>) {
            // Where the whole stream passes few of them, it is quicker for each to pick its packets.
            if (culling_ != nullptr && std::popcount(packets) > 2 * packets_per_stream / lanes) {
                direct =
                    direct && culling_->frusta.outer().overlaps(FrustumBoxReader(culling_->frusta.axis).spheres(block));
                if (count_of(direct) * packets_per_stream / lanes < std::popcount(packets))
                    return list_pairs_by_sphere(bits_of(direct), packets, place);
            }
        }
        count_ = list_pairs_by_packet(loaded, direct, packets, place, pairs_, count_);
    }

    /// Appends to a list of `count` pairs, and returns its new length.
    KERNEL int list_pairs_by_packet(const typename Kind::Loaded& loaded, Mask direct, PacketMask packets, int place,
                                    PairList& pairs, int count) const {
        for (const int packet : EachBit{packets}) {
            const Compressor compress(culling_ != nullptr
                                          ? direct && Kind::may_hit(loaded, culling_->cones.broadcast(packet),
                                                                    culling_->frusta.broadcast(packet))
                                          : direct);
            store(&pairs[count], compress(lane_numbers() + Pair{place, packet * packet_size}.word()));
            count += compress.count();
        }
        return count;
    }

    KERNEL void list_pairs_by_sphere(Bits chosen, PacketMask packets, int place) {
        int count = count_;
        for (const int n : EachBit{chosen}) {
#pragma GCC unroll 2
            for (int i = 0; i < packets_per_stream; i += lanes) {
                const Compressor compress(
                    mask_of(packets >> i) &&
                    Kind::may_hit(kind_.kept(place + n), culling_->cones[i], culling_->frusta[i]));
                store(&pairs_[count], compress(Pair::words_by_packet(place + n, i)));
                count += compress.count();
            }
        }
        count_ = count;
    }

    /// Glass, cut-outs, the lamp and marched spheres. Cut-out triangles have a quick way of their own.
    KERNEL Mask needs_slow_path(Int ids) const {
        if (std::is_same_v<Kind, SphereKind> && traversal_.render().marches()) return Mask(true);
        const uint features = Query::filtered_features | (traversal_.query.rays.has_t_min ? feature_transmission : 0);
        const Mask has_feature = (traversal_.space.features_of(ids) & features) != 0U;
        if constexpr (Query::is_occlusion)
            return has_feature || (ids & ~traversal_features) == traversal_.query.ignored.lamp;
        return has_feature;
    }

    /// Lists the pairs for those of the chosen triangles that need only their alpha looked at. Returns the others.
    KERNEL Bits list_cutouts(Primitive leaf, int lane, Bits chosen, PacketMask packets, int place) {
        const BlockRows block = reader_.block(leaf.index()).from_lane(lane);
        const Bits cutouts = chosen & bits_of(needs_only_alpha(traversal_, block.words(Kind::id_row)));
        if (cutouts == 0) return chosen;
        const typename Kind::Loaded loaded =
            kind_.load(block, place, traversal_.space, traversal_.query.rays.apex, culling_);
        cutout_count_ = list_pairs_by_packet(loaded, mask_of(cutouts), packets, place, cutout_pairs_, cutout_count_);
        return chosen & ~cutouts;
    }

    KERNEL_NOINLINE void test_cutout_pairs() const {
        const RayStream& rays = traversal_.query.rays;
        for (int n = 0; n < cutout_count_; ++n) {
            const auto [place, first] = Pair::from_word(cutout_pairs_[n]);
            for (int i = first; i < first + packet_size; i += lanes) {
                const Ray ray = rays[i];
                const Float t = kind_.template test<false>(place, ray);
                const Float t_max = Query::is_occlusion ? ray.t_max : past_ties(ray.t_max, ray.path_length);
                add_cutouts(traversal_, t > 0.0F && t < t_max, lane_numbers() + static_cast<std::uint32_t>(i),
                            refs_.values[place], t);
            }
        }
        resolve_cutouts(traversal_);
    }

    /// Spheres join the list of single shapes, which the caller empties afterwards.
    KERNEL_NOINLINE void pass_on(Primitive leaf, int lane, Bits chosen, PacketMask packets, int place) {
        if constexpr (!std::is_same_v<Kind, SphereKind>) chosen = list_cutouts(leaf, lane, chosen, packets, place);
        for (const int n : EachBit{chosen}) {
            const Primitive primitive = primitive_in(leaf, lane + n);
            if (leaf.is_spheres()) Appender(traversal_.level.shapes, 1).add_if(true, primitive.ref, packets);
            if (leaf.is_triangles()) intersect_filtered(traversal_, primitive, packets);
        }
    }

    const Traversal<Query>& traversal_;
    typename Kind::Reader reader_;
    PacketCulling* culling_;
    Kind kind_;
    Column<std::uint32_t, Int, kept_primitives> refs_;
    Column<std::uint32_t, Int, kept_primitives> ids_;
    PairList pairs_;
    int count_;
    int cutout_count_;
    PairList cutout_pairs_;
};

/// Empties a level's list of leaves, each with some packets.
template <class Query>
KERNEL_NOINLINE void intersect_leaves(const Traversal<Query>& traversal, PacketCulling* culling,
                                      const CameraHint* camera = nullptr) {
    TraversalLevel& level = traversal.level;
    level.sort_leaves();
    if (level.sphere_leaves.size > 0)
        PackedPackets<Query, SphereKind>(traversal, culling).intersect_all(level.sphere_leaves);
    if (level.shapes.size > 0)
        intersect_shape_list(traversal, level.shapes, true, culling != nullptr ? &culling->cones : nullptr, camera);
    if (level.triangle_leaves.size == 0) return;
    if (has_usable_apex(traversal.query.rays, traversal.aggregate().bvh.bounds(), traversal.space.bvh_offset)) {
        PackedPackets<Query, TriangleKind<true>>(traversal, culling).intersect_all(level.triangle_leaves);
    } else {
        PackedPackets<Query, TriangleKind<false>>(traversal, culling).intersect_all(level.triangle_leaves);
    }
}

KERNEL_NAMESPACE_END
