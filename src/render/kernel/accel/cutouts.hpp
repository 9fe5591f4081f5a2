#pragma once

// Packed triangles with holes, such as leaves or a mesh that is cut. Traversal finds their hits with its quick loops
// and lists them. Their alpha is then read a whole vector of hits at a time, whichever rays and triangles they are of.

#include "render/kernel/accel/filter.hpp"

KERNEL_NAMESPACE_BEGIN

/// Of some packed triangles, from their id row, those whose hits need nothing but their alpha looked at.
template <class Query>
KERNEL Mask needs_only_alpha(const Traversal<Query>& traversal, Int ids) {
    const Mask is_opaque = (traversal.space.features_of(ids) & feature_transmission) == 0U &&
                           Mask(traversal.render().ignored.empty() || traversal.aggregate().mesh != nullptr);
    if constexpr (Query::is_occlusion) return is_opaque && (ids & ~traversal_features) != traversal.query.ignored.lamp;
    return is_opaque;
}

/// The alpha of the listed hits from `n` on. It is zero for those that have been cut away.
KERNEL_NOINLINE Float alpha_of_cutouts(const RenderContext& render, const Space& space, const RayStream& rays,
                                       const CutoutHits& hits, int n, Mask mask) {
    const Int index = select(mask, hits.list.rays[n], Int(0U));
    const auto gathered = [&](const Vec3Column& column) KERNEL_LAMBDA {
        return Vec3(gather(column.axis[0].values.data(), index), gather(column.axis[1].values.data(), index),
                    gather(column.axis[2].values.data(), index));
    };
    const Ray ray{gathered(rays.origin),
                  gathered(rays.direction),
                  0,
                  hits.t[n],
                  gather(rays.path_length.values.data(), index),
                  false};
    const SurfaceInteraction hit = triangle_surface(render, space, hits.list.refs[n], ray, mask, {false, 0}).hit;
    const Float alpha = sampled_alpha(render, hit);
    if (!space.is_filtered) return alpha;
    return select(
        is_kept(render, space, MemberRole::part, space.aggregate->mesh == nullptr, neighbourhood_of(hit, ray), mask),
        alpha, 0.0F);
}

/// Records the listed hits that are solid, and empties the list.
template <class Query>
KERNEL_NOINLINE void resolve_cutouts(const Traversal<Query>& traversal) {
    CutoutHits& hits = traversal.level.cutouts;
    const Query query = traversal.query;
    const TriangleReader triangles(traversal.aggregate().triangles);
    for (int n = 0, count = std::exchange(hits.list.size, 0); n < count; n += lanes) {
        const Mask listed = first_lanes(count - n);
        std::array<float, lanes> alphas;
        const Float alpha = alpha_of_cutouts(traversal.render(), traversal.space, query.rays, hits, n, listed);
        store(alphas.data(), alpha);
        for (const int lane : EachBit{bits_of(listed && alpha > 0.0F)}) {
            const Primitive primitive{hits.list.refs.values[n + lane]};
            const std::uint32_t id = triangles.at(primitive.index()).word(triangle_row::id) & ~traversal_features;
            const auto [i, bit] = VectorLanes::of_ray(hits.list.rays.values[n + lane]);
            if (alphas[lane] < 1 && alphas[lane] < alpha_threshold(traversal, id, 0)) continue;
            query.record(i, query.rays[i], mask_of(bit), hits.t.values[n + lane], {primitive, id, hit_epsilon});
        }
    }
}

/// Lists the hits in the lanes of `mask`.
template <class Query>
KERNEL void add_cutouts(const Traversal<Query>& traversal, Mask mask, Int rays, Int primitives, Float t) {
    CutoutHits& hits = traversal.level.cutouts;
    hits.t.set(hits.list.size, Compressor(mask)(t));
    hits.list.add(mask, rays, primitives);
    if (hits.list.size >= stream_size) resolve_cutouts(traversal);
}

KERNEL_NAMESPACE_END
