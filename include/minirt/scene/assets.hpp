#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "minirt/image/texture_image.hpp"
#include "minirt/scene/model_data.hpp"

namespace minirt {

/// A file that a scene names. The contents never change once read, so scenes and renderers share them.
template <class Contents>
struct Asset {
    std::string file;  ///< As the scene spells it, but with `/` between folders.
    std::shared_ptr<const Contents> contents;
    std::filesystem::path path;  ///< Where it was found, with links followed.
};

using Texture = Asset<TextureImage>;
using Model = Asset<ModelData>;

}  // namespace minirt
