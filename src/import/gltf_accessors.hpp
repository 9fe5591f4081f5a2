#pragma once

#include <assimp/types.h>

#include <cstdint>
#include <exception>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace minirt {

/// Thrown for geometry that `GltfAccessors` does not read: it is sparse, compressed, of an unusual type, or damaged.
struct UnreadGeometry : std::exception {};

/// Reads a glTF 2 document's accessors from its buffers. An array of the right layout is used where it lies, and any
/// other is converted once and kept here. Each function takes the JSON value that holds an index, and throws
/// `UnreadGeometry` or a JSON exception.
class GltfAccessors {
  public:
    /// `buffers` has the bytes of each of the document's.
    GltfAccessors(const nlohmann::json& document, std::vector<std::string_view> buffers)
        : document_(document), buffers_(std::move(buffers)) {}

    std::string_view buffer_view(const nlohmann::json& index) const;

    std::span<const aiVector3D> vectors(const nlohmann::json& accessor);
    std::span<const aiVector3D> uvs(const nlohmann::json& accessor);  ///< With v turned to run upwards.
    std::span<const aiColor4D> colours(const nlohmann::json& accessor);
    std::span<const std::uint32_t> indices(const nlohmann::json& accessor);

    /// 0, 1, 2 and so on, for a primitive that has no indices.
    std::span<const std::uint32_t> sequence(std::size_t count);

  private:
    struct Layout;

    template <class T>
    using Arrays = std::map<std::size_t, std::vector<T>>;

    Layout layout_of(const nlohmann::json& accessor) const;

    const nlohmann::json& document_;
    std::vector<std::string_view> buffers_;
    Arrays<aiVector3D> vectors_;  ///< By accessor, as are the next three.
    Arrays<aiVector3D> uvs_;
    Arrays<aiColor4D> colours_;
    Arrays<std::uint32_t> indices_;
    Arrays<std::uint32_t> sequences_;  ///< By length.
};

}  // namespace minirt
