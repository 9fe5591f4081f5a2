#include "render/world/mipmap.hpp"

#include <algorithm>

#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("a mipmap shares its image, and adds a third to it") {
    TextureImage image(301, 200);
    std::ranges::fill(image.texels, 0xFF123456);
    const Mipmap mipmap(image);
    CHECK(&mipmap.level(0) == &image);
    std::size_t bytes = 0;
    for (int index = 0; index < mipmap.level_count(); ++index) {
        const TextureImage& level = mipmap.level(index);
        bytes += 4 * level.texels.capacity() + 2 * level.grey16.capacity();
        CHECK(std::ranges::count(level.texels, 0xFF123456) == std::ssize(level.texels));
    }
    CHECK(mipmap.level(mipmap.level_count() - 1).texels.size() == 1);
    CHECK(bytes <= 5.34 * 301 * 200);
}

TEST_CASE("the colours of transparent texels do not bleed into a mipmap") {
    TextureImage image(2, 2);
    image.texels = {0xFFC80000, 0x0000FF00, 0x0000FF00, 0x55000064};
    CHECK(Mipmap(image).level(1).texels.at(0) == 0x55960019);
}

TEST_CASE("a 16-bit ramp is one even slope, near and far") {
    std::string ramp = "P2 1024 1 65535";
    for (int x = 0; x < 1024; ++x) ramp += fmt::format(" {}", 64 * x);
    for (const double distance : {0.1, 1.0}) {
        const Scene scene = scene_from(
            fmt::format("C 0,0,{} 0,0,-1 40\nsun -1,0,-.1 1\nsq 0,0,0 0,0,1 2 255,255,255 bump=r.pgm", distance),
            {{"r.pgm", ramp}});
        // The slope is 0.02 away from a sun that stands 0.0995 above the surface.
        on_every_set([&] { CHECK(coverage(picture_of(scene, {100, 4}), 0x141414) == 100); });
    }
}
