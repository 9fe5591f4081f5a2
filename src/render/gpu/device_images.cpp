#include "render/gpu/device_images.hpp"

#include <unordered_set>

#include "render/gpu/records.hpp"

namespace minirt {

void DeviceImages::drop_missing(const World& world) {
    std::unordered_set<const TextureImage*> present;
    for (const auto* mipmaps : {&world.textures, &world.models.images}) {
        for (const std::optional<Mipmap>& mipmap : *mipmaps) {
            if (mipmap) present.insert(&mipmap->level(0));
        }
    }
    // The one other image is the exposed panorama's. Asking for its address would make it.
    const auto is_within = [](const TextureImage* image, const ExposedPanorama* panorama) {
        const std::less<const void*> less;
        return panorama != nullptr && !less(image, panorama) && less(image, panorama + 1);
    };
    std::erase_if(images_, [&](const auto& entry) {
        return !present.contains(entry.first) && !is_within(entry.first, world.exposed_panorama.get());
    });
}

std::uint32_t DeviceImages::texture_of(Heap& heap, const Mipmap& mipmap) {
    const auto [entry, is_new] = images_.try_emplace(&mipmap.level(0));
    Image& image = entry->second;
    if (!is_new) return image.levels.first();
    const auto upload = [&](const auto& values) {
        const auto bytes = std::as_bytes(std::span(values));
        image.texels.emplace_back().assign(heap, bytes.size() / sizeof(std::uint32_t), [&](std::size_t index) {
            std::uint32_t word = 0;
            std::memcpy(&word, &bytes[index * sizeof word], sizeof word);
            return word;
        });
        return image.texels.back().first();
    };
    std::vector<DeviceLevel> levels;
    for (int index = 0; index < mipmap.level_count(); ++index) {
        const TextureImage& level = mipmap.level(index);
        levels.push_back({uint(level.width), uint(level.height), upload(level.texels), upload(level.grey16),
                          upload(level.linear), uint(mipmap.level_count()), level.has_transparency});
    }
    image.levels.assign(heap, std::span<const DeviceLevel>(levels));
    return image.levels.first();
}

}  // namespace minirt
