// TGA, which models often have for their textures, through stb_image.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <climits>
#include <iterator>
#include <memory>

#include "image/codecs.hpp"

namespace minirt {

bool is_tga(std::string_view start) {
    int width = 0;
    int height = 0;
    return stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(start.data()), int(start.size()), &width, &height,
                                 nullptr) != 0;
}

TextureImage decode_tga(std::istream& in) {
    const std::vector<stbi_uc> bytes(std::istreambuf_iterator<char>(in), {});
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    int width = 0;
    int height = 0;
    stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr);
    require_image_size(width, height);
    // stb_image reads past the end without a word. A run of 2 bytes or more gives at most 128 pixels.
    const bool has_runs = (bytes[2] & 8U) != 0;
    const std::size_t pixels = std::size_t(width) * height;
    if (bytes.size() < (has_runs ? pixels / 64 : 18 + bytes[0] + pixels * ((bytes[16] + 1) / 8))) reject_truncated();
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(bytes.data(), size, &width, &height, nullptr, 4), stbi_image_free);
    if (!rgba) reject_damaged(stbi_failure_reason());
    TextureImage image(width, height);
    for (const stbi_uc* at = rgba.get(); Texel & texel : image.texels) {
        texel = texel_of(at[0], at[1], at[2], at[3]);
        at += 4;
    }
    return image;
}

}  // namespace minirt
