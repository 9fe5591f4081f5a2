#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require

// Sums a wave's samples by pixel, in order, into memory that the host reads.

#include "render/gpu/shaders/samples.glsl"
#include "render/kernel/core/colour.hpp"

/// Each of these for every pixel in turn: the packed colour, the object and the copy or, for the path tracer, the sum
/// of each channel.
LANE_ARRAY(binding_film, uint, film);

/// The Whitted integrator's colour and alpha, from one batch of samples to the next.
LANE_ARRAY(binding_sums, vec4, sums);

float path_value(uint of_lane, int channel) {
    float value = channel == pass_luminance_squared ? square(luminance(sample_vector(of_lane, pass_colour)))
                                                    : sample_number(of_lane, channel);
    if (!is_finite(value)) value = 0.0F;
    if (channel >= pass_emission) return value;
    const float emission = sample_number(of_lane, channel - pass_colour + pass_emission);
    return is_finite(emission) ? value + emission : value;
}

void sum_paths(uint pixel) {
    const int channels = frame.has_catcher ? pass_count : (frame.is_transparent ? pass_alpha + 1 : pass_alpha);
    for (int channel = 0; channel < channels; ++channel) {
        float sum = 0.0F;
        for (uint n = 0U; n < wave.sample_count; ++n) sum += path_value(pixel * wave.sample_count + n, channel);
        film[channel * wave.pixel_count + pixel] = floatBitsToUint(sum);
    }
}

/// In a transparent picture, a shadow catcher is black and as opaque as its shadow is deep. Its coverage is negative.
vec4 whitted_value(uint of_lane) {
    vec3 radiance = sample_vector(of_lane, pass_colour);
    if (!is_finite(radiance)) radiance = vec3(0.0F);
    const float coverage = frame.is_transparent ? sample_number(of_lane, channel_coverage) : 1.0F;
    if (coverage < 0.0F) return vec4(vec3(0.0F), clamp(1.0F - dot(radiance, vec3(1.0F / 3.0F)), 0.0F, 1.0F));
    return vec4(clamp(radiance, 0.0F, 1.0F), 1.0F) * coverage;
}

void resolve_pixel(uint pixel) {
    const uint first = pixel * wave.sample_count;
    if (frame.reports_objects && wave.first_sample == 0U) {
        film[wave.pixel_count + pixel] = uint(sample_number(first, channel_object));
        film[2U * wave.pixel_count + pixel] = uint(sample_number(first, channel_copy));
    }
    vec4 sum = wave.first_sample > 0U ? sums[pixel] : vec4(0.0F);
    for (uint n = 0U; n < wave.sample_count; ++n) sum += whitted_value(first + n);
    if (wave.first_sample + wave.sample_count < frame.samples) {
        sums[pixel] = sum;
    } else {
        const float alpha = frame.is_transparent ? sum.a / float(frame.samples) : 0.0F;
        film[pixel] = packUnorm4x8(vec4(sum.bgr / max(sum.a, 1e-6F), alpha));
    }
}

void main() {
    const uint pixel = gl_GlobalInvocationID.x;
    if (pixel >= wave.pixel_count) return;
    if (frame.traces_paths) {
        sum_paths(pixel);
    } else {
        resolve_pixel(pixel);
    }
}
