#include "render/world/face_emission.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "minirt/image/srgb.hpp"

namespace minirt {
namespace {

int texel_along(float place, int wrap, int size) {
    if (wrap == wrap_repeat) place -= std::floor(place);
    if (wrap == wrap_mirror) place = std::abs(std::remainder(place, 2.0F));
    return place > 0 ? std::min(static_cast<int>(std::min(place, 1.0F) * float(size)), size - 1) : 0;
}

vec3 linear_texel(const TextureImage& image, const MapData& map, const glm::vec2& place) {
    const Texel texel =
        image.row(texel_along(place.y, map.wrap_v, image.height))[texel_along(place.x, map.wrap_u, image.width)];
    return linear_from_srgb(vec3(texel >> 16 & 255, texel >> 8 & 255, texel & 255) / 255.0F);
}

}  // namespace

float emitted_luminance(const Models& models, const FileMaterialData& material, const TriangleMesh& mesh,
                        std::uint32_t face) {
    const MapData& map = material.emission_map;
    if (map.image == no_texture) return luminance(material.emission);
    std::array<glm::vec2, 3> corners{};
    for (int n = 0; n < 3; ++n) {
        const std::int32_t index = mesh.indices_of(mesh.uvs, face)[n];
        const vec3 uv(index < 0 ? glm::vec2(0) : mesh.uvs.values[index], 1);
        corners[n] = {dot(uv, map.to_right), dot(uv, map.to_bottom)};
    }
    // In the level whose texels are as large as the face, those under its corners and its middle cover it.
    const auto& [a, b, c] = corners;
    const glm::vec2 size = max(a, max(b, c)) - min(a, min(b, c));
    const Mipmap& mipmap = *models.images[map.image];  // NOLINT(bugprone-unchecked-optional-access)
    int level = 0;
    while (level + 1 < mipmap.level_count() &&
           std::max(size.x * float(mipmap.level(level).width), size.y * float(mipmap.level(level).height)) > 1)
        ++level;
    vec3 sum(0);
    for (const glm::vec2& place : {a, b, c, (a + b + c) / 3.0F}) sum += linear_texel(mipmap.level(level), map, place);
    return luminance(material.emission * sum / 4.0F);
}

}  // namespace minirt
