#ifndef MINIRT_RENDER_GPU_SHADERS_SHAPES_GLSL
#define MINIRT_RENDER_GPU_SHADERS_SHAPES_GLSL

// From the heap to the shapes' records in render space.
//
// The host has rebased each record on an anchor, in double precision. Here it is moved from there, by the same amount
// for every ray, so rounding shifts a surface a little but never puts a ray on its wrong side.

#include "render/gpu/shaders/space.glsl"
#include "render/kernel/shapes/bulb.hpp"
#include "render/kernel/shapes/cone.hpp"
#include "render/kernel/shapes/disk.hpp"
#include "render/kernel/shapes/rectangle.hpp"
#include "render/kernel/shapes/terrain.hpp"
#include "render/kernel/shapes/torus.hpp"

HEAP_ARRAY(scalar, PlaneData, planes);
HEAP_ARRAY(scalar, CylinderData, cylinders);
HEAP_ARRAY(scalar, TriangleData, lone_triangles);
HEAP_ARRAY(scalar, ConeData, cones);
HEAP_ARRAY(scalar, DiskData, disks);
HEAP_ARRAY(scalar, RectangleData, rectangles);
HEAP_ARRAY(scalar, BoxData, boxes);
HEAP_ARRAY(scalar, TorusData, tori);
HEAP_ARRAY(scalar, BulbData, bulbs);
HEAP_ARRAY(scalar, TerrainData, terrains);

Frame moved(Frame f, vec3 shift) { return Frame(f.axes, f.centre + shift, f.rotated_centre + shift * f.axes); }
Slab moved(Slab slab, float shift) { return Slab(slab.low + shift, slab.high + shift, slab.middle + shift); }
PlaneData moved(PlaneData plane, vec3 shift) {
    return PlaneData(plane.normal, plane.height + dot(shift, plane.normal));
}
DiskData moved(DiskData disk, vec3 shift) {
    return DiskData(moved(disk.plane, shift), disk.centre + shift, disk.radius);
}

SphereData moved(SphereData sphere, vec3 shift) {
    const vec3 centre = sphere.centre + shift;
    const bool is_near = sphere.is_near_origin && dot(centre, centre) < sphere_nearness * square(sphere.radius);
    return SphereData(centre, sphere.radius, is_near, is_near ? power_of(sphere, -shift) : 0.0F);
}

TriangleData moved(TriangleData triangle, vec3 shift) {
    triangle.plane = moved(triangle.plane, shift);
    triangle.a += shift;
    return triangle;
}

RectangleData moved(RectangleData rectangle, vec3 shift) {
    const vec3 rotated = shift * rectangle.frame.axes;
    rectangle.plane = moved(rectangle.plane, shift);
    rectangle.frame = moved(rectangle.frame, shift);
    rectangle.x = moved(rectangle.x, rotated.x);
    rectangle.z = moved(rectangle.z, rotated.z);
    return rectangle;
}

BoxData moved(BoxData box, vec3 shift) {
    const vec3 rotated = shift * box.frame.axes;
    box.frame = moved(box.frame, shift);
    box.x = moved(box.x, rotated.x);
    box.y = moved(box.y, rotated.y);
    box.z = moved(box.z, rotated.z);
    return box;
}

#define DEFINE_MOVED_TUBE(Data)                                             \
    Data moved(Data tube, vec3 shift) {                                     \
        const vec3 rotated = shift * tube.frame.axes;                       \
        tube.frame = moved(tube.frame, shift);                              \
        tube.slab = moved(tube.slab, rotated.y);                            \
        tube.circle = moved(tube.circle, vec3(rotated.x, 0.0F, rotated.z)); \
        return tube;                                                        \
    }
DEFINE_MOVED_TUBE(CylinderData)
DEFINE_MOVED_TUBE(ConeData)

TorusData moved(TorusData torus, vec3 shift) {
    torus.frame = moved(torus.frame, shift);
    return torus;
}

BulbData moved(BulbData bulb, vec3 shift) {
    bulb.frame = moved(bulb.frame, shift);
    return bulb;
}

TerrainData moved(TerrainData terrain, vec3 shift) {
    terrain.box = moved(terrain.box, shift);
    terrain.foot += shift;
    return terrain;
}

/// Any one primitive but an instance or a packed triangle.
struct Shape {
    uint tag;
    uint data;   ///< In the heap's array for the tag.
    vec3 shift;  ///< From the render origin to the anchor.
    DeviceAttributes attributes;
    bool is_thin;
    bool is_marched;
    float error_bound;
    float tolerance;  ///< Of a march, relative.
};

Shape shape_in(Space space, uint primitive) {
    const uint tag = tag_of(primitive);
    if (tag == tag_spheres) {
        const uint place = aggregate_of(space).spheres + index_of(primitive);
        return Shape(tag, place, from_origin(space, spheres[place].centre), spheres[place].attributes, false,
                     frame.marches, 0.0F, frame.march_tolerance);
    }
    const DeviceShape shape = shapes[aggregate_of(space).shapes + index_of(primitive)];
    const bool is_estimated = tag == tag_bulb || tag == tag_terrain;
    return Shape(tag, aggregate_of(space).shape_data[tag] + shape.data, from_origin(space, shape.anchor),
                 shape.attributes, shape.is_thin, shape.is_marched, shape.error_bound,
                 is_estimated ? shape.loosest_tolerance : min(shape.loosest_tolerance, frame.march_tolerance));
}

SphereData sphere_of(Shape shape) {
    const float radius = spheres[shape.data].radius;
    SphereData sphere = moved(SphereData(vec3(0.0F), radius, true, -radius * radius), shape.shift);
    if (spheres[shape.data].has_origin_power) sphere.origin_power = spheres[shape.data].origin_power;
    return sphere;
}

/// Cases of a `switch` on the tag, which call the macro `USE` with the shape's record.
#define SOLID_CASES(shape, USE)                         \
    case tag_spheres:                                   \
        USE(sphere_of(shape));                          \
        break;                                          \
    case tag_cylinder:                                  \
        USE(moved(cylinders[shape.data], shape.shift)); \
        break;                                          \
    case tag_cone:                                      \
        USE(moved(cones[shape.data], shape.shift));     \
        break;                                          \
    case tag_box:                                       \
        USE(moved(boxes[shape.data], shape.shift));     \
        break;                                          \
    case tag_torus:                                     \
        USE(moved(tori[shape.data], shape.shift));      \
        break;
#define PLANE_CASE(shape, USE)                       \
    case tag_plane:                                  \
        USE(moved(planes[shape.data], shape.shift)); \
        break;
#define FLAT_CASES(shape, USE)                               \
    PLANE_CASE(shape, USE)                                   \
    case tag_triangle:                                       \
        USE(moved(lone_triangles[shape.data], shape.shift)); \
        break;                                               \
    case tag_disk:                                           \
        USE(moved(disks[shape.data], shape.shift));          \
        break;                                               \
    case tag_rectangle:                                      \
        USE(moved(rectangles[shape.data], shape.shift));     \
        break;
#define FRACTAL_CASES(shape, USE)                      \
    case tag_bulb:                                     \
        USE(moved(bulbs[shape.data], shape.shift));    \
        break;                                         \
    case tag_terrain:                                  \
        USE(moved(terrains[shape.data], shape.shift)); \
        break;

/// How far from the surface a hit may be, beyond `offset_epsilon`.
float error_bound_of(Shape shape, float path_length) {
    const float march_error_margin = 3.0F;
    return shape.error_bound + (shape.is_marched ? march_error_margin * shape.tolerance * path_length : 0.0F);
}

#endif
