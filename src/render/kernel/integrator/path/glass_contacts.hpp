#pragma once

#include "render/kernel/accel/occluded.hpp"
#include "render/kernel/integrator/path/bounce_stream.hpp"

KERNEL_NAMESPACE_BEGIN

/// Where glass stands on something opaque, a ray from within hits that instead. Otherwise the light that it scatters
/// into the glass at a slant would be reflected inside for ever.
class GlassContacts {
  public:
    /// Call it with the stream's closest hits.
    KERNEL_NOINLINE void run(const PathStep& step, Hits& hits) {
        RayStream& rays = step.paths.rays;
        const bool has_cuts = std::ranges::any_of(step.traversal.hit_spaces, &Space::is_filtered);
        RayMask leaving;
        for (int i = 0; i < rays.size; i += lanes) {
            // A cut face is of another object than the glass that it ends.
            const Int medium = step.paths.medium[i];
            const Mask ends_glass =
                hits.object[i] + 1U == medium ||
                (medium != 0U && has_tag(hits.primitive[i], Primitive::instance_tag) && Mask(has_cuts));
            leaving.add(i, bits_of(hits.primitive[i] != 0U && ends_glass &&
                                   !has_tag(hits.primitive[i], Primitive::spheres_tag)));
        }
        if (leaving.occupied_packets() == 0) return;

        // A very short shadow ray across each of those hits finds anything opaque that touches the glass there.
        around_hits_.rays.size = rays.size;
        for (int i = 0; i < rays.size; i += lanes) {
            const Mask leaves = leaving[i];
            const Ray ray = rays[i];
            const Float margin = offset_distance(ray);
            around_hits_.rays.set(i, {select(leaves, point_at(ray, ray.t_max - margin), Vec3(0.0F)), ray.direction, 0,
                                      select(leaves, 2.0F * margin, inactive),
                                      has_cuts ? select(leaves, path_length_at_hit(ray), 0.0F) : 0.0F, false});
            around_hits_.throughput.set(i, Vec3(infinity));
        }
        occluded(step.traversal, around_hits_.rays, around_hits_.throughput, leaving.occupied_packets(),
                 {.planes = step.world().root.planes, .coherence = {false}});
        bool has_contact = false;
        for (int i = 0; i < rays.size; i += lanes) {
            const Mask is_contact = leaving[i] && !around_hits_.rays.is_active(i);
            rays.t_min.set(i, is_contact, rays.t_max[i] + offset_distance(rays[i]));
            has_contact |= any(is_contact);
        }
        if (!has_contact) return;
        // Only glass heeds `t_min`, so tracing again finds the opaque surface.
        for (int i = 0; i < rays.size; i += lanes) rays.t_max.set(i, rays.is_active(i), infinity);
        closest_hit(step.traversal, rays, hits, {step.world().root.planes});
    }

  private:
    PathStream around_hits_{};
};

KERNEL_NAMESPACE_END
