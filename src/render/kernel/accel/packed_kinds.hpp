#pragma once

// The two kinds of packed leaf. For one ray, a kind tests a whole vector of a leaf with `intersect_leaf`. For packets,
// it loads the vector, says which primitives each packet `may_hit`, and keeps them to `test` one at a time.

#include "render/kernel/accel/packet_frusta.hpp"
#include "render/kernel/accel/rebase.hpp"

KERNEL_NAMESPACE_BEGIN

/// How many primitives are kept at once.
inline constexpr int kept_primitives = 64;
using KeptColumn = Column<float, Float, kept_primitives>;

/// What one vector of a leaf gives one ray.
struct LeafDistances {
    Float t;
    Mask is_inexact;  ///< Float32 is too coarse for these, so `t` means nothing.
};

/// Spheres measured from the render origin, one to a lane.
struct Spheres {
    Vec3 centre;
    Float radius;

    /// `offset` is where the render origin is in the tree's space.
    KERNEL static Spheres in(BlockRows block, const vec3& offset) {
        return {block.vec3_row(sphere_row::centre) - offset, block.row(sphere_row::radius)};
    }

    /// A centre is rounded in the tree's space. That is too coarse for a sphere that is much nearer to the camera than
    /// to the tree's origin, unless the ray has come a long way round; and for one that the camera is beside.
    KERNEL Mask is_inexact(const vec3& offset, Float path_length) const {
        constexpr float nearest_ratio = 0.25F;
        const float near = nearest_ratio * nearest_ratio * glm::dot(offset, offset);
        return dot(centre, centre) <
               max(sphere_nearness * radius * radius, select(path_length * path_length < near, near, 0));
    }
};

class SphereKind {
  public:
    using Reader = SphereReader;
    static constexpr int id_row = sphere_row::id;
    static const Blocks& blocks_of(const Aggregate& aggregate) { return aggregate.sphere_blocks; }

    KERNEL static LeafDistances intersect_leaf(BlockRows block, const vec3& offset, const Apex& /*apex*/,
                                               const Ray& ray) {
        const Spheres spheres = Spheres::in(block, offset);
        return {first_end_past(between_roots(sphere_quadratic(spheres.centre, spheres.radius, ray)), ray.t_min),
                spheres.is_inexact(offset, ray.path_length)};
    }

    struct Loaded {
        Spheres spheres;
        Mask is_inexact;
    };

    KERNEL Loaded load(BlockRows block, int place, const Space& space, const Apex& /*apex*/,
                       const PacketCulling* /*culling*/) {
        const Spheres spheres = Spheres::in(block, space.bvh_offset);
        centre_.set(place, spheres.centre);
        radius_.set(place, spheres.radius);
        return {spheres, spheres.is_inexact(space.bvh_offset, 0)};
    }

    KERNEL static Mask may_hit(const Loaded& loaded, const BoundingCone& cone, const Frustum& frustum) {
        const auto& [centre, radius] = loaded.spheres;
        const Float depth = depth_along(cone, centre);
        return may_intersect_sphere(centre, radius, cone) && depth + radius >= frustum.start &&
               depth - radius <= frustum.end;
    }

    /// One of the kept spheres, in every lane.
    KERNEL Loaded kept(int place) const { return {{centre_.broadcast(place), radius_.values[place]}, Mask(false)}; }

    template <bool is_occlusion>
    KERNEL auto test(int place, const Ray& ray) const {
        const Quadratic quadratic = sphere_quadratic(centre_.broadcast(place), radius_.values[place], ray);
        if constexpr (is_occlusion) return has_root_before(quadratic, ray.t_max);
        if constexpr (!is_occlusion) return first_end_past(between_roots(quadratic), 0);
    }

  private:
    Vec3Of<KeptColumn> centre_;
    KeptColumn radius_;
};

/// With `shares_apex`, every ray's line passes through one point, so each leaf's `EdgePlanes` are worked out once.
template <bool shares_apex>
class TriangleKind {
  public:
    using Reader = TriangleReader;
    static constexpr int id_row = triangle_row::id;
    static const Blocks& blocks_of(const Aggregate& aggregate) { return aggregate.triangles; }

    KERNEL static LeafDistances intersect_leaf(BlockRows block, const vec3& offset, const Apex& apex, const Ray& ray) {
        return {intersect(hidden_if_through(triangles_in(block, offset), apex), ray), Mask(false)};
    }

    struct Loaded {
        Triangles triangles;
        EdgePlanes planes;
        Vec3 edge_lengths;
        Boxes boxes;
        Mask is_inexact;
    };

    KERNEL Loaded load(BlockRows block, int place, const Space& space, const Apex& apex, const PacketCulling* culling) {
        const Triangles triangles = hidden_if_through(triangles_in(block, space.bvh_offset), apex);
        const EdgePlanes planes = edge_planes(triangles, apex.point);
        if constexpr (shares_apex) height_.set(place, dot(planes.normal, triangles.a));
        vectors_[0].set(place, shares_apex ? planes.opposite_b : triangles.a);
        vectors_[1].set(place, shares_apex ? planes.opposite_c : triangles.ab);
        vectors_[2].set(place, shares_apex ? planes.normal : triangles.ac);
        scalar_.set(place, shares_apex ? planes.error : triangles.size);
        const FrustumBoxReader reader(culling != nullptr ? culling->frusta.axis : DepthAxis());
        return {triangles, planes, edge_lengths(triangles), reader.triangles(block), Mask(false)};
    }

    KERNEL static Mask may_hit(const Loaded& loaded, const BoundingCone& cone, const Frustum& frustum) {
        const EdgePlanes planes = shares_apex ? loaded.planes : edge_planes(loaded.triangles, cone.origin);
        return frustum.overlaps(loaded.boxes) &&
               may_intersect(planes, loaded.edge_lengths, cone.direction,
                             radius_near(cone, loaded.triangles.a, loaded.triangles.size));
    }

    template <bool is_occlusion>
    KERNEL auto test(int place, const Ray& ray) const {
        using Kept = std::conditional_t<shares_apex, EdgePlanes, Triangles>;
        const Kept kept{vectors_[0].broadcast(place), vectors_[1].broadcast(place), vectors_[2].broadcast(place),
                        scalar_.values[place]};
        Float t;
        if constexpr (shares_apex) t = intersect(kept, height_.values[place], ray);
        if constexpr (!shares_apex) t = intersect(kept, ray);
        if constexpr (is_occlusion) return t > 0.0F && t < ray.t_max;
        if constexpr (!is_occlusion) return t;
    }

  private:
    std::array<Vec3Of<KeptColumn>, 3> vectors_;  ///< With `scalar_`, the members of `EdgePlanes` or of `Triangles`.
    KeptColumn scalar_;
    KeptColumn height_;
};

KERNEL_NAMESPACE_END
