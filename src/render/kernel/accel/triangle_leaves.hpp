#pragma once

#include "render/kernel/accel/shape_leaves.hpp"

KERNEL_NAMESPACE_BEGIN

/// Tests leaves of packed triangles against packets. Each packet's cone picks its triangles from a whole leaf at once;
/// then one loop runs through the pairs of a triangle and a packet.
///
/// With `shares_apex`, every ray's line passes through one point, so each leaf's `EdgePlanes` are worked out once.
template <class Query, bool shares_apex>
class TrianglePackets {
  public:
    /// `cones` is null for packets that are not coherent.
    KERNEL TrianglePackets(const Traversal<Query>& traversal, const PacketCones* cones)
        : traversal_(traversal), triangles_(traversal.aggregate().triangles), cones_(cones) {}

    KERNEL_NOINLINE void intersect_all(const WorkList& leaves) {
        for (int first = 0; first < leaves.size; first += leaves_at_once) {
            count_ = 0;
            for (int n = 0; n < std::min(leaves.size - first, leaves_at_once); ++n) {
                for (int lane = 0; lane < bvh_width; lane += lanes)
                    list_pairs({leaves.refs[first + n]}, lane, leaves.rays[first + n], n * bvh_width + lane);
            }
            intersect_pairs();
        }
    }

  private:
    static constexpr int leaves_at_once = 128 / bvh_width;
    using PerTriangle = Column<float, Float, leaves_at_once * bvh_width>;

    /// For one vector of a leaf's triangles, which `lane` starts. They are kept from `place` on.
    KERNEL void list_pairs(Primitive leaf, int lane, PacketMask packets, int place) {
        const BlockRows block = triangles_.block(leaf.index()).from_lane(lane);
        const Triangles triangle = triangles_in(block, traversal_.space.bvh_offset);
        const Mask direct = mask_of(slots_of(leaf) >> lane & ~filter_some(leaf, lane, block, packets));
        const EdgePlanes shared = edge_planes(triangle, traversal_.query.rays.apex.point);
        keep(place, triangle, shared);
        refs_.set(place, lane_numbers() + primitive_in(leaf, lane).ref);
        ids_.set(place, block.words(triangle_row::id) & ~traversal_features);
        const Vec3 lengths = edge_lengths(triangle);
        int count = count_;
        for (const int packet : EachBit{packets}) {
            Mask candidates = direct;
            if (shares_apex || cones_ != nullptr) {
                const BoundingCone cone = cones_->broadcast(packet);
                const EdgePlanes planes = shares_apex ? shared : edge_planes(triangle, cone.origin);
                candidates = candidates && may_intersect(planes, lengths, cone.direction,
                                                         radius_near(cone, triangle.a, triangle.size));
            }
            const Compressor compress(candidates);
            store(&pairs_[count],
                  compress((lane_numbers() << 16) + static_cast<std::uint32_t>(place << 16 | packet * packet_size)));
            count += compress.count();
        }
        count_ = count;
    }

    /// Sends the triangles that are glass, cut out or a lamp the general way, and returns them.
    KERNEL Bits filter_some(Primitive leaf, int lane, BlockRows block, PacketMask packets) const {
        const Int ids = block.words(triangle_row::id);
        const uint features = Query::filtered_features | (traversal_.query.rays.has_t_min ? feature_transmission : 0);
        Mask special = (traversal_.space.features_of(ids) & features) != 0U;
        if constexpr (Query::is_occlusion) special = special || (ids & ~traversal_features) == traversal_.query.lamp;
        const Bits bits = bits_of(special) & slots_of(leaf) >> lane;
        for (const int n : EachBit{bits}) intersect_filtered(traversal_, primitive_in(leaf, lane + n), packets);
        return bits;
    }

    KERNEL void keep(int place, const Triangles& triangle, const EdgePlanes& planes) {
        if constexpr (shares_apex) {
            // A triangle through the camera does not block it.
            const Float height = dot(planes.normal, triangle.a);
            const bool is_camera = traversal_.query.rays.apex.kind == Apex::Kind::start;
            height_.set(place, is_camera ? select(abs(height) > planes.error * triangle.size, height, 0) : height);
        }
        vectors_[0].set(place, shares_apex ? planes.opposite_b : triangle.a);
        vectors_[1].set(place, shares_apex ? planes.opposite_c : triangle.ab);
        vectors_[2].set(place, shares_apex ? planes.normal : triangle.ac);
        scalar_.set(place, shares_apex ? planes.error : triangle.size);
    }

    KERNEL Float intersect_kept(int place, const Ray& ray) const {
        using Kept = std::conditional_t<shares_apex, EdgePlanes, Triangles>;
        const Kept kept{vectors_[0].broadcast(place), vectors_[1].broadcast(place), vectors_[2].broadcast(place),
                        scalar_.values[place]};
        if constexpr (shares_apex) return intersect(kept, height_.values[place], ray);
        if constexpr (!shares_apex) return intersect(kept, ray);
    }

    KERNEL void intersect_pairs() const {
        const Query query = traversal_.query;
        with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
            for (int n = 0, count = count_; n < count; ++n) {
                const int place = static_cast<int>(pairs_[n] >> 16);
                const int first = static_cast<int>(pairs_[n] & 0xFFFF);
#pragma GCC unroll 2
                for (int part = 0; part < packet_size; part += lanes) {
                    const Ray ray = ray_at(first + part);
                    const Float t = intersect_kept(place, ray);
                    query.record(first + part, ray, t > 0.0F, t, {{refs_.values[place]}, ids_.values[place]});
                }
            }
        });
    }

    const Traversal<Query>& traversal_;
    TriangleReader triangles_;
    const PacketCones* cones_;
    std::array<Vec3Of<PerTriangle>, 3> vectors_;  ///< With `scalar_`, the members of `EdgePlanes` or of `Triangles`.
    PerTriangle scalar_;
    PerTriangle height_;
    Column<std::uint32_t, Int, leaves_at_once * bvh_width> refs_;
    Column<std::uint32_t, Int, leaves_at_once * bvh_width> ids_;
    std::array<std::uint32_t, leaves_at_once * bvh_width * packets_per_stream + lanes>
        pairs_;  ///< A place, above a first ray.
    int count_;
};

/// Empties a list of leaves of packed triangles, each with some packets.
template <class Query>
KERNEL void intersect_triangle_list(const Traversal<Query>& traversal, WorkList& leaves, const PacketCones* cones) {
    // From a light that is much farther away than the triangles, their edges would be too coarse.
    constexpr float farthest_apex = 16;
    if (leaves.size == 0) return;
    const Apex& apex = traversal.query.rays.apex;
    const bool shares_apex =
        cones != nullptr &&
        (apex.kind == Apex::Kind::start ||
         (apex.kind == Apex::Kind::end &&
          glm::length(apex.point) <
              farthest_apex * traversal.aggregate().bvh.bounds().max_distance_from(traversal.space.bvh_offset)));
    if (shares_apex) {
        TrianglePackets<Query, true>(traversal, cones).intersect_all(leaves);
    } else {
        TrianglePackets<Query, false>(traversal, cones).intersect_all(leaves);
    }
    leaves.size = 0;
}

KERNEL_NAMESPACE_END
