#pragma once

#include "minirt/image/framebuffer.hpp"
#include "minirt/render/render_passes.hpp"
#include "render/kernel/core/colour.hpp"
#include "render/post/kernel/pixels.hpp"

KERNEL_NAMESPACE_BEGIN

/// The Khronos PBR Neutral tone mapper, from linear light to linear values between 0 and 1. It takes off the 4% that
/// a dielectric reflects, leaves the colours of paints as they are, and compresses highlights towards white.
KERNEL Vec3 pbr_neutral(const Vec3& radiance) {
    constexpr float fresnel = 0.04F;
    constexpr float knee = 0.8F - fresnel;
    constexpr float desaturation = 0.15F;
    const Float least = min(min_component(radiance), 2 * fresnel);
    const Vec3 colour = radiance - Vec3(least - least * least * (1 / (4 * fresnel)));
    const Float peak = max(max_component(colour), knee);
    const Float new_peak = 1.0F - (1 - knee) * (1 - knee) / (peak + (1 - 2 * knee));
    const Float saturation = 1.0F / (desaturation * (peak - new_peak) + 1.0F);
    return mix(Vec3(new_peak), colour * (new_peak / peak), saturation);
}

/// An emitter far brighter than white would turn white any pixel that it touches, and so have a stepped edge. The part
/// of the pixel that it covers is therefore tone mapped apart from the rest.
KERNEL Vec3 tone_map_around_emitter(const Vec3& colour, const Vec3& emission, Float coverage) {
    const Vec3 whole = pbr_neutral(colour);
    // A pixel is darker than its emission only where earlier frames have been blended in, which has smoothed it.
    const Mask is_edge =
        coverage > 1e-5F && coverage < 0.999F && max_component(colour) >= 0.999F * max_component(emission);
    if (!any(is_edge)) return whole;
    const Vec3 covered = emission * (1.0F / max(coverage, 1e-5F));
    const Vec3 rest = max(colour - emission, Vec3(0.0F)) * (1.0F / max(1.0F - coverage, 1e-3F));
    return select(is_edge, mix(pbr_neutral(rest), pbr_neutral(covered), coverage), whole);
}

/// White noise of just under half a level each way, so that a colour that is on a level, such as black, stays there.
KERNEL Float dither_at(int x, int y) {
    const Int pixel = lane_numbers() + (static_cast<std::uint32_t>(x) + (static_cast<std::uint32_t>(y) << 16));
    return (to_unit_float(hash(pixel)) - 0.5F) * (0.98F / 255);
}

KERNEL_NOINLINE void tone_map_row(const FloatImage& picture, const RenderPasses& passes, float gain, int y,
                                  Framebuffer& target) {
    for (int x = 0; x < picture.width; x += lanes) {
        const PixelRun pixels(picture, x, y);
        const Float alpha = target.has_alpha ? sanitize(pixels.read(picture.alpha), 0, 1) : Float(1.0F);
        const Float per_alpha = select(alpha > 1e-6F, 1.0F / alpha, 0.0F);
        const Vec3 colour = min(pixels.read_radiance(picture.colour) * (gain * per_alpha), Vec3(max_radiance));
        const Vec3 emission =
            min(pixels.read_radiance(passes.bright_emission) * (gain * per_alpha), Vec3(max_radiance));
        const Vec3 mapped = tone_map_around_emitter(colour, emission, pixels.read(passes.bright_coverage) * per_alpha);
        const Vec3 encoded(srgb_from_linear(mapped.x), srgb_from_linear(mapped.y), srgb_from_linear(mapped.z));
        const Float dither = dither_at(x, y);
        const Int rgb = pack_colour(max(encoded + Vec3(dither), Vec3(0.0F)), 255);
        pixels.write(target.pixels, target.has_alpha ? rgb | to_int((alpha + dither) * 255.0F + 0.5F) << 24 : rgb);
    }
}

KERNEL_NAMESPACE_END
