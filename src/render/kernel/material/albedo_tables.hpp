#ifndef MINIRT_RENDER_KERNEL_MATERIAL_ALBEDO_TABLES_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_ALBEDO_TABLES_HPP

// Light that one microfacet sends into another is lost to the GGX model, so rough surfaces come out too dark. These
// tables say how much is left, so that a lobe can be scaled back up.
// Turquin, "Practical multiple scattering compensation for microfacet models", 2019.

#include "render/kernel/material/dielectric.hpp"
#include "render/kernel/material/ggx.hpp"

KERNEL_NAMESPACE_BEGIN

/// A table has this many entries along each axis, evenly from 0 to 1. The first axis is the root of the ray's cosine,
/// and the second the roughness. Glass has a third, `eta_coordinate`.
const uint albedo_table_side = 32U;

/// Each kind of device keeps the tables in its own way; see albedo_tables.cpp. An entry for reflection holds two
/// fractions of 16 bits: the albedo of a perfect reflector, and below it the mean of its `schlick_weight`.
Int reflection_albedo_at(Int index);
Float glass_albedo_at(Int index);

/// It spends most entries near an eta of 1, where the albedo changes fastest.
KERNEL Float eta_coordinate(Float eta) {
    const Float contrast = (eta - 1.0F) / (eta + 1.0F);
    return 0.5F + 0.5F * copy_sign(sqrt(abs(contrast)), contrast);
}

/// The entry before a place along one axis, and the weight of the next.
struct TableStep {
    Int index;
    Float weight;
};

KERNEL TableStep table_step(Float place) {
    const Float exact = select(place > 0.0F, min(place, 0.9999F), 0.0F) * float(albedo_table_side - 1U);
    const TableStep found = {to_int(exact), exact - floor(exact)};
    return found;
}

struct ReflectionAlbedo {
    Float total;
    Float grazing;  ///< The part of the total that takes the reflectance at grazing angles, rather than head-on.
};

KERNEL ReflectionAlbedo reflection_albedo(Float alpha, Float cos_view) {
    const TableStep x = table_step(sqrt(cos_view));
    const TableStep y = table_step(sqrt(alpha));
    ReflectionAlbedo sum = {0.0F, 0.0F};
    for (uint corner = 0U; corner < 4U; ++corner) {
        const Int entry = reflection_albedo_at((y.index + corner / 2U) * albedo_table_side + x.index + corner % 2U);
        const Float weight = (corner % 2U == 1U ? x.weight : 1.0F - x.weight) *
                             (corner / 2U == 1U ? y.weight : 1.0F - y.weight) * (1.0F / 65535.0F);
        sum.total += to_float(entry >> 16) * weight;
        sum.grazing += to_float(entry & 0xFFFFU) * weight;
    }
    return sum;
}

/// Reflection and refraction together.
KERNEL_NOINLINE Float glass_albedo(Float alpha, Float cos_view, Float eta) {
    const TableStep x = table_step(sqrt(cos_view));
    const TableStep y = table_step(sqrt(alpha));
    const TableStep z = table_step(eta_coordinate(eta));
    Float sum = 0.0F;
    for (uint corner = 0U; corner < 4U; ++corner) {
        const Int row = ((z.index + corner / 2U) * albedo_table_side + y.index + corner % 2U) * albedo_table_side;
        sum += mix(glass_albedo_at(row + x.index), glass_albedo_at(row + x.index + 1U), x.weight) *
               (corner % 2U == 1U ? y.weight : 1.0F - y.weight) * (corner / 2U == 1U ? z.weight : 1.0F - z.weight);
    }
    return sum;
}

KERNEL_NAMESPACE_END

#endif
