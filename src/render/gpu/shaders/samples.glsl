#ifndef MINIRT_RENDER_GPU_SHADERS_SAMPLES_GLSL
#define MINIRT_RENDER_GPU_SHADERS_SAMPLES_GLSL

// What each lane has found, until the film sums it by pixel.

#include "render/gpu/shaders/lanes.glsl"
#include "render/pass_channels.hpp"

/// Each channel has a number for each lane. They start as zero. The path tracer's channels are those of `RenderPasses`,
/// but its colour leaves out the emission.
LANE_ARRAY(binding_samples, float, samples);

/// The Whitted integrator's channels, after the colour.
const int channel_coverage = 3;
const int channel_object = 4;  ///< One more than its index, or zero for a miss.
const int channel_copy = 5;

float sample_number(uint of_lane, int channel) { return samples[channel * lane_count() + of_lane]; }

vec3 sample_vector(uint of_lane, int channel) {
    return vec3(sample_number(of_lane, channel), sample_number(of_lane, channel + 1),
                sample_number(of_lane, channel + 2));
}

void set_sample(int channel, float value) { samples[channel * lane_count() + lane] = value; }

void set_sample(int channel, vec3 value) {
    set_sample(channel, value.x);
    set_sample(channel + 1, value.y);
    set_sample(channel + 2, value.z);
}

/// By its bits, since a compiler may take it that no comparison meets a NaN.
bool is_finite(float value) { return (floatBitsToUint(value) & 0x7FFFFFFFU) < floatBitsToUint(infinity); }
bool is_finite(vec3 value) { return is_finite(value.x) && is_finite(value.y) && is_finite(value.z); }

#endif
