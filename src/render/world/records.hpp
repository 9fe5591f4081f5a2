#ifndef MINIRT_RENDER_WORLD_RECORDS_HPP
#define MINIRT_RENDER_WORLD_RECORDS_HPP

// Plain records that the host fills and the kernels read. This file is both C++ and GLSL.

#ifdef __cplusplus
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace minirt {
using glm::mat3;
using glm::uint;
using glm::vec3;
#endif

/// Bits of `MaterialData::features`. A material with none has only ambient and diffuse light, in one colour.
const uint feature_weights = 1U;  ///< It emits, or its ambient or diffuse light is scaled.
const uint feature_highlight = 2U;
const uint feature_reflection = 4U;
const uint feature_pattern = 8U;   ///< Checks, a texture, or a bump or normal map.
const uint feature_catcher = 16U;  ///< It shows only the shadows that fall on it.
const uint feature_metal = 32U;
const uint feature_roughness = 64U;      ///< Its roughness is given, and stands in for `shininess` and `blur`.
const uint feature_maps = 128U;          ///< A model's: it has maps or alpha, or emits in a colour of its own.
const uint feature_emission = 1U << 29;  ///< It lights the scene in the path tracer.
const uint feature_cutout = 1U << 30;    ///< Its texture has transparent texels.
const uint feature_transmission = 1U << 31;

/// The features that change what a hit does to a ray during traversal.
const uint traversal_features = feature_cutout | feature_transmission;

const int no_texture = -1;

/// The terms of the shading formula in docs/scene-format.md.
struct MaterialData {
    uint features;
    float ambient;  ///< The weight that is left for the matte lobe after reflection and transmission.
    float diffuse;  ///< Includes that weight.
    float specular;
    float shininess;
    float reflection;
    float transmission;
    float ior;
    float blur;
    float metallic;
    float roughness;         ///< Of metal and of the coat that `specular` adds.
    float mirror_roughness;  ///< Of a mirror and of glass.
    float emission;
    float glow;  ///< The part of `emission` that only shows where a lamp is. It lights nothing.
    float tile;  ///< Zero for the shape's own default.
    bool has_checker;
    vec3 checker;
    int colour_map;  ///< An index into the textures, or `no_texture`. So are the other maps.
    int bump_map;
    int normal_map;
};

const int wrap_repeat = 0;
const int wrap_clamp = 1;
const int wrap_mirror = 2;

const int alpha_channel = 3;

/// One of a model's images, as it lies on a mesh.
struct MapData {
    int image;  ///< An index into the models' images, or `no_texture`.

    /// Their products with (u, v, 1) give the place in the image, from 0 to 1 from its top left corner.
    vec3 to_right;
    vec3 to_bottom;
    int wrap_u;
    int wrap_v;
    int channel;  ///< Of a map of one number: red, green, blue or alpha.
};

/// What a mesh's glass encloses.
const int glass_sheet = 0;    ///< Nothing, so it bends no ray.
const int glass_solid = 1;    ///< What is behind its faces' fronts.
const int glass_unwound = 2;  ///< Something, but its faces may be wound either way.

/// What a material from a model's file has beyond its `MaterialData`.
struct FileMaterialData {
    vec3 colour;  ///< In sRGB, as every primitive's is.
    vec3 linear_colour;
    vec3 emission;  ///< Linear radiance.
    float alpha;
    float alpha_cutoff;  ///< Of a mask. It is negative for a material that blends.
    float normal_scale;
    int glass;
    MapData colour_map;
    MapData emission_map;
    MapData alpha_map;
    MapData metallic_map;
    MapData roughness_map;
    MapData transmission_map;
    MapData normal_map;
    MapData bump_map;
};

/// Where a light's shadow rays aim, before `LightData::extent` stretches it: a unit sphere, or a unit figure in x and
/// z.
const int light_point = 0;
const int light_sphere = 1;
const int light_disk = 2;
const int light_square = 3;
const int light_triangle = 4;

/// A point light, a spot, a sun or a shape that is a lamp.
struct LightData {
    vec3 position;  ///< In render space. Of a sun, the unit vector towards it.
    bool is_sun;
    vec3 intensity;
    float inverse_falloff;  ///< Zero for none.

    bool is_spot;
    vec3 axis;
    /// Where a spot's light ends and where it is full, as squared distances from `axis` to a unit vector. Cosines would
    /// all round to 1 in a narrow spot.
    float outer_edge;
    float inner_edge;

    int shape;
    mat3 extent;
    float radius;  ///< No shadow ray aims farther from `position`.
};

const uint emitter_sphere = 0U;
const uint emitter_triangle = 1U;
const uint emitter_box = 2U;

/// What stands in for a glowing primitive when a ray is aimed at it. It is read four words at a time.
struct EmitterData {
    vec3 position;  ///< The centre, or a triangle's first corner.
    uint kind;
    vec3 first;       ///< With `second`, a triangle's edges from that corner, or two unit axes of a box.
    float luminance;  ///< A guess.
    vec3 second;
    uint space;  ///< With `primitive`, what it stands for. See `space_id`.
    vec3 half_size;
    uint primitive;
};

const int sky_uniform = 0;
const int sky_gradient = 1;
const int sky_day = 2;
const int sky_night = 3;
const int sky_panorama = 4;

/// The environment: what a ray sees if it hits nothing, and the fog on its way.
struct EnvironmentData {
    int kind;
    vec3 horizon;
    vec3 zenith;
    vec3 to_sun;
    vec3 sun_colour;
    bool is_mirrored;   ///< The camera is left-handed, so a panorama must be flipped to read the right way.
    float brightness;   ///< In linear light.
    float srgb_gain;    ///< The same, as a factor on sRGB values.
    float turn;         ///< About +y, as a fraction of a whole turn.
    float extinction;   ///< Of the fog, for each unit of distance.
    float pixel_angle;  ///< The finest detail that is worth drawing.
};

/// The camera, in render space.
struct CameraData {
    vec3 forward;  ///< With `right` and `down`, which are one pixel long, it gives each pixel's direction.
    vec3 right;
    vec3 down;
    float lens_pixels;    ///< The lens's radius, in lengths of `right`.
    float inverse_focus;  ///< Zero for a pinhole.
    float eye_distance;   ///< How far the eye is behind the origin.
};

/// One point of a low-discrepancy sequence in two dimensions, as fractions of 2^32, for all the pixels of a tile.
struct SampleData {
    uint x;
    uint y;
    uint jitter_bits;  ///< The low bits, which each pixel flips at random.
    uint seed;
};

#ifdef __cplusplus
}  // namespace minirt
#endif

#endif
