#pragma once

#include "render/kernel/shade/landing.hpp"
#include "render/kernel/shade/spots.hpp"
#include "render/kernel/shade/surfaces.hpp"
#include "render/kernel/trace/search.hpp"

MINIRT_KERNEL_BEGIN

template <class S, class... Some>
inline constexpr bool is_one_of = (std::is_same_v<S, Some> || ...);

/// It is convex, its hits are exact to within `solved_tolerance`, and a normal is all there is to say about them.
template <class S>
inline constexpr bool is_simple = is_one_of<S, Sphere, Plane, Cylinder, Triangle, Square, Rectangle, Disk, Cube, Box>;

/// Describes plain surfaces, which most are. A vector often holds several, so each notes no more than its colour and
/// its way out, and the rest is then worked out once for the whole vector.
class Sketch {
  public:
    Sketch(const Frame& frame, const Bundle& rays, Surfaces& surfaces)
        : frame_(frame), rays_(rays), surfaces_(surfaces) {}

    /// Takes spots on one kind of shape, and adds those that are not plain to `others`.
    MINIRT_INLINE void add(const Spots& alike, Spots& others) {
        const Primitive first = alike[0].primitive;
        const int before = others.size();
        with_shape(first.kind(), [&]<class S>() {
            if constexpr (is_simple<S>) {
                if (first && frame_.backdrop.fog == 0 && !frame_.marches()) return note<S>(alike, others);
            }
            for (int n = 0; n < alike.size(); ++n) others.add(alike, n);
        });
        is_blank_ = is_blank_ && others.size() - before == alike.size();
    }

    /// Overwrites whole vectors, so the other spots must be described afterwards.
    MINIRT_INLINE void finish(const Hits& hits, const Spots& others, Vectors& colours) const {
        if (!is_blank_) fill_in(hits, colours);
        for (int n = 0; n < others.size(); ++n) surfaces_.homes.values[others[n].i / block_size] = 0;
    }

  private:
    MINIRT_STAGE void fill_in(const Hits& hits, Vectors& colours) const {
        Surfaces& surfaces = surfaces_;
        const Vec3 ambient = frame_.ambient;
        rays_.with_rays([&](const auto& ray_at) {
            for (int i = 0, size = rays_.size; i < size; i += lanes) {
                const Ray ray = ray_at(i);
                const Vec3 outwards = surfaces.normal[i];
                Patch patch(ray.at(ray.limit), surfaces.albedo[i]);
                patch.normal = outwards * rough_inverse_sqrt(squared_length(outwards));
                const Landing landing(ray, patch, {2 * solved_tolerance, 0});
                surfaces.point.set(i, landing.front);
                surfaces.normal.set(i, patch.normal * landing.side);
                colours.set(i, patch.colour * ambient);
                note_home(surfaces.homes, hits.primitive, i, landing.side > 0.0F);
            }
        });
    }

    MINIRT_INLINE static void note_home(Homes& homes, const Ints& primitives, int i, Mask outside) {
        Link& home = homes.values[unsigned(i) / block_size];
        const Link link = i % block_size == 0 ? primitives.values[i] : home;
        home = link & -Link{all((primitives[i] == link) & outside)};
    }

    template <class S>
    MINIRT_STAGE void note(const Spots& spots, Spots& others) const {
        const World& world = frame_.world;
        Surfaces& surfaces = surfaces_;
        rays_.with_rays([&](const auto& ray_at) {
            for (int n = 0, size = spots.size(); n < size; ++n) {
                const auto [primitive, i, mask] = spots[n];
                const Paint& paint = record_of<S>(world.solids, primitive).paint;
                if (!world.finishes[paint.material].plain) {
                    others.add(spots, n);
                    continue;
                }
                const Geometry<S> shape = geometry_of<S>(world, primitive, frame_.eye);
                const Vec3 colour = paint.colour;
                const Ray ray = ray_at(i);
                surfaces.normal.set(i, mask, shape.outwards(ray.at(ray.limit)));
                surfaces.albedo.set(i, mask, colour);
            }
        });
    }

    const Frame& frame_;
    const Bundle& rays_;
    Surfaces& surfaces_;
    bool is_blank_ = true;
};

MINIRT_KERNEL_END
