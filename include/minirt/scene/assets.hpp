#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <string>
#include <vector>

#include "minirt/image/texture_image.hpp"

namespace minirt {

/// A file that a scene names. The contents never change once read, so scenes and renderers share them.
template <class Contents>
struct Asset {
    std::string file;  ///< As the scene spells it, but with `/` between folders.
    std::shared_ptr<const Contents> contents;
    std::filesystem::path path;  ///< Where it was found, with links followed.
};

struct TriangleMesh {
    /// Indices into the three lists below; -1 where the file gives no normal or no texture coordinate.
    struct Corner {
        std::int32_t position = 0;
        std::int32_t normal = -1;
        std::int32_t uv = -1;
        bool operator==(const Corner&) const = default;
    };

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<std::array<Corner, 3>> triangles;
    glm::vec3 low{};  ///< With `high`, the box around `positions`.
    glm::vec3 high{};

    /// The point of the file's space that `positions`, `low` and `high` are measured from. It is zero unless the model
    /// lies so far out, as in map coordinates, that floats would lose its detail.
    glm::dvec3 origin{};

    bool operator==(const TriangleMesh&) const = default;
};

using Texture = Asset<TextureImage>;
using Model = Asset<TriangleMesh>;

}  // namespace minirt
