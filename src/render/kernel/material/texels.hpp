#ifndef MINIRT_RENDER_KERNEL_MATERIAL_TEXELS_HPP
#define MINIRT_RENDER_KERNEL_MATERIAL_TEXELS_HPP

// Reading a mipmap's texels and other tables, which each kind of device does in its own way. An index counts texels row
// by row.

#include "render/kernel/core/maths.hpp"

#ifdef __cplusplus

#include "render/world/mipmap.hpp"

KERNEL_NAMESPACE_BEGIN

using Texture = const Mipmap*;
inline constexpr Texture no_image = nullptr;

KERNEL int level_count(Texture image) { return image->level_count(); }
KERNEL uint level_width(Texture image, int level) { return image->level(level).width; }
KERNEL uint level_height(Texture image, int level) { return image->level(level).height; }
KERNEL bool has_transparency(Texture image) { return image->level(0).has_transparency; }
KERNEL bool has_grey16(Texture image) { return !image->level(0).grey16.empty(); }
KERNEL Int argb_at(Texture image, int level, Int index) { return gather(image->level(level).texels.data(), index); }

KERNEL Float grey16_at(Texture image, int level, Int index) {
    const Int pair = gather(reinterpret_cast<const std::uint32_t*>(image->level(level).grey16.data()), index >> 1);
    return to_float((pair >> ((index & 1U) << 4)) & 0xFFFFU) * (1.0F / 65535);
}

KERNEL bool has_floats(Texture image) { return !image->level(0).linear.empty(); }

KERNEL Vec3 floats_at(Texture image, Int index) {
    const float* red = image->level(0).linear.data();
    return {gather(red, index * 3U), gather(red + 1, index * 3U), gather(red + 2, index * 3U)};
}

using Table = const float*;

KERNEL Float table_at(Table table, Int index) { return gather(table, index); }

KERNEL_NAMESPACE_END

#else

// A shader defines these.
#define Texture uint
const Texture no_image = 0U;
int level_count(Texture image);
uint level_width(Texture image, int level);
uint level_height(Texture image, int level);
bool has_transparency(Texture image);
bool has_grey16(Texture image);
uint argb_at(Texture image, int level, uint index);
float grey16_at(Texture image, int level, uint index);
bool has_floats(Texture image);
vec3 floats_at(Texture image, uint index);
#define Table uint
float table_at(Table table, uint index);

#endif
#endif
