#ifndef MINIRT_RENDER_KERNEL_LIGHT_EMITTER_HPP
#define MINIRT_RENDER_KERNEL_LIGHT_EMITTER_HPP

// Aiming rays at surfaces that glow. Each is stood in for by a sphere, a triangle or a box that holds it; the ray then
// finds what is really there. So any shape and any texture can be an emitter.

#include "render/kernel/core/interval.hpp"
#include "render/kernel/core/sampling.hpp"

KERNEL_NAMESPACE_BEGIN

/// An `EmitterData` in each lane, measured from the point that is to be lit.
struct Emitters {
    Vec3 position;
    Int kind;
    Vec3 first;
    Vec3 second;
    Vec3 half_size;
};

struct EmitterSample {
    Vec3 direction;
    Float t_max;  ///< The emitter ends before this.
    Float pdf;    ///< Zero if there is no sample.
};

/// The height of the cap of the unit sphere that a sphere covers. From inside, it is all of it.
KERNEL Float sphere_cap_height(Emitters sphere) {
    const Float sine_squared = square(sphere.half_size.x) / length_squared(sphere.position);
    return select(sine_squared < 1.0F, max(sine_squared, 1e-20F) / (1.0F + safe_sqrt(1.0F - sine_squared)), 2.0F);
}

KERNEL EmitterSample sample_sphere_emitter(Emitters sphere, Point2 random) {
    const Float height = sphere_cap_height(sphere);
    const Vec3 axis = safe_normalize(sphere.position + Vec3(0.0F, 1e-15F, 0.0F));
    const EmitterSample result = {sample_spherical_cap(axis, height, random),
                                  length(sphere.position) + sphere.half_size.x, spherical_cap_pdf(height)};
    return result;
}

/// A point is picked evenly on some flat faces. `volume` is three times that of the pyramids that they make with the
/// lit point, and `t` the distance.
KERNEL Float flat_faces_pdf(Float t, Float volume) { return select(volume > 1e-30F, t * t * (t / volume), 0.0F); }

KERNEL Float triangle_volume(Emitters triangle) {
    return 0.5F * abs(dot(cross(triangle.first, triangle.second), triangle.position));
}

KERNEL EmitterSample sample_triangle_emitter(Emitters triangle, Point2 random) {
    const Vec3 point = triangle.position + mix(triangle.first, triangle.second, random.v) * sqrt(random.u);
    const Float t = length(point);
    const EmitterSample result = {safe_normalize(point), t, flat_faces_pdf(t, triangle_volume(triangle))};
    return result;
}

KERNEL Vec3 into_box_axes(Emitters box, Vec3 a) {
    return Vec3(dot(a, box.first), dot(a, box.second), dot(a, cross(box.first, box.second)));
}

/// For the face on each axis that can be seen, its `volume` as above. `centre` is in the box's axes.
KERNEL Vec3 box_volumes(Vec3 centre, Vec3 half_size) {
    const Vec3 areas = Vec3(half_size.y * half_size.z, half_size.z * half_size.x, half_size.x * half_size.y) * 4.0F;
    return max(abs(centre) - half_size, Vec3(0.0F)) * areas;
}

/// There is no sample from inside the box. Its contents fill much of the view from there, so bounces find them.
KERNEL EmitterSample sample_box_emitter(Emitters box, Point2 random) {
    const Vec3 centre = into_box_axes(box, box.position);
    const Vec3 volumes = box_volumes(centre, box.half_size);
    const Float total = volumes.x + volumes.y + volumes.z;
    const Float choice = random.u * total;
    const Mask on_x = choice < volumes.x;
    const Mask on_z = choice >= volumes.x + volumes.y && volumes.z > 0.0F;
    const Mask on_y = !on_x && !on_z;
    random.u = reused(choice, select(on_x, 0.0F, select(on_y, volumes.x, volumes.x + volumes.y)),
                      select(on_x, volumes.x, select(on_y, volumes.y, volumes.z)));
    const Point2 p = centred(random);
    const Vec3 corner = Vec3(select(on_x, -copy_sign(1.0F, centre.x), p.u),
                             select(on_y, -copy_sign(1.0F, centre.y), select(on_x, p.u, p.v)),
                             select(on_z, -copy_sign(1.0F, centre.z), p.v));
    const Vec3 local = centre + corner * box.half_size;
    const Vec3 point = box.first * local.x + box.second * local.y + cross(box.first, box.second) * local.z;
    const Float t = length(point);
    const EmitterSample result = {safe_normalize(point), t + 2.0F * length(box.half_size), flat_faces_pdf(t, total)};
    return result;
}

KERNEL Float box_emitter_pdf(Emitters box, Vec3 direction) {
    const Vec3 centre = into_box_axes(box, box.position);
    const Vec3 volumes = box_volumes(centre, box.half_size);
    const Vec3 gaps = max(abs(centre) - box.half_size, Vec3(0.0F));
    const Vec3 pace = max(abs(into_box_axes(box, direction)), Vec3(1e-12F));
    return flat_faces_pdf(max(max(gaps.x / pace.x, gaps.y / pace.y), gaps.z / pace.z),
                          volumes.x + volumes.y + volumes.z);
}

KERNEL EmitterSample select_sample(Mask mask, EmitterSample yes, EmitterSample no) {
    const EmitterSample result = {select(mask, yes.direction, no.direction), select(mask, yes.t_max, no.t_max),
                                  select(mask, yes.pdf, no.pdf)};
    return result;
}

KERNEL EmitterSample sample_emitter(Emitters emitter, Point2 random) {
    EmitterSample result = {Vec3(0.0F, 1.0F, 0.0F), 0.0F, 0.0F};
    const Mask is_sphere = emitter.kind == emitter_sphere;
    const Mask is_triangle = emitter.kind == emitter_triangle;
    const Mask is_box = emitter.kind == emitter_box;
    if (any(is_sphere)) result = sample_sphere_emitter(emitter, random);
    if (any(is_triangle)) result = select_sample(is_triangle, sample_triangle_emitter(emitter, random), result);
    if (any(is_box)) result = select_sample(is_box, sample_box_emitter(emitter, random), result);
    return result;
}

/// For a direction in which the emitter is hit at `t`.
KERNEL Float emitter_pdf(Emitters emitter, Vec3 direction, Float t) {
    return select(emitter.kind == emitter_sphere, spherical_cap_pdf(sphere_cap_height(emitter)),
                  select(emitter.kind == emitter_box, box_emitter_pdf(emitter, direction),
                         flat_faces_pdf(t, triangle_volume(emitter))));
}

/// How much light a point might get from emitters of this power in an axis-aligned box, whose centre is measured from
/// it. It is zero only if they are all behind `normal`; a zero normal faces every way.
/// Conty Estevez and Kulla, "Importance sampling of many lights with adaptive tree splitting", 2018.
KERNEL Float emitter_importance(Vec3 centre, Vec3 half_size, Float power, Vec3 normal) {
    // Some emitter may be in the nearest corner of the box, but most are not.
    const float size_weight = 0.25F;
    const Vec3 gap = max(abs(centre) - half_size, Vec3(0.0F));
    const Float per_distance = rough_inverse_sqrt(length_squared(gap) + size_weight * dot(half_size, half_size));
    const Float height = dot(centre, normal) + dot(half_size, abs(normal));
    const Float cosine = clamp(height * per_distance + select(dot(normal, normal) > 0.0F, 0.0F, 1.0F), 0.0F, 1.0F);
    return power * per_distance * per_distance * cosine;
}

KERNEL_NAMESPACE_END

#endif
