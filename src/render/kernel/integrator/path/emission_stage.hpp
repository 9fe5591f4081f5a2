#pragma once

#include "render/kernel/integrator/path/emitter_stage.hpp"
#include "render/kernel/integrator/path/sky_stage.hpp"

KERNEL_NAMESPACE_BEGIN

/// The stage that adds the light that a stream's rays have run into: the sky, glowing surfaces, and fog.
class EmissionStage {
  public:
    KERNEL EmissionStage(const PathStep& step, const Hits& hits, const HitSurfaces& surfaces)
        : step_(step), context_(step.context()), paths_(step.paths), hits_(hits), surfaces_(surfaces) {}

    KERNEL_NOINLINE void run() {
        const bool is_camera = step_.depth == 0;
        const bool has_sky = context_.sky.brightness > 0 && surfaces_.misses.size() > 0 &&
                             (!is_camera || (context_.camera_sees_sky && !step_.render().view.is_transparent));
        const bool has_emitters = (surfaces_.features & feature_weights) != 0;
        const bool has_fog = context_.sky.extinction > 0;
        if (!has_sky && !has_emitters && !has_fog) return;
        for (int i = 0; i < step_.size(); i += lanes) radiance_.set(i, Vec3(0.0F));
        if (has_sky) add_sky();
        if (has_emitters) add_emitters();
        if (has_fog) add_fog();
        if (is_camera) note_bright_emission();
        if (is_camera) return step_.film.add(pass_emission, radiance_);
        step_.film.radiance.add(paths_, [&](int i) KERNEL_LAMBDA { return step_.limited(radiance_[i], step_.depth); });
    }

  private:
    KERNEL void add_sky() {
        for (int n = 0; n < surfaces_.misses.size(); ++n) {
            const auto [none, i, is_miss] = surfaces_.misses[n];
            const Mask is_seen = !paths_.has(i, has_scattered);
            const Vec3 sky =
                sky_by_bounce(context_, paths_.rays.direction[i], paths_.pdf[i], select(is_seen, 1.0F, 0.0F));
            radiance_.set(i, context_.sky_gives_light ? is_miss : is_miss && is_seen, sky * paths_.throughput[i]);
        }
    }

    KERNEL void add_emitters() {
        for (int i = 0; i < step_.size(); i += lanes) {
            const Emission emission = emission_at(step_.world(), surfaces_, i);
            if (!any(max_component(emission.light + emission.glow) > 0.0F)) continue;
            const Mask might_be_aimed_at = max_component(emission.light) > 0.0F && paths_.pdf[i] > 0.0F;
            Float weight = context_.emitters_give_light ? 1.0F : 0.0F;
            if (context_.emitters != nullptr && any(might_be_aimed_at))
                weight = bounce_share(context_, aimed_pdf(i, might_be_aimed_at), paths_.pdf[i]);
            const Vec3 seen = emission.light * select(paths_.has(i, has_scattered), weight, 1) +
                              select(paths_.has(i, is_lit_by_lamps), Vec3(0.0F), emission.glow);
            radiance_.set(i, radiance_[i] + seen * paths_.throughput[i]);
        }
    }

    /// With which `EmitterStage` would have aimed some of the rays at i as they went. It is zero for the others.
    KERNEL_NOINLINE Float aimed_pdf(int i, Mask mask) const {
        const LightTree tree(*context_.emitters);
        const vec3& offset = step_.traversal.root.bvh_offset;
        const HitPrimitives hit(step_.traversal, hits_, i);
        Column<std::uint32_t, Int, lanes> spaces;
        Column<std::uint32_t, Int, lanes> primitives;
        Column<std::uint32_t, Int, lanes> emitters{};
        Column<float, Float, lanes> probabilities{};
        spaces.set(0, hit.space);
        primitives.set(0, hit.primitive);
        for (const int lane : EachBit{bits_of(mask)}) {
            const auto emitter = context_.emitters->find(spaces.values[lane], {primitives.values[lane]});
            if (!emitter) continue;
            emitters.values[lane] = *emitter;
            probabilities.values[lane] =
                tree.probability_of(*emitter, paths_.rays.origin.at(i + lane) + offset, paths_.normal.at(i + lane));
        }
        const Ray ray = paths_.rays[i];
        const Float pdf = emitter_pdf(tree.gather_emitters(emitters.values.data(), ray.origin + offset).shapes,
                                      ray.direction, ray.t_max);
        return select(probabilities[0] > 0.0F, pdf * probabilities[0], 0);
    }

    KERNEL void note_bright_emission() const {
        FloatColumn coverage;
        Vec3Column emission;
        bool has_any = false;
        for (int i = 0; i < stream_size; i += lanes) {
            const Mask is_bright = max_component(radiance_[i]) > context_.white;
            coverage.set(i, select(is_bright, 1.0F, 0.0F));
            emission.set(i, select(is_bright, radiance_[i], Vec3(0.0F)));
            has_any |= any(is_bright);
        }
        if (!has_any) return;
        step_.film.add(pass_bright_coverage, coverage);
        step_.film.add(pass_bright_emission, emission);
    }

    /// Fog lies only on rays from the camera and from smooth surfaces, for which no light is sampled.
    KERNEL_NOINLINE void add_fog() {
        const float start = step_.depth == 0 ? step_.render().origin.eye_distance : 0;
        for (int i = 0; i < step_.size(); i += lanes) {
            const Mask is_foggy = hits_.primitive[i] != 0U && paths_.pdf[i] <= 0.0F;
            if (!any(is_foggy)) continue;
            const Float clear = select(is_foggy, fog_transmittance(context_.sky, paths_.rays.t_max[i] + start), 1);
            const Vec3 fog = fog_radiance(context_.sky, step_.render().panorama, paths_.rays.direction[i], clear);
            radiance_.set(
                i, is_foggy,
                mix(linear_from_srgb(fog) * paths_.throughput[i] * context_.sky.brightness, radiance_[i], clear));
            paths_.throughput.set(i, paths_.throughput[i] * clear);
        }
    }

    const PathStep& step_;
    const PathContext& context_;
    BounceStream& paths_;
    const Hits& hits_;
    const HitSurfaces& surfaces_;
    Vec3Column radiance_;
};

KERNEL_NAMESPACE_END
