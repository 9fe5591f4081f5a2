#ifndef MINIRT_RENDER_KERNEL_CORE_LENS_HPP
#define MINIRT_RENDER_KERNEL_CORE_LENS_HPP

#include "render/kernel/core/ray.hpp"
#include "render/kernel/core/sampler.hpp"

KERNEL_NAMESPACE_BEGIN

/// The ray from a point of the lens that crosses the pinhole's ray where the picture is in focus. The pinhole's goes
/// `sideways` for each unit forward. It starts where it crosses the near plane, which is at the render origin's depth.
KERNEL Ray lens_ray(CameraData camera, Vec3 sideways, Point2 in_disk) {
    const Vec3 on_lens = (Vec3(camera.right) * in_disk.u + Vec3(camera.down) * in_disk.v) * camera.lens_pixels;
    const Vec3 slope = sideways - on_lens * camera.inverse_focus;
    const Vec3 origin = on_lens + slope * camera.eye_distance;
    const Ray ray = {origin, safe_normalize(slope + Vec3(camera.forward)), 0.0F, infinity, length(origin), false};
    return ray;
}

KERNEL_NAMESPACE_END

#endif
