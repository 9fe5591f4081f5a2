// The CPU's albedo tables. Each is integrated from the model itself when it is first needed.

#include "render/kernel/material/albedo_tables.hpp"

#include <span>
#include <vector>

#include "render/kernel/core/sobol.hpp"

KERNEL_NAMESPACE_BEGIN

namespace {

constexpr std::uint32_t side = albedo_table_side;

/// The rays and surfaces of a vector of entries.
struct Entries {
    ShadingFrame frame;
    Float alpha;
    Float eta;

    KERNEL explicit Entries(std::uint32_t first) {
        const Int index = lane_numbers() + first;
        const auto place = [&](int axis) KERNEL_LAMBDA {
            return to_float((index >> (axis * std::countr_zero(side))) & (side - 1)) * (1.0F / (side - 1));
        };
        const Float cosine = max(square(place(0)), 1e-4F);
        frame = make_shading_frame(Vec3(0.0F, 1.0F, 0.0F), Vec3(safe_sqrt(1.0F - cosine * cosine), cosine, 0.0F));
        alpha = square(place(1));
        const Float root = clamp(2.0F * place(2) - 1.0F, -0.999F, 0.999F);
        eta = (1.0F + root * abs(root)) / (1.0F - root * abs(root));
    }

    /// The mean of `value(microfacet)` over those that the ray hits.
    template <class Value>
    KERNEL Float mean(std::uint32_t samples, const Value& value) const {
        Float sum = 0;
        for (std::uint32_t n = 0; n < samples; ++n) {
            const Float middle = 0.5F / static_cast<float>(samples);
            const Point2 hammersley{static_cast<float>(2 * n + 1) * middle, to_unit_float(reverse_bits(n)) + middle};
            sum += value(sample_microfacet(alpha, frame, hammersley));
        }
        return sum * (1.0F / static_cast<float>(samples));
    }

    KERNEL Float reflected(const Vec3& microfacet) const {
        return ggx_unshadowed(alpha, frame, max(reflect(-frame.view, microfacet).y, 0.0F));
    }
};

KERNEL_NOINLINE std::vector<std::uint32_t> make_reflection_table() {
    constexpr std::uint32_t samples = 1024;
    std::vector<std::uint32_t> table(std::size_t{side} * side);
    for (std::uint32_t first = 0; first < table.size(); first += lanes) {
        const Entries at(first);
        const Float total = at.mean(samples, [&](const Vec3& microfacet) { return at.reflected(microfacet); });
        const Float grazing = at.mean(samples / 4, [&](const Vec3& microfacet) {
            return at.reflected(microfacet) * schlick_weight(dot(microfacet, at.frame.view));
        });
        store(&table[first], to_int(round(total * 65535.0F)) << 16 | to_int(round(min(grazing, total) * 65535.0F)));
    }
    return table;
}

KERNEL_NOINLINE std::vector<float> make_glass_table() {
    constexpr std::uint32_t samples = 128;
    std::vector<float> table(std::size_t{side} * side * side);
    for (std::uint32_t first = 0; first < table.size(); first += lanes) {
        const Entries at(first);
        store(&table[first], at.mean(samples, [&](const Vec3& microfacet) {
            const Float cos_incident = clamp(dot(microfacet, at.frame.view), 1e-6F, 1);
            const Float cos_refracted = refracted_cosine(cos_incident, at.eta);
            const Vec3 bent = refracted_direction(-at.frame.view, microfacet, cos_incident, cos_refracted, at.eta);
            return mix(ggx_unshadowed(at.alpha, at.frame, max(-bent.y, 0.0F)), at.reflected(microfacet),
                       fresnel_dielectric(cos_incident, cos_refracted, at.eta));
        }));
    }
    return table;
}

}  // namespace

std::span<const std::uint32_t> reflection_albedos() {
    static const std::vector<std::uint32_t> table = make_reflection_table();
    return table;
}

std::span<const float> glass_albedos() {
    static const std::vector<float> table = make_glass_table();
    return table;
}

Int reflection_albedo_at(Int index) { return gather(reflection_albedos().data(), index); }
Float glass_albedo_at(Int index) { return gather(glass_albedos().data(), index); }

KERNEL_NAMESPACE_END
