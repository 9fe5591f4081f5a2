// Any bytes are either refused with a reason or read as an image of a permitted size.

#include <cstdint>
#include <cstdlib>

#include "minirt/image/image_file.hpp"
#include "support/temporary_folder.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace minirt;
    static const testing::TemporaryFolder folder;
    try {
        const TextureImage image = read_texture(folder.write("image", std::string(data, data + size)));
        if (image.texels.empty() || image.width > max_image_side || image.height > max_image_side) std::abort();
    } catch (const std::runtime_error& error) {
        if (!std::string_view(error.what()).starts_with("it is ")) std::abort();
    }
    return 0;
}
