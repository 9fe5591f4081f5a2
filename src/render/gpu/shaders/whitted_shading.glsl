#ifndef MINIRT_RENDER_GPU_SHADERS_WHITTED_SHADING_GLSL
#define MINIRT_RENDER_GPU_SHADERS_WHITTED_SHADING_GLSL

// A hit, as the Whitted integrator shades it: the stages of kernel/integrator/, for one ray.

#include "render/gpu/shaders/asking.glsl"
#include "render/kernel/core/colour.hpp"
#include "render/kernel/light/environment.hpp"
#include "render/kernel/material/phong.hpp"

/// What lights need to know of a hit. Every weight is already dimmed by the fog in front.
struct Shading {
    vec3 origin;
    vec3 normal;
    vec3 mirrored;
    float path_length;
    vec3 albedo;
    float specular;
    float shininess;
    vec3 metal;
};

/// And what new rays need.
struct Scattering {
    float reflection;
    float transmission;
    float blur;
    vec3 tint;
    GlassCrossing crossing;
};

/// The pixel's place in Bayer's ordered dither, within half a level of zero.
float dither() {
    const uvec2 pixel = lane_pixel();
    uint rank = 0U;
    for (int bit = 0; bit < 4; ++bit) rank = rank << 2 | ((pixel.x ^ pixel.y) >> bit & 1U) << 1 | (pixel.y >> bit & 1U);
    return 0.98F * ((float(rank) + 0.5F) / 256.0F - 0.5F) / 255.0F;
}

vec3 sky_colour(vec3 direction, float sharpness) {
    return sky_radiance(frame.environment, frame.panorama, direction, sharpness) * frame.environment.srgb_gain;
}

vec3 dithered(vec3 sky) { return frame.environment.kind == sky_uniform ? sky : max(sky + dither(), 0.0F); }

/// `transmittance` is the fog's. Returns what the surface shows with no light but the ambient.
vec3 apply_material(Surface surface, vec3 direction, float transmittance, inout Shading at, out Scattering lobes,
                    out float ior) {
    const MaterialData data = material_at(surface.material);
    const float metallic = data.metallic * surface.mapped.metallic;
    const float roughness = data.roughness * surface.mapped.roughness;
    PhongMaterial material = with_transmission_scaled(phong_material_of(data), surface.mapped.transmission);
    material = with_metallic_roughness(material, metallic, roughness, (data.features & feature_roughness) != 0U);
    at.albedo = surface.colour * (transmittance * material.diffuse);
    at.specular = transmittance * material.specular;
    at.shininess = material.shininess;
    at.metal = metal_tint(surface.colour, -dot(at.normal, direction)) *
               (transmittance * metal_mirror_weight(material, metallic, roughness));
    lobes = Scattering(transmittance * material.reflection, transmittance * material.transmission, material.blur,
                       surface.colour, GlassCrossing(1.0F, 0U, false));
    ior = material.ior;
    return ambient_term(surface.colour, frame.ambient, material.ambient, material.emission) +
           srgb_from_linear(surface.mapped.emission);
}

void remove_gloss(inout Shading at, inout Scattering lobes) {
    at.specular = lobes.reflection = lobes.blur = 0.0F;
    at.metal = vec3(0.0F);
}

/// Gives a shadow catcher the matte colour that full light would bring to what is `behind` it, and returns its radiance
/// in full shadow. With `is_grey`, only the mean of the channels counts.
vec3 catch_shadows(vec3 behind, bool is_grey, float transmittance, inout Shading at, inout Scattering lobes) {
    vec3 direct = vec3(0.0F);
    for (uint index = 0U; index < frame.light_count; ++index) {
        const LightData light = light_at(index).data;
        const LightSample to_light = sample_centre(light, at.origin);
        direct += lambert(light.intensity, dot(at.normal, to_light.direction)) * attenuation(light, to_light);
    }
    vec3 full = direct + frame.ambient;
    if (is_grey) {
        direct = vec3(dot(direct, vec3(1.0F / 3.0F)));
        full = vec3(dot(full, vec3(1.0F / 3.0F)));
    }
    at.albedo = behind / max(full, 1e-6F) * transmittance;
    remove_gloss(at, lobes);
    lobes.transmission = 0.0F;
    return max(behind - at.albedo * direct, 0.0F);
}

/// What a light adds if nothing is in its way.
vec3 contribution(Shading at, LightData light, LightSample to_light) {
    const float cosine = dot(at.normal, to_light.direction);
    const vec3 reflected = lambert(at.albedo, cosine) +
                           phong(cosine > 0.0F ? at.specular : 0.0F, at.shininess, at.mirrored, to_light.direction) +
                           at.metal * metal_sheen(cosine, at.shininess, at.mirrored, to_light.direction);
    return reflected * attenuation(light, to_light) * light.intensity;
}

#endif
