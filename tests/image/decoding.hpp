#pragma once

#include <stdexcept>
#include <string>

#include "minirt/image/image_file.hpp"
#include "support/temporary_folder.hpp"

namespace minirt::testing {

inline Framebuffer decoded(const std::string& bytes) { return read_image(TemporaryFolder().write("image", bytes)); }

inline TextureImage texture_of(const std::string& bytes) {
    return read_texture(TemporaryFolder().write("image", bytes));
}

inline std::string refusal_of(const std::string& bytes) {
    try {
        texture_of(bytes);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "read";
}

}  // namespace minirt::testing
