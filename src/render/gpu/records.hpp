#ifndef MINIRT_RENDER_GPU_RECORDS_HPP
#define MINIRT_RENDER_GPU_RECORDS_HPP

// The world as a GPU holds it. This file is both C++ and GLSL, and the shaders use the scalar block layout, in which
// these records are laid out as in C++.
//
// All of it is in one buffer, the heap. An array starts at a multiple of its record's size, and a member that names an
// array is the index of its first record in the whole heap, seen as an array of such records. Zero is no array.

#include "render/world/records.hpp"

#ifdef __cplusplus
namespace minirt {
using Flag = uint;  // GLSL's `bool` has 32 bits.
#else
#define Flag bool
#endif

const uint no_index = ~0U;

/// The most instances within one another, and the most entries that traversal's stack can hold.
const uint max_instance_depth = 20U;
const uint traversal_stack_size = 96U;

/// `Primitive`'s bits.
const uint primitive_index_bits = 25U;
const uint tag_plane = 1U;
const uint tag_cylinder = 2U;
const uint tag_triangle = 4U;
const uint tag_cone = 5U;
const uint tag_disk = 6U;
const uint tag_rectangle = 8U;
const uint tag_box = 9U;
const uint tag_instance = 10U;
const uint tag_torus = 11U;
const uint tag_bulb = 12U;
const uint tag_terrain = 13U;
const uint tag_spheres = 16U;
const uint tag_triangles = 32U;

/// A point in double precision, as the sum of two in single. It is measured from the origin of its aggregate's tree.
struct SplitPoint {
    vec3 high;
    vec3 low;
};

/// `MemberRole`, `no_copy` and `InstanceRecord::group_object`.
const uint role_part = 0U;
const uint role_cut = 1U;
const uint role_clip = 2U;
const uint uncopied = (1U << 24) - 1U;
const uint object_of_group = ~1U;

struct DeviceAttributes {
    vec3 colour;
    uint material;
    uint object;
    uint copy;
    uint role;
};

/// One child of a tree's node.
struct DeviceSlot {
    vec3 low;
    uint child;
    vec3 high;
    uint unused;
};

struct DeviceTriangle {
    vec3 a;
    uint id;  ///< The object's index or, in a mesh, the face's.
    vec3 ab;
    float size;
    vec3 ac;
    uint material;  ///< In a mesh, the file's index of it.
};

struct DeviceSphere {
    SplitPoint centre;
    float radius;
    Flag has_origin_power;  ///< It is near the render origin, so the host has worked that out.
    float origin_power;
    DeviceAttributes attributes;
    uint rotation_xy;  ///< With `rotation_zw`, `SphereRecord::rotation`.
    uint rotation_zw;
};

/// What is common to the shapes that are not packed.
struct DeviceShape {
    /// The point that its record was rebased on: its own position or, for a shape that is near, the render origin.
    SplitPoint anchor;
    uint data;  ///< Its record's place in the aggregate's array for its tag.
    DeviceAttributes attributes;
    Flag is_thin;
    Flag is_marched;
    float error_bound;
    float loosest_tolerance;  ///< Of a march, relative.
    mat3 pattern_axes;
    vec3 pattern_origin;  ///< From the anchor, along those axes.
};

struct DeviceInstance {
    SplitPoint position;  ///< Of the origin of its aggregate's tree.
    mat3 to_local;
    mat3 to_parent;
    uint aggregate;
    uint normals;         ///< An array that names each mesh's array of vertex normals.
    uint first_material;  ///< Of its palette, or `no_index`.
    Flag overrides_attributes;
    Flag has_glass;  ///< Of a `mesh` or `model` line.
    DeviceAttributes attributes;
};

struct DeviceAggregate {
    uint slots;
    uint planes;
    uint plane_count;
    uint triangles;
    uint spheres;
    uint shapes;
    uint instances;
    uint shape_data[16];  // NOLINT(modernize-avoid-c-arrays): by tag.
    Flag has_glass;
    Flag has_cutters;
    uint clip_count;
    Flag is_mesh;
    uint mesh_index;
    float mesh_size;
    uint uvs;      ///< This and `colours` are arrays of words. Six numbers for each triangle.
    uint colours;  ///< For each triangle, one 0x00RRGGBB or, in a mesh, three 0xAARRGGBB.
};

/// One level of a mipmap. A `Texture` is the index of the first, which alone has the last three members.
struct DeviceLevel {
    uint width;
    uint height;
    uint texels;
    uint grey16;
    uint floats;
    uint level_count;
    Flag has_transparency;
};

struct DeviceLight {
    LightData data;
    uint lamp;  ///< With `stem` and `copy`, its `UnshadowingObjects`.
    uint stem;
    uint copy;
    Flag is_pierced;
    uint lamp_primitive;
};

/// One child of a light tree's node.
struct DeviceLightSlot {
    vec3 centre;
    float power;
    vec3 half_size;
    uint child;
};

/// Where the heap has the world's arrays.
struct WorldData {
    uint aggregates;  ///< The root, and then the others.
    uint materials;   ///< Their maps are `Texture`s, as are those of `file_materials`.
    uint file_materials;
    uint first_file_material;  ///< The index in `materials` of the first that is a model's.
    uint tree_width;
    Flag has_glass;
    Flag has_overlapping_glass;
    Flag has_cutters;
};

/// What a `PathContext` has.
struct PathData {
    EnvironmentData sky;
    Flag camera_sees_sky;
    Flag sky_gives_light;
    Flag emitters_give_light;
    float white;
    float radiance_limit;
    uint emitters;
    uint emitter_count;
    uint light_slots;
    uint light_root;
    uint leaf_slots;
    uint parent_slots;
    uint panorama_cdf;
    uint panorama_columns;
    uint reflection_albedos;
    uint glass_albedos;
};

/// All that is the same for a whole picture.
struct FrameData {
    WorldData world;
    CameraData camera;
    SplitPoint origin;
    vec3 eye;
    float pixel_angle;
    float sample_angle;
    float tap_fraction;     ///< The ratio of those two. It must be exact, and a GPU's division is not.
    float march_tolerance;  ///< The loosest that this size of pixel allows for an exact distance.
    float mean_sample_x;    ///< With `mean_sample_y`, the mean of the samples' places in a pixel.
    float mean_sample_y;
    uint width;
    uint height;
    uint samples;
    uint depth;
    uint seed;
    uint camera_medium;
    Flag is_left_handed;
    Flag is_transparent;
    Flag has_shadows;
    Flag has_catcher;
    Flag is_flat;
    Flag marches;
    Flag shows_steps;
    Flag traces_paths;
    uint heat_colours;  ///< By steps; the last is for a march that ran out of them.
    uint heat_colour_count;
    Flag reports_objects;  ///< The film also says what the first sample of each pixel hit.
    vec3 ambient;
    uint lights;
    uint light_count;
    EnvironmentData environment;
    uint panorama;
    PathData path;
};

#ifdef __cplusplus
}  // namespace minirt
#endif

#endif
